#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace projsim {

/// Of two outcomes, the greater is the one to report.
enum class ExitCode : std::uint8_t {
  kOk = 0,
  kDiffers = 1,  ///< Behaviour is not what a golden or an expectation says.
  kError = 2,    ///< Bad usage, bad input, or a failure to read or write.
};

/// What a command takes. This keeps CLI11, which is slow to compile, to one file.
class Options {
 public:
  struct Help {
    /// "SCENARIO" for an argument; "-o,--output" for an option.
    std::string name;
    std::string text;
    std::string value_name{};
  };

  Options() = default;
  Options(const Options&) = delete;
  Options& operator=(const Options&) = delete;
  virtual ~Options() = default;

  virtual void required(const Help& help, std::string& value) = 0;
  virtual void required(const Help& help, std::vector<std::string>& values) = 0;
  virtual void optional(const Help& help, std::string& value) = 0;
  virtual void optional(const Help& help, std::vector<std::string>& values) = 0;
  virtual void choice(const Help& help, std::string& value,
                      const std::vector<std::string>& choices) = 0;
  virtual void flag(const Help& help, bool& value) = 0;
  /// Two options, both declared already, that cannot be given together.
  virtual void exclusive(const std::string& one, const std::string& other) = 0;
};

class Subcommand {
 public:
  struct About {
    std::string name;
    std::string summary;
    std::string examples;
  };

  Subcommand() = default;
  Subcommand(const Subcommand&) = delete;
  Subcommand& operator=(const Subcommand&) = delete;
  virtual ~Subcommand() = default;

  virtual About about() const = 0;
  virtual void declare(Options& options) = 0;
  /// An exception is printed, and gives `ExitCode::kError`.
  virtual ExitCode run() = 0;
};

// One in each file of cli/commands.
std::unique_ptr<Subcommand> make_accept();
std::unique_ptr<Subcommand> make_aim();
std::unique_ptr<Subcommand> make_bisect();
std::unique_ptr<Subcommand> make_check();
std::unique_ptr<Subcommand> make_compare();
std::unique_ptr<Subcommand> make_convert();
std::unique_ptr<Subcommand> make_describe();
std::unique_ptr<Subcommand> make_diff();
std::unique_ptr<Subcommand> make_init();
std::unique_ptr<Subcommand> make_presets();
std::unique_ptr<Subcommand> make_replay();
std::unique_ptr<Subcommand> make_run();
std::unique_ptr<Subcommand> make_schema();
std::unique_ptr<Subcommand> make_shrink();
std::unique_ptr<Subcommand> make_state();
std::unique_ptr<Subcommand> make_sweep();
std::unique_ptr<Subcommand> make_trace();
std::unique_ptr<Subcommand> make_validate();
std::unique_ptr<Subcommand> make_verify();
std::unique_ptr<Subcommand> make_view();

}  // namespace projsim
