// `projsim shrink`: cuts a scenario down to what shows a break.
#include <fmt/format.h>

#include <utility>

#include "cli/console.h"
#include "cli/scenario_input.h"
#include "cli/shrink/shrinker.h"
#include "io/file/output.h"
#include "io/file/text.h"

namespace projsim {
namespace {

std::string describe_size(const v1::Scenario& scenario) {
  std::size_t runs = 0;
  for (const v1::Command& command : scenario.timeline()) {
    runs += std::max(command.times(), 1U);
  }
  return fmt::format(
      "{}, {}, {}{}", counted(runs, "command"),
      counted(static_cast<std::size_t>(scenario.world().solids_size()), "solid"),
      counted(static_cast<std::size_t>(scenario.world().actors_size()), "actor"),
      scenario.has_max_ticks() ? fmt::format(", to tick {}", scenario.max_ticks()) : "");
}

class Shrink : public Subcommand {
 public:
  About about() const override {
    return {"shrink", "Cut a scenario down to what shows a break, for a bug report",
            "projsim shrink level.txtpb --against ../old/projsim -o small.txtpb\n"
            "projsim shrink level.txtpb --test 'projsim verify' -o small.txtpb"};
  }

  void declare(Options& options) override {
    options.required({"SCENARIO", "A .txtpb, .json or .pb file, or - for standard input"},
                     input_.path);
    options.required({"-o,--output", "The scenario to write; it needs no other file", "OUT"},
                     input_.output);
    options.optional({"--against", "Keep the divergence from this other projsim", "OTHER"},
                     against_);
    options.optional(
        {"--test", "Keep this command exiting with 1; it gets each candidate's path last", "CMD"},
        test_);
    options.exclusive("--against", "--test");
  }

  ExitCode run() override {
    if (against_.empty() && test_.empty()) {
      throw std::runtime_error("shrink takes --against or --test\n  see projsim shrink --help");
    }
    const std::optional<Format> named = format_named_by(input_.output);
    if (!named && !is_standard_stream(input_.output)) {
      throw FileError({.file = input_.output,
                       .message = "its name does not say what format to write",
                       .hint = "end it in .txtpb, .json or .pb"});
    }
    const Format format = named.value_or(Format::kText);
    const LoadedScenario loaded = input_.load({.with_inlined = true});
    const bool to_file = !is_standard_stream(input_.output);
    if (to_file) {
      const Output is_writable(input_.output);  // Throws now, and not after the first test.
    }
    std::optional<std::size_t> tests_reported;
    std::size_t size_written = 0;
    const auto on_progress = [&](const ShrinkProgress& now) {
      if (!tests_reported) {
        print_error(fmt::format("{}; {}", describe_size(now.best), now.result.description));
      }
      // The file always holds the best scenario so far, so that Ctrl-C loses little.
      const std::size_t size = now.best.ByteSizeLong();
      if (to_file && std::exchange(size_written, size) != size) {
        write_file(input_.output, serialize(now.best, format));
      }
      if (std::exchange(tests_reported, now.tests).value_or(0) != now.tests) {
        print_error(
            fmt::format("  {} after {}", describe_size(now.best), counted(now.tests, "test")));
      }
    };
    const ShrinkProgress end =
        shrink(loaded, test_.empty() ? diverges_from(against_) : fails_command(test_, format),
               on_progress);
    write_file(input_.output, serialize(end.best, format));
    print_error(fmt::format("{}: {}; {}", printable(input_.output), describe_size(end.best),
                            end.result.description));
    return ExitCode::kOk;
  }

 private:
  ScenarioInput input_;
  std::string against_;
  std::string test_;
};

}  // namespace

std::unique_ptr<Subcommand> make_shrink() { return std::make_unique<Shrink>(); }

}  // namespace projsim
