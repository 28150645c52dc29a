#include "cli/command_line.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <projsim/version.h>

#include <CLI/CLI.hpp>
#include <sstream>

#include "cli/console.h"
#include "io/file/limits.h"
#include "io/file/suggest.h"
#include "io/file/text.h"
#include "io/log/header.h"

namespace projsim {
namespace {

class Cli11Options : public Options {
 public:
  explicit Cli11Options(CLI::App& app) : app_(app) {}

  void required(const Help& help, std::string& value) override { add(help, value)->required(); }
  void required(const Help& help, std::vector<std::string>& values) override {
    add(help, values)->required();
  }
  void optional(const Help& help, std::string& value) override { add(help, value); }
  void optional(const Help& help, std::vector<std::string>& values) override {
    // A repeated option takes one value each time, so that it cannot swallow the arguments.
    add(help, values)->allow_extra_args(!help.name.starts_with('-'));
  }
  void choice(const Help& help, std::string& value,
              const std::vector<std::string>& choices) override {
    add(help, value)->check(CLI::IsMember(choices));
  }
  void flag(const Help& help, bool& value) override { app_.add_flag(help.name, value, help.text); }
  void exclusive(const std::string& one, const std::string& other) override {
    app_.get_option(one)->excludes(app_.get_option(other));
  }

 private:
  CLI::Option* add(const Help& help, auto& value) {
    // An empty value is most often a script's unset variable.
    const CLI::Validator not_empty(
        [](const std::string& text) { return std::string(text.empty() ? "it is empty" : ""); }, "");
    return app_.add_option(help.name, value, help.text)
        ->type_name(help.value_name)
        ->check(not_empty);
  }

  CLI::App& app_;
};

/// Gives a command the option that all share.
class WithLimits : public Subcommand {
 public:
  explicit WithLimits(std::unique_ptr<Subcommand> command) : command_(std::move(command)) {}

  About about() const override { return command_->about(); }

  void declare(Options& options) override {
    command_->declare(options);
    options.optional({"--limit", "Change a limit on input, such as events=50000000", "NAME=N"},
                     settings_);
  }

  ExitCode run() override {
    set_limits(fmt::format("{}", fmt::join(settings_, ",")));
    return command_->run();
  }

 private:
  std::unique_ptr<Subcommand> command_;
  std::vector<std::string> settings_;
};

std::string as_examples(std::string_view lines) {
  std::string text = "Examples:";
  while (!lines.empty()) {
    text += fmt::format("\n  {}", take_line(lines));
  }
  return text;
}

/// After "--name=", CLI11 would take the next argument for the value.
void refuse_empty_values(const std::vector<std::string>& words) {
  for (auto word = words.begin(); word != words.end() && *word != "--"; ++word) {
    if (word->starts_with("--") && word->find('=') == word->size() - 1) {
      throw CLI::ValidationError(word->substr(0, word->size() - 1), "it is empty");
    }
  }
}

ExitCode report_usage(const CLI::App& app, const CLI::ParseError& error) {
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
  }
  print_error(fmt::format("projsim: error: {}\n  {}", message, hint));
  return ExitCode::kError;
}

}  // namespace

std::vector<std::unique_ptr<Subcommand>> all_commands() {
  std::vector<std::unique_ptr<Subcommand>> commands;
  for (const auto make : {make_run, make_validate, make_convert, make_trace, make_state, make_view,
                          make_diff, make_check, make_accept, make_verify, make_replay, make_bisect,
                          make_shrink, make_compare, make_aim, make_describe, make_sweep}) {
    commands.push_back(std::make_unique<WithLimits>(make()));
  }
  for (const auto make : {make_presets, make_schema, make_init}) {
    commands.push_back(make());
  }
  return commands;
}

ExitCode run_command_line(int argc, const char* const* argv) {
  CLI::App app(std::string(kPurpose), "projsim");
  app.set_version_flag(
      "--version", fmt::format("projsim {} (behaviour revision {}, log format {})", PROJSIM_VERSION,
                               kBehaviourRevision, kLogFormatVersion));
  app.require_subcommand(1);
  app.allow_windows_style_options(false);  // Or a path that starts with / would be one.
  app.footer(fmt::format("Example:\n  projsim run scenarios/showcase.txtpb\n\nExit codes: {}",
                         kExitCodes));

  const std::vector<std::unique_ptr<Subcommand>> commands = all_commands();
  for (const auto& command : commands) {
    const Subcommand::About about = command->about();
    Cli11Options options(
        *app.add_subcommand(about.name, about.summary)->footer(as_examples(about.examples)));
    command->declare(options);
  }
  if (argc <= 1) {
    print_error(trim(app.help()));
    return ExitCode::kError;
  }
  try {
    refuse_empty_values({argv + 1, argv + argc});
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return report_usage(app, error);
  }
  for (const auto& command : commands) {
    if (app.got_subcommand(command->about().name)) {
      return command->run();
    }
  }
  return ExitCode::kError;
}

}  // namespace projsim
