#include <fmt/format.h>

#include <utility>

#include "cli/console.h"
#include "cli/scenario_input.h"
#include "cli/shrink/shrinker.h"
#include "io/file/output.h"
#include "io/file/text.h"

namespace projsim {
namespace {

std::string tell_size(const v1::Scenario& scenario) {
  std::size_t runs = 0;
  for (const v1::Command& command : scenario.timeline()) {
    runs += std::max(command.times(), 1U);
  }
  const auto size_of = [](const auto& list) { return static_cast<std::size_t>(list.size()); };
  return fmt::format(
      "{}, {}, {}{}", counted(runs, "command"),
      counted(size_of(scenario.world().solids()), "solid"),
      counted(size_of(scenario.world().actors()), "actor"),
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
    if (!is_standard_stream(input_.output)) {
      const Output is_writable(input_.output);
    }
    Shrinker shrinker(loaded,
                      test_.empty() ? diverges_from(against_) : fails_command(test_, format));
    print_error(fmt::format("{}; {}", tell_size(shrinker.best()), shrinker.finding().words));

    // A file has the best so far, so that Ctrl-C loses nothing.
    const auto write = [&] { write_file(input_.output, serialize(shrinker.best(), format)); };
    const auto tell_progress = [&] {
      return fmt::format("{} after {}", tell_size(shrinker.best()),
                         counted(shrinker.tests(), "test"));
    };
    std::size_t tests_told = shrinker.tests();
    std::size_t size_written = 0;
    shrinker.run([&] {
      const std::size_t size = shrinker.best().ByteSizeLong();
      if (!is_standard_stream(input_.output) && std::exchange(size_written, size) != size) {
        write();
      }
      if (std::exchange(tests_told, shrinker.tests()) != shrinker.tests()) {
        print_error("  " + tell_progress());
      }
    });
    write();
    print_error(fmt::format("{}: {}; {}", printable(input_.output), tell_size(shrinker.best()),
                            shrinker.finding().words));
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
