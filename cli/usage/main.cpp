// A tool that the build runs to write the man page and the shell completions into a folder.
#include <fmt/format.h>

#include "cli/command.h"
#include "cli/console.h"
#include "io/file/output.h"
#include "io/file/text.h"

namespace projsim {
namespace {

using Parameter = Options::Parameter;

/// Splits "-o,--output" into its two names.
std::vector<std::string_view> spellings(const Parameter& parameter) {
  return split_trimmed(parameter.name, ',');
}

bool takes_folder(const Parameter& parameter) { return parameter.value_name == "DIR"; }

bool takes_file(const Parameter& parameter) {
  const std::string& name = parameter.value_name;
  return name == "FILE" || name == "LOG" || name == "PATH" || name == "OTHER" || name == "OUT";
}

std::string bash_case_of(const DeclaredCommand& command) {
  std::string options = "--help";
  std::string values;
  for (const Parameter& parameter : command.options.parameters) {
    if (parameter.is_option()) {
      options += fmt::format(" {}", fmt::join(spellings(parameter), " "));
    }
    if (parameter.is_option() && !parameter.value_name.empty()) {
      values += fmt::format(
          "        {}) {} ;;\n", fmt::join(spellings(parameter), " | "),
          takes_file(parameter) ? "return"
          : takes_folder(parameter)
              ? "compopt +o default -o dirnames; return"
              : fmt::format("words='{}'; compopt +o default", fmt::join(parameter.choices, " ")));
    }
  }
  return fmt::format(
      "    {})\n      case $previous in\n{}        *) [[ $current == -* ]] && words='{}' ;;\n      "
      "esac\n      ;;\n",
      command.name, values, options);
}

/// Escapes a description in brackets, or a word before a colon, for zsh's `_arguments`.
std::string zsh_escaped(std::string_view text) {
  std::string out;
  for (const char c : text) {
    out += std::string_view("[]:\\").find(c) != std::string_view::npos ? std::string{'\\', c}
                                                                       : std::string{c};
  }
  return out;
}

std::string zsh_case_of(const DeclaredCommand& command) {
  std::string specs = "'--help[Print its options]'";
  for (const Parameter& parameter : command.options.parameters) {
    const std::string action = !parameter.choices.empty()
                                   ? fmt::format("({})", fmt::join(parameter.choices, " "))
                               : takes_folder(parameter) ? "_files -/"
                               : takes_file(parameter)   ? "_files"
                                                         : " ";
    for (const std::string_view name : spellings(parameter)) {
      const std::string_view repeats = parameter.repeats() ? "*" : "";
      const std::string value =
          parameter.value_name.empty()
              ? ""
              : fmt::format(":{}:{}", zsh_escaped(parameter.value_name), action);
      specs += " \\\n        " + shell_word(parameter.is_option()
                                                ? fmt::format("{}{}[{}]{}", repeats, name,
                                                              zsh_escaped(parameter.text), value)
                                                : fmt::format("{}:{}:_files", repeats, name));
    }
  }
  return fmt::format("  {})\n    _arguments -S {}\n    ;;\n", command.name, specs);
}

std::string bash_completion(const std::vector<DeclaredCommand>& commands) {
  std::string names = "--help --version";
  std::string cases;
  for (const DeclaredCommand& command : commands) {
    names += ' ' + command.name;
    cases += bash_case_of(command);
  }
  return fmt::format(R"sh(# shellcheck shell=bash
_projsim() {{
  local current=$2 previous=$3 words=
  ((COMP_CWORD > 1)) || words='{}'
  ((COMP_CWORD == 1)) || case ${{COMP_WORDS[1]}} in
{}  esac
  # shellcheck disable=SC2207 # No word has a space, and an old bash has no mapfile.
  COMPREPLY=($(compgen -W "$words" -- "$current"))
}} 2>/dev/null
complete -o default -F _projsim projsim
)sh",
                     names, cases);
}

std::string zsh_completion(const std::vector<DeclaredCommand>& commands) {
  std::string names;
  std::string cases;
  for (const DeclaredCommand& command : commands) {
    names += fmt::format("    {}\n", shell_word(command.name + ':' + command.summary));
    cases += zsh_case_of(command);
  }
  return fmt::format(R"sh(#compdef projsim
if ((CURRENT == 2)); then
  local -a names=(
{}  )
  _describe command names
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)sh",
                     names, cases);
}

/// Escapes text for roff, so that it is not read as a request and can be pasted into a shell.
std::string roff(std::string_view text) {
  std::string out = "\\&";
  for (const char c : text) {
    out += c == '-' ? "\\-" : c == '\'' ? "\\(aq" : c == '\\' ? "\\e" : std::string(1, c);
  }
  return out;
}

std::string synopsis_of(const DeclaredCommand& command) {
  std::string line = fmt::format("\\fBprojsim {}\\fR", command.name);
  bool has_options = false;
  for (const Parameter& parameter : command.options.parameters) {
    has_options = has_options || parameter.is_option();
    const std::string name =
        roff(spellings(parameter).front()) + (parameter.repeats() ? "..." : "");
    if (parameter.is_required) {
      line += parameter.is_option()
                  ? fmt::format(R"( \fB{}\fR \fI{}\fR)", name, parameter.value_name)
                  : fmt::format(" \\fI{}\\fR", name);
    } else if (!parameter.is_option()) {
      line += fmt::format(" [\\fI{}\\fR]", name);
    }
  }
  return line + (has_options ? " [\\fIOPTION\\fR...]" : "");
}

std::string section_of(const DeclaredCommand& command) {
  std::string text = fmt::format(".SS {}\n{}\n.PP\n{}.\n", command.name, synopsis_of(command),
                                 roff(command.summary));
  for (const Parameter& parameter : command.options.parameters) {
    text += fmt::format(
        ".TP\n\\f{}{}\\fR{}\n{}\n", parameter.is_option() ? 'B' : 'I',
        roff(fmt::format("{}", fmt::join(spellings(parameter), ", "))),
        parameter.value_name.empty() ? "" : fmt::format(" \\fI{}\\fR", roff(parameter.value_name)),
        roff(parameter.text));
  }
  text += ".PP\n.EX\n";
  for (std::string_view examples = command.examples; !examples.empty();) {
    text += roff(take_line(examples)) + '\n';
  }
  return text + ".EE\n";
}

std::string man_page(const std::vector<DeclaredCommand>& commands) {
  std::string page = fmt::format(R"(.TH PROJSIM 1 "" "projsim {}" "User Commands"
.nh
.ad l
.SH NAME
projsim \- deterministic projectile simulator
.SH SYNOPSIS
\fBprojsim\fR \fICOMMAND\fR [\fIARGUMENT\fR...]
.br
\fBprojsim\fR [\fICOMMAND\fR] \fB\-\-help\fR
.br
\fBprojsim \-\-version\fR
.SH DESCRIPTION
{}
A failure names the tick, the projectile and the field.
.SH COMMANDS
)",
                                 PROJSIM_VERSION, kPurpose);
  for (const DeclaredCommand& command : commands) {
    page += section_of(command);
  }
  return page + fmt::format(
                    ".SH EXIT STATUS\n{}\n.SH SEE ALSO\nThe manual, in \\fIshare/doc/projsim\\fR "
                    "under the prefix that projsim is installed in.\n",
                    kExitCodes);
}

}  // namespace
}  // namespace projsim

int main(int argc, char** argv) try {
  using namespace projsim;
  std::vector<std::string> limits;
  const std::vector<DeclaredCommand> commands = all_commands(limits);
  const Path folder = argc > 1 ? argv[1] : ".";
  make_folders(folder);
  write_file(folder / "projsim", bash_completion(commands));
  write_file(folder / "_projsim", zsh_completion(commands));
  write_file(folder / "projsim.1", man_page(commands));
  return 0;
} catch (const std::exception& error) {
  projsim::print_error(error.what());
  return 2;
}
