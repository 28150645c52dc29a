#include "cli/sweep/runner.h"

#include <fmt/format.h>
#include <projsim/queries.h>

#include "cli/expectations.h"
#include "cli/external/game.h"
#include "cli/play.h"
#include "cli/sweep/trace_scorer.h"
#include "cli/system/threads.h"
#include "cli/unreachable_shots.h"

namespace projsim {
namespace {

void require_known(std::string_view option, const std::string& name,
                   const std::vector<std::string>& names) {
  if (!name.empty() && !has(names, name)) {
    throw std::runtime_error(std::string(trim(fmt::format(
        "{} {} is not in the scenario\n  {}", option, quote(name), suggest(name, names)))));
  }
}

}  // namespace

SweepRunner::SweepRunner(SweepSettings settings, const Assignments& first, ReadFile read)
    : settings_(std::move(settings)), read_(std::move(read)) {
  with_scenario(first, [&](const LoadedScenario& loaded) {
    print_problems(loaded.warnings);
    if (loaded.is_library()) {
      throw FileError({.file = input_name(settings_.scenario),
                       .message = "the scenario has no timeline, so nothing happens"});
    }
    runs_a_game_ = loaded.external.has_value();
    if (runs_a_game_) {
      engine_of(loaded);
      return;
    }
    std::vector<Body> actors = loaded.scenario.bodies;
    std::erase_if(actors, [](const Body& body) { return !body.actor; });
    require_known("--launcher", settings_.filter.launcher, names_of(loaded.scenario.launchers));
    require_known("--target", settings_.filter.target, names_of(actors));
  });
  std::vector<std::string> names =
      settings_.has_standard_columns ? ScoreColumns::standard_names() : std::vector<std::string>();
  names.insert(names.end(), settings_.extra_columns.begin(), settings_.extra_columns.end());
  columns_.emplace(names, runs_a_game_);
}

void SweepRunner::check(const Assignments& point) const {
  with_scenario(point, [](const LoadedScenario& /*loaded*/) {});
}

void SweepRunner::run(std::size_t count, const std::function<Assignments(std::size_t)>& point_at,
                      const std::function<void(std::size_t, const Score&)>& take) const {
  // Each job loads the scenario, so a job runs a batch of seeds. The batches do not depend on the
  // number of threads, so neither does the rounding of any sum.
  const std::size_t seeds = settings_.seeds;
  const std::size_t batch_size = runs_a_game_ ? 1 : std::clamp<std::size_t>(seeds / 8, 16, 256);
  const std::size_t batches = (seeds + batch_size - 1) / batch_size;
  OrderedJobs<Score> workers(count * batches, settings_.jobs, [&](std::size_t job) {
    const std::size_t first = job % batches * batch_size;
    Score total;
    with_scenario(point_at(job / batches), [&](const LoadedScenario& loaded) {
      for (std::size_t seed = first; seed < std::min(first + batch_size, seeds); ++seed) {
        total.add(runs_a_game_ ? play_game(loaded, seed) : simulate(loaded, seed));
      }
    });
    return total;
  });
  Progress progress;
  for (std::size_t index = 0; index < count; ++index) {
    Score score;
    for (std::size_t batch = 0; batch < batches; ++batch) {
      score.add(workers.take(progress, " batches of runs"));
    }
    take(index, score);
  }
}

void SweepRunner::with_scenario(const Assignments& point,
                                const std::function<void(const LoadedScenario&)>& use) const {
  try {
    use(load_scenario(settings_.scenario, {.read = read_,
                                           .with_fingerprints = false,
                                           .assignments = point,
                                           .allows_external = true}));
  } catch (const FileError& error) {
    std::vector<Problem> problems = error.problems();
    for (const auto& [path, value] : point) {
      problems.push_back({.file = input_name(settings_.scenario),
                          .message = fmt::format("with {}={}", printable(path), printable(value)),
                          .severity = Problem::Severity::kNote});
    }
    throw FileError(problems);
  }
}

Score SweepRunner::simulate(const LoadedScenario& loaded, std::size_t seed) const {
  Scenario scenario = loaded.scenario;
  scenario.seed += seed;
  Simulation simulation(std::move(scenario));
  Scorer scorer(simulation.scenario(), settings_.filter, *columns_);
  ExpectationCheck expectations(loaded, ExpectationCheck::Scope::kOneRun);
  UnreachableShots unreachable;
  // An expectation may be about what happens after the kill, so it needs the whole run.
  const bool may_stop_early = std::all_of(loaded.expectations.begin(), loaded.expectations.end(),
                                          [](const Expectation& one) { return one.seeds > 0; });
  const std::string name = input_name(settings_.scenario);
  while (!(may_stop_early && scorer.is_finished()) && has_next_tick(simulation, name)) {
    const TickReport report = step_or_throw(simulation, name);
    if (!scorer.is_finished()) {
      unreachable.on_tick(report, simulation);
    }
    scorer.on_tick(report, simulation);
    expectations.on_tick(report, simulation);
  }
  Score score = scorer.finish();
  score.digests = simulation.digest();
  score.unmet = expectations.hold_in_this_run() ? 0 : 1;
  score.unreachable = unreachable.first();
  return score;
}

Engine SweepRunner::engine_of(const LoadedScenario& loaded) const {
  return engine_for(*loaded.external, project_file_for(settings_.scenario), read_);
}

Score SweepRunner::play_game(const LoadedScenario& loaded, std::size_t seed) const {
  ExternalRun game = *loaded.external;
  game.seed += seed;
  TraceScorer scorer(to_double(loaded.scenario.tick_rate), settings_.filter, *columns_);
  ExpectationCheck expectations(loaded, ExpectationCheck::Scope::kOneRun);
  const GameRun run =
      run_game(engine_of(loaded), game, input_name(settings_.scenario), [&](const TraceTick& tick) {
        scorer.on_trace_tick(tick);
        expectations.on_trace_tick(tick);
      });
  Score score = scorer.finish();
  score.digests = run.digest;
  score.unmet = expectations.hold_in_this_run() ? 0 : 1;
  return score;
}

}  // namespace projsim
