// The command line: what a subcommand is, how it declares its options, and the list of them all.
#pragma once

#include <fmt/ranges.h>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace projsim {

/// When a command has several outcomes, it reports the greatest.
enum class ExitCode : std::uint8_t {
  kOk = 0,
  kDiffers = 1,  ///< Behaviour is not what a golden or an expectation says.
  kError = 2,    ///< Bad usage, bad input, or a failure to read or write.
};

inline constexpr std::string_view kPurpose =
    "Checks your game, or the built-in projectile simulator, against saved runs (golden logs).";
inline constexpr std::string_view kExitCodes =
    "0 success; 1 behaviour differs; 2 bad usage, bad input or an I/O failure.";

/// The arguments and options of a subcommand, each bound to the variable that receives its value.
/// The parser, the man page and the shell completions are all made from this list.
struct Options {
  struct Help {
    std::string name;  ///< "SCENARIO" for an argument, or "-o,--output" for an option.
    std::string text;
    std::string value_name{};  ///< Empty for a flag or an argument.
  };

  struct Parameter : Help {
    std::variant<bool*, std::string*, std::vector<std::string>*> variable;
    bool is_required = false;
    std::vector<std::string> choices{};

    bool is_option() const { return name.starts_with('-'); }
    bool repeats() const { return std::holds_alternative<std::vector<std::string>*>(variable); }
  };

  /// `value` is a string, or a vector of strings for a parameter that may be repeated.
  void required(const Help& help, auto& value) { parameters.push_back({help, &value, true}); }
  void optional(const Help& help, auto& value) { parameters.push_back({help, &value}); }
  void flag(const Help& help, bool& value) { optional(help, value); }
  void choice(const Help& help, std::string& value, const std::vector<std::string>& choices) {
    parameters.push_back({help, &value, false, choices});
    parameters.back().value_name = fmt::format("{}", fmt::join(choices, "|"));
  }
  /// Forbids giving the two options together.
  void exclusive(const std::string& a, const std::string& b) { exclusions.emplace_back(a, b); }

  std::vector<Parameter> parameters;
  std::vector<std::pair<std::string, std::string>> exclusions;
};

class Subcommand {
 public:
  struct About {
    std::string name;
    std::string summary;
    std::string examples;  ///< One command to a line.
  };

  virtual ~Subcommand() = default;
  virtual About about() const = 0;
  virtual void declare(Options& options) = 0;
  /// If this throws, `main` prints the exception and exits with `ExitCode::kError`.
  virtual ExitCode run() = 0;
};

// Each of these is defined in its own file of cli/commands.
using MakeSubcommand = std::unique_ptr<Subcommand>();
MakeSubcommand make_accept, make_aim, make_bake, make_bisect, make_check, make_compare,
    make_convert, make_describe, make_diff, make_init, make_presets, make_replay, make_run,
    make_schema, make_shrink, make_state, make_sweep, make_trace, make_validate, make_verify,
    make_view;

struct DeclaredCommand : Subcommand::About {
  std::unique_ptr<Subcommand> command;
  Options options{};
};

/// Returns the subcommands in the order of the help. `limits` receives the values of --limit.
std::vector<DeclaredCommand> all_commands(std::vector<std::string>& limits);

/// Parses the arguments and runs the subcommand that they name.
ExitCode run_command_line(int argc, const char* const* argv);

}  // namespace projsim
