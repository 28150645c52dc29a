// What each command takes, as the man page and the shells' completions tell it.
#pragma once

#include <string>
#include <vector>

#include "cli/command.h"

namespace projsim {

struct Parameter {
  std::vector<std::string> names;  ///< "-o" and "--output"; or "SCENARIO".
  std::string text;
  std::string value_name;  ///< Empty for a flag or an argument.
  std::vector<std::string> choices{};
  bool is_required = false;
  bool repeats = false;

  bool is_option() const { return names.front().starts_with('-'); }
  bool takes_folder() const { return value_name == "DIR"; }
  bool takes_file() const {
    return value_name == "FILE" || value_name == "LOG" || value_name == "PATH" ||
           value_name == "OTHER" || value_name == "OUT";
  }
};

struct Usage {
  Subcommand::About about;
  std::vector<Parameter> parameters;
};

std::string man_page(const std::vector<Usage>& commands);
std::string bash_completion(const std::vector<Usage>& commands);
std::string zsh_completion(const std::vector<Usage>& commands);

}  // namespace projsim
