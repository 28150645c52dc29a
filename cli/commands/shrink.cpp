// `projsim shrink`: reduces a scenario to a small one that still shows a failure, the "break".
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "cli/console.h"
#include "cli/lockstep/lockstep.h"
#include "cli/scenario_input.h"
#include "cli/shrink/input_shrinker.h"
#include "cli/shrink/shrinker.h"
#include "io/file/text.h"
#include "io/message/format.h"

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

/// Returns whether the field that diverged first in `original` is among the first in `found`. If no
/// field differs in the original, the same hashes must differ instead.
bool is_same_break(const Divergence& found, const Divergence& original) {
  if (original.entities.empty()) {
    return found.entities.empty() && found.subsystems == original.subsystems;
  }
  const EntityDifference& wanted = original.entities.front();
  const auto is_wanted = [&](const RowDifference& row) {
    return row.entity == wanted.fields[0].entity && row.field == wanted.fields[0].field;
  };
  return std::any_of(found.entities.begin(), found.entities.end(), [&](const auto& entity) {
    return entity.event == wanted.event &&
           std::any_of(entity.fields.begin(), entity.fields.end(), is_wanted);
  });
}

class Shrink : public Subcommand {
 public:
  About about() const override {
    return {"shrink", "Reduce a failing scenario to a small one that still fails, for a bug report",
            "projsim shrink level.txtpb --against ../old/projsim -o small.txtpb\n"
            "projsim shrink level.txtpb --test 'projsim verify' -o small.txtpb\n"
            "projsim shrink scenarios/my_game.txtpb -o scenarios/small.txtpb"};
  }

  void declare(Options& options) override {
    options.required(
        {"SCENARIO", "The scenario: a .txtpb, .json or .pb file, or - for standard input"},
        input_.path);
    options.required(
        {"-o,--output",
         "Write the reduced scenario to OUT; a game's reduced inputs are written beside it", "OUT"},
        input_.output);
    options.optional(
        {"--against",
         "Shrink as long as the run still differs on OTHER, which is another projsim or engine",
         "OTHER"},
        against_);
    options.optional({"--test",
                      "Shrink as long as CMD still exits with 1; each candidate scenario's path is "
                      "appended to CMD",
                      "CMD"},
                     test_);
    options.exclusive("--against", "--test");
  }

  ExitCode run() override {
    const std::optional<Format> named = format_named_by(input_.output);
    if (!named && !is_standard_stream(input_.output)) {
      throw FileError({.file = input_.output,
                       .message = "the output's name does not say what format to write",
                       .hint = "end the name in .txtpb, .json or .pb"});
    }
    const Format format = named.value_or(Format::kText);
    const LoadedScenario loaded = input_.load({.with_inlined = true, .allows_external = true});
    if (!loaded.external && against_.empty() && test_.empty()) {
      throw std::runtime_error("shrink takes --against or --test\n  see projsim shrink --help");
    }
    const bool to_file = !is_standard_stream(input_.output);
    if (to_file) {
      const Output is_writable(input_.output);  // Throws now, and not after the first test.
    }
    if (loaded.external) {
      shrink_inputs(loaded, {input_.path, input_.output, against_, test_});
      return ExitCode::kOk;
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
    const auto oracle = [&](const v1::Scenario& candidate, const LoadedScenario& as_loaded) {
      return test_.empty() ? test_against_other(candidate, as_loaded)
                           : test_with_command(candidate, format);
    };
    const ShrinkProgress end = shrink(loaded, oracle, on_progress);
    write_file(input_.output, serialize(end.best, format));
    print_error(fmt::format("{}: {}; {}", printable(input_.output), describe_size(end.best),
                            end.result.description));
    return ExitCode::kOk;
  }

 private:
  OracleResult test_against_other(const v1::Scenario& candidate, const LoadedScenario& loaded) {
    LocalRun here(loaded, "the candidate");
    const auto other = start_remote_run(against_, "-", serialize(candidate, Format::kBinary));
    const std::optional<Divergence> found = compare_runs(here, *other).divergence;
    if (!found) {
      return {.description = "when the other is sent the scenario, every tick agrees"};
    }
    if (!original_) {
      original_ = found;
    }
    const std::string place =
        original_->entities.empty() ? "a hash" : describe_place(original_->entities.front());
    return {is_same_break(*found, *original_), found->tick,
            fmt::format("it diverges at tick {}: {}", found->tick.count, place)};
  }

  OracleResult test_with_command(const v1::Scenario& candidate, Format format) const {
    const ScratchFolder folder;
    const auto* const named =
        std::find_if(kNamedFormats.begin(), kNamedFormats.end(),
                     [&](const auto& known) { return known.format == format; });
    const Path file = folder.path() / fmt::format("candidate{}", named->extension);
    return test_by_command(test_, write_scratch_file(file, serialize(candidate, format)));
  }

  ScenarioInput input_;
  std::string against_;
  std::string test_;
  std::optional<Divergence> original_;  ///< Where the whole scenario diverges from the other.
};

}  // namespace

std::unique_ptr<Subcommand> make_shrink() { return std::make_unique<Shrink>(); }

}  // namespace projsim
