// `projsim sweep` runs a scenario for every combination of some values, and scores each.
#include <fmt/format.h>
#include <projsim/queries.h>

#include <cmath>

#include "cli/console.h"
#include "cli/expectations.h"
#include "cli/external/game.h"
#include "cli/option_values.h"
#include "cli/play.h"
#include "cli/scenario_input.h"
#include "cli/sweep/grid.h"
#include "cli/sweep/trace_score.h"
#include "cli/system/threads.h"
#include "io/file/text.h"

namespace projsim {
namespace {

/// Leaves a finite number as it is, even a negative one, and escapes anything else, such as "-inf".
std::string cell_for_value(const std::string& value) {
  return std::isfinite(parse_double(value).value_or(NAN)) ? value : to_csv_cell(value);
}

class Sweep : public Subcommand {
 public:
  About about() const override {
    return {"sweep", "Run every combination of some fields' values, and print the outcomes as CSV",
            "projsim sweep scenarios/weapons/shotgun.txtpb --set "
            "launchers.shotgun.spread.cone=2:10:2 --seeds 100\n"
            "projsim sweep duel.txtpb --set launchers.gun.projectile=slug,shot --set "
            "world.actors.foe.position.z=5:30:5"};
  }

  void declare(Options& options) override {
    input_.declare_path(options);
    options.optional({"--set", "A field and its values; or PATH=A,B,C", "PATH=FROM:TO:STEP"},
                     axes_);
    options.optional(
        {"--seeds", "Run each with this many seeds, from the scenario's own (default 1)", "N"},
        seeds_);
    options.optional({"--launcher", "Count only what this launcher does", "NAME"}, launcher_);
    options.optional({"--target", "Count only what is done to this actor", "NAME"}, target_);
    input_.declare_output(options);
    declare_jobs(options, jobs_);
  }

  ExitCode run() override {
    const Grid grid(axes_);
    const std::size_t seeds = seeds_.empty() ? 1 : count_option("--seeds", seeds_);
    constexpr std::size_t kMaxRuns = 1'000'000'000;
    if (seeds > kMaxRuns / grid.size()) {
      throw std::runtime_error(fmt::format("a sweep has at most {} runs", kMaxRuns));
    }
    check_before_running(grid);
    Output output(input_.output);
    for (const auto& [path, value] : grid.point(0)) {
      output.buffer() += to_csv_cell(path) + ',';
    }
    output.buffer().append(Score::kColumns) += '\n';

    // Each job loads the scenario, so a job runs a batch of seeds. The batches do not depend on the
    // number of threads, so neither does the rounding of any sum.
    const std::size_t batch_size = is_external_ ? 1 : 16;
    const std::size_t batches = (seeds + batch_size - 1) / batch_size;
    OrderedJobs<Score> workers(grid.size() * batches, jobs_option(jobs_), [&](std::size_t job) {
      const std::size_t first = job % batches * batch_size;
      return with_scenario(grid, job / batches, [&](const LoadedScenario& loaded) {
        return loaded.external ? play_game(loaded, first)
                               : play_seeds(loaded, first, std::min(first + batch_size, seeds));
      });
    });
    Progress progress;
    std::optional<Hash> last;
    std::size_t hits = 0;
    bool varies = grid.size() == 1;
    for (std::size_t index = 0; index < grid.size(); ++index) {
      Score score;
      for (std::size_t batch = 0; batch < batches; ++batch) {
        score.add(workers.take(progress, " batches of runs"));
      }
      for (const auto& [path, value] : grid.point(index)) {
        output.buffer() += cell_for_value(value) + ',';
      }
      output.buffer() += score.cells() + '\n';
      varies = varies || last.value_or(score.digests) != score.digests;
      last = score.digests;
      hits += score.hits;
    }
    progress.erase();
    output.commit();
    if (is_external_ && hits == 0) {
      print_error(
          "projsim: warning: no run has an event named hit or splash" +
          std::string((launcher_ + target_).empty() ? "" : " with that --launcher and --target"));
    }
    if (!varies) {
      print_error(
          "projsim: warning: every combination ran the same, so the scenario may not use what is "
          "set");
    }
    return ExitCode::kOk;
  }

 private:
  /// Loads one combination and passes it to `use`. Any error gains notes that name the combination.
  template <class Use>
  std::invoke_result_t<Use, const LoadedScenario&> with_scenario(const Grid& grid,
                                                                 std::size_t index,
                                                                 const Use& use) {
    try {
      return use(
          load_scenario(input_.path, {.read = [&](const Path& path) { return files_.read(path); },
                                      .with_fingerprints = false,
                                      .assignments = grid.point(index),
                                      .allows_external = true}));
    } catch (const FileError& error) {
      std::vector<Problem> problems = error.problems();
      for (const auto& [path, value] : grid.point(index)) {
        problems.push_back({.file = input_.name(),
                            .message = fmt::format("with {}={}", printable(path), printable(value)),
                            .severity = Problem::Severity::kNote});
      }
      throw FileError(problems);
    }
  }

  /// Reports errors before the runs start: a value out of range in the first or last combination,
  /// an unknown --launcher or --target, or an output that would overwrite an input.
  void check_before_running(const Grid& grid) {
    with_scenario(grid, 0, [&](const LoadedScenario& loaded) {
      print_problems(loaded.warnings);
      if (loaded.is_library()) {
        throw FileError(
            {.file = input_.name(), .message = "it has no timeline, so nothing happens"});
      }
      is_external_ = loaded.external.has_value();
      if (is_external_) {
        engine_of(loaded);
        return;
      }
      std::vector<Body> actors = loaded.scenario.bodies;
      std::erase_if(actors, [](const Body& body) { return !body.actor; });
      require_known("--launcher", launcher_, names_of(loaded.scenario.launchers));
      require_known("--target", target_, names_of(actors));
    });
    with_scenario(grid, grid.size() - 1, [](const LoadedScenario& /*loaded*/) {});
    refuse_to_overwrite(files_read_, input_.output);
  }

  static void require_known(std::string_view option, const std::string& name,
                            const std::vector<std::string>& names) {
    if (!name.empty() && !has(names, name)) {
      throw std::runtime_error(std::string(trim(fmt::format(
          "{} {} is not in the scenario\n  {}", option, quote(name), suggest(name, names)))));
    }
  }

  Score play_seeds(const LoadedScenario& loaded, std::size_t first, std::size_t end) const {
    Score total;
    for (std::size_t seed = first; seed < end; ++seed) {
      Scenario scenario = loaded.scenario;
      scenario.seed += seed;
      Scorer scorer(scenario, launcher_, target_);
      ExpectationCheck expectations(loaded);
      total.digests += play(std::move(scenario), input_.name(), {&scorer, &expectations}).digest;
      total.add(scorer.score());
      total.unmet += expectations.all_hold() ? 0U : 1U;
    }
    return total;
  }

  Engine engine_of(const LoadedScenario& loaded) {
    return engine_for(*loaded.external, project_file_for(input_.path),
                      [&](const Path& path) { return files_.read(path); });
  }

  Score play_game(const LoadedScenario& loaded, std::size_t seed) {
    ExternalRun run = *loaded.external;
    run.seed += seed;
    TraceScorer scorer(to_double(loaded.scenario.tick_rate), launcher_, target_);
    ExpectationCheck expectations(loaded);
    const Hash digest = run_game(engine_of(loaded), run, input_.name(), [&](const TraceTick& tick) {
                          scorer.on_trace_tick(tick);
                          expectations.on_trace_tick(tick);
                        }).digest;
    Score score = scorer.score();
    score.add({.digests = digest, .unmet = expectations.all_hold() ? 0U : 1U});
    return score;
  }

  ScenarioInput input_;
  std::vector<std::string> axes_;
  std::string seeds_;
  std::string launcher_;
  std::string target_;
  std::string jobs_;
  bool is_external_ = false;
  std::vector<Path> files_read_;
  FileCache files_{listing_reader(files_read_)};
};

}  // namespace

std::unique_ptr<Subcommand> make_sweep() { return std::make_unique<Sweep>(); }

}  // namespace projsim
