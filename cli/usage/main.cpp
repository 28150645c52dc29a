// The build runs this, to write the man page and the completions into a folder.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/command_line.h"
#include "cli/console.h"
#include "cli/usage/usage.h"
#include "io/file/output.h"

namespace projsim {
namespace {

class Listener : public Options {
 public:
  void required(const Help& help, std::string& /*value*/) override { add(help).is_required = true; }
  void required(const Help& help, std::vector<std::string>& /*values*/) override {
    Parameter& parameter = add(help);
    parameter.is_required = parameter.repeats = true;
  }
  void optional(const Help& help, std::string& /*value*/) override { add(help); }
  void optional(const Help& help, std::vector<std::string>& /*values*/) override {
    add(help).repeats = true;
  }
  void choice(const Help& help, std::string& /*value*/,
              const std::vector<std::string>& choices) override {
    add({help.name, help.text, fmt::format("{}", fmt::join(choices, "|"))}).choices = choices;
  }
  void flag(const Help& help, bool& /*value*/) override { add(help); }
  void exclusive(const std::string& /*one*/, const std::string& /*other*/) override {}

  std::vector<Parameter> parameters;

 private:
  Parameter& add(const Help& help) {
    const std::size_t comma = help.name.find(',');
    parameters.push_back({{help.name.substr(0, comma)}, help.text, help.value_name});
    if (comma != std::string::npos) {
      parameters.back().names.push_back(help.name.substr(comma + 1));
    }
    return parameters.back();
  }
};

void write_usage(const Path& folder) {
  std::vector<Usage> commands;
  for (const auto& command : all_commands()) {
    Listener listener;
    command->declare(listener);
    commands.push_back({command->about(), listener.parameters});
  }
  make_folders(folder);
  write_file(folder / "projsim", bash_completion(commands));
  write_file(folder / "_projsim", zsh_completion(commands));
  write_file(folder / "projsim.1", man_page(commands));
}

}  // namespace
}  // namespace projsim

int main(int argc, char** argv) try {
  projsim::write_usage(argc > 1 ? argv[1] : ".");
  return 0;
} catch (const std::exception& error) {
  projsim::print_error(error.what());
  return 2;
}
