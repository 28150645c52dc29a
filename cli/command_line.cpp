// Parses the command line. CLI11 is slow to compile, so only this file includes it.
#include <fmt/format.h>
#include <projsim/version.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <sstream>

#include "cli/command.h"
#include "cli/console.h"
#include "io/file/limits.h"
#include "io/file/text.h"
#include "io/log/header.h"

namespace projsim {
namespace {

void add_parameter(CLI::App& app, const Options::Parameter& parameter, bool* flag) {
  app.add_flag(parameter.name, *flag, parameter.text);
}

void add_parameter(CLI::App& app, const Options::Parameter& parameter, auto* value) {
  // An empty value is most often a script's unset variable.
  const CLI::Validator not_empty(
      [](const std::string& text) { return std::string(text.empty() ? "the value is empty" : ""); },
      "");
  CLI::Option* option = app.add_option(parameter.name, *value, parameter.text);
  option->type_name(parameter.value_name)->check(not_empty)->required(parameter.is_required);
  if (parameter.repeats()) {
    // A repeated option takes one value each time, so that it cannot swallow the arguments.
    option->allow_extra_args(!parameter.is_option());
  }
  if (!parameter.choices.empty()) {
    const auto refuse_other_values = [choices = parameter.choices](const std::string& text) {
      return std::find(choices.begin(), choices.end(), text) != choices.end()
                 ? std::string()
                 : fmt::format("unknown value {}; the choices are {}", quote(text),
                               fmt::join(choices, ", "));
    };
    option->check(CLI::Validator(refuse_other_values, ""));
  }
}

void add_subcommand(CLI::App& parent, const DeclaredCommand& command) {
  std::string examples = "Examples:\n" + plain_text(indented(lines_of(command.examples)));
  examples.pop_back();
  CLI::App& app = *parent.add_subcommand(command.name, command.summary)->footer(examples);
  for (const Options::Parameter& parameter : command.options.parameters) {
    std::visit([&](auto* value) { add_parameter(app, parameter, value); }, parameter.variable);
  }
  for (const auto& [one, other] : command.options.exclusions) {
    app.get_option(one)->excludes(app.get_option(other));
  }
}

/// Refuses "--name=", for which CLI11 would take the next argument as the value.
void refuse_empty_values(const std::vector<std::string>& words) {
  for (auto word = words.begin(); word != words.end() && *word != "--"; ++word) {
    if (word->starts_with("--") && word->find('=') == word->size() - 1) {
      throw CLI::ValidationError(word->substr(0, word->size() - 1), "the value is empty");
    }
  }
}

/// Returns the first argument that looks like an option but is not one of `command`'s, or "".
std::string first_unknown_option(const CLI::App& command) {
  for (const std::string& word : command.remaining()) {
    if (word == "--") {
      break;
    }
    if (word.size() > 1 && word.starts_with('-')) {
      return word.substr(0, word.find('='));
    }
  }
  return {};
}

std::vector<std::string> long_options_of(const CLI::App& command) {
  std::vector<std::string> names;
  for (const CLI::Option* option : command.get_options()) {
    for (const std::string& name : option->get_lnames()) {
      names.push_back("--" + name);
    }
  }
  return names;
}

ExitCode print_help_or_error(const CLI::App& app, const CLI::ParseError& error) {
  if (error.get_exit_code() == 0) {
    std::ostringstream text;
    app.exit(error, text, text);
    print(text.str());
    return ExitCode::kOk;
  }
  const auto chosen = app.get_subcommands();
  std::string message = error.what();
  std::string hint =
      fmt::format("see projsim {}--help", chosen.empty() ? "" : chosen[0]->get_name() + " ");
  const std::vector<std::string> rest = app.remaining();
  if (chosen.empty() && !rest.empty()) {
    message = fmt::format("unknown {} {}", rest[0].starts_with('-') ? "option" : "command",
                          quote(rest[0]));
    std::vector<std::string> names;
    for (const CLI::App* command : app.get_subcommands({})) {
      names.push_back(command->get_name());
    }
    const std::string suggestion = suggest(rest[0], names);
    hint = suggestion.empty() ? hint : suggestion;
  } else if (const std::string option = chosen.empty() ? "" : first_unknown_option(*chosen[0]);
             !option.empty()) {
    message = "unknown option " + quote(option);
    const std::string suggestion = suggest(option, long_options_of(*chosen[0]));
    hint = suggestion.starts_with("did you mean") ? suggestion + "\n  " + hint : hint;
  } else if (error.get_name() == "ArgumentMismatch" && message.ends_with(" missing")) {
    // CLI11's own words are "--seed: 1 required N missing".
    message = message.substr(0, message.find(':')) + " needs a value";
  }
  print_error(fmt::format("projsim: error: {}\n  {}", message, hint));
  return ExitCode::kError;
}

}  // namespace

std::vector<DeclaredCommand> all_commands(std::vector<std::string>& limits) {
  std::vector<DeclaredCommand> commands;
  for (const auto make :
       {make_run,     make_validate, make_convert, make_trace,    make_state,  make_view,
        make_diff,    make_check,    make_accept,  make_verify,   make_replay, make_bisect,
        make_shrink,  make_compare,  make_aim,     make_describe, make_sweep,  make_bake,
        make_presets, make_schema,   make_init}) {
    std::unique_ptr<Subcommand> command = make();
    Options options;
    command->declare(options);
    if (make != make_presets && make != make_schema && make != make_init) {
      options.optional(
          {"--limit", "Change a limit on the size of input or of a run, such as events=50000000",
           "NAME=N"},
          limits);
    }
    commands.push_back({command->about(), std::move(command), std::move(options)});
  }
  return commands;
}

ExitCode run_command_line(int argc, const char* const* argv) {
  CLI::App app(std::string(kPurpose), "projsim");
  app.set_version_flag(
      "--version", fmt::format("projsim {} (behaviour revision {}, log format {})", PROJSIM_VERSION,
                               kBehaviourRevision, kLogFormatVersion));
  app.require_subcommand(1);
  app.allow_windows_style_options(false);  // A path that starts with / is not an option.
  app.footer(fmt::format("Example:\n  projsim run scenarios/showcase.txtpb\n\nExit codes: {}",
                         kExitCodes));

  std::vector<std::string> limits;
  const std::vector<DeclaredCommand> commands = all_commands(limits);
  for (const DeclaredCommand& command : commands) {
    add_subcommand(app, command);
  }
  if (argc <= 1) {
    print_error(trim(app.help()));
    return ExitCode::kError;
  }
  try {
    refuse_empty_values({argv + 1, argv + argc});
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return print_help_or_error(app, error);
  }
  const CLI::App& chosen = *app.get_subcommands().front();
  if (chosen.get_option_no_throw("--limit") != nullptr) {
    set_limits(fmt::format("{}", fmt::join(limits, ",")));
  }
  const auto is_chosen = [&](const auto& command) { return command.name == chosen.get_name(); };
  const ExitCode code = std::find_if(commands.begin(), commands.end(), is_chosen)->command->run();
  if (const std::optional<Problem>& lost = deferred_output_error()) {
    throw FileError(*lost);
  }
  return code;
}

}  // namespace projsim
