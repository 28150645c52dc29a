#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/console.h"
#include "cli/usage/usage.h"

namespace projsim {
namespace {

std::string bash_case_of(const Usage& command) {
  std::string options = "--help";
  std::string values;
  for (const Parameter& parameter : command.parameters) {
    if (parameter.is_option()) {
      options += fmt::format(" {}", fmt::join(parameter.names, " "));
    }
    if (parameter.is_option() && !parameter.value_name.empty()) {
      values += fmt::format(
          "        {}) {} ;;\n", fmt::join(parameter.names, " | "),
          parameter.takes_file() ? "return"
          : parameter.takes_folder()
              ? "compopt +o default -o dirnames; return"
              : fmt::format("words='{}'; compopt +o default", fmt::join(parameter.choices, " ")));
    }
  }
  return fmt::format(
      "    {})\n      case $previous in\n{}        *) [[ $current == -* ]] && words='{}' ;;\n      "
      "esac\n      ;;\n",
      command.about.name, values, options);
}

/// For a description in brackets, or a word before a colon.
std::string zsh_escaped(std::string_view text) {
  std::string out;
  for (const char c : text) {
    out += std::string_view("[]:\\").find(c) != std::string_view::npos ? std::string{'\\', c}
                                                                       : std::string{c};
  }
  return out;
}

std::string zsh_case_of(const Usage& command) {
  std::string specs = "'--help[Print its options]'";
  for (const Parameter& parameter : command.parameters) {
    const std::string action = !parameter.choices.empty()
                                   ? fmt::format("({})", fmt::join(parameter.choices, " "))
                               : parameter.takes_folder() ? "_files -/"
                               : parameter.takes_file()   ? "_files"
                                                          : " ";
    for (const std::string& name : parameter.names) {
      const std::string_view repeats = parameter.repeats ? "*" : "";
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
  return fmt::format("  {})\n    _arguments -S {}\n    ;;\n", command.about.name, specs);
}

}  // namespace

std::string bash_completion(const std::vector<Usage>& commands) {
  std::string names = "--help --version";
  std::string cases;
  for (const Usage& command : commands) {
    names += ' ' + command.about.name;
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

std::string zsh_completion(const std::vector<Usage>& commands) {
  std::string names;
  std::string cases;
  for (const Usage& command : commands) {
    names += fmt::format("    {}\n", shell_word(command.about.name + ':' + command.about.summary));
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

}  // namespace projsim
