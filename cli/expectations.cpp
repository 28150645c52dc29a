#include "cli/expectations.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/expectation_tracker.h"
#include "cli/external/game.h"
#include "cli/percentile.h"
#include "cli/play.h"

namespace projsim {
namespace {

using Unmet = ExpectationTracker::Unmet;

/// Gathers the runs of an expectation that spans seeds.
class RunsOfExpectation {
 public:
  void add(const ExpectationTracker& run, std::uint64_t seed) {
    counts_.push_back(run.count);
    damages_.push_back(run.damage);
    times_to_kill_.push_back(run.time_to_kill.value_or(kNever));
    if (std::optional<Unmet> unmet = run.failure(); unmet && failed_++ == 0) {
      first_failure_ = std::move(*unmet);
      first_failed_seed_ = seed;
    }
  }

  std::optional<Unmet> failure(const Expectation& wanted) const {
    const std::size_t runs = counts_.size();
    if (wanted.percentile) {
      return failure_at_percentile(wanted);
    }
    const std::string example = failed_ == 0 ? ""
                                             : fmt::format("with --seed {}: {}", first_failed_seed_,
                                                           first_failure_.message);
    if (!wanted.share_of_runs) {
      return failed_ == 0
                 ? std::nullopt
                 : std::optional(
                       Unmet{fmt::format("the expectation fails in {} of {} runs", failed_, runs),
                             example});
    }
    const double share = static_cast<double>(runs - failed_) / static_cast<double>(runs);
    if (!is_outside(wanted.share_of_runs, exact(to_fixed(share)))) {
      return std::nullopt;
    }
    return Unmet{
        fmt::format(
            "the expectation must hold in a share of {} of the runs, but holds in {} ({} of {})",
            wanted.share_of_runs->words, rounded(share, 6), runs - failed_, runs),
        example};
  }

 private:
  static constexpr Fixed kNever{INT64_MAX};

  std::optional<Unmet> failure_at_percentile(const Expectation& wanted) const {
    const auto at_percentile = [&](auto values) {
      std::sort(values.begin(), values.end());
      return values[percentile_rank(*wanted.percentile, values.size())];
    };
    const Fixed time = at_percentile(times_to_kill_);
    const ExpectationTracker typical{
        .expectation = &wanted,
        .count = at_percentile(counts_),
        .damage = at_percentile(damages_),
        .time_to_kill = time != kNever ? std::optional(time) : std::nullopt};
    std::optional<Unmet> unmet = typical.failure_of_ranges();
    if (unmet) {
      unmet->message = fmt::format("at percentile {} of {} runs, {}", *wanted.percentile,
                                   counts_.size(), unmet->message);
      const auto survived = std::count(times_to_kill_.begin(), times_to_kill_.end(), kNever);
      unmet->hint = wanted.time_to_kill && survived > 0
                        ? fmt::format("{} of the runs had no kill", survived)
                        : "";
    }
    return unmet;
  }

  std::vector<std::int64_t> counts_;
  std::vector<Quantity> damages_;
  std::vector<Fixed> times_to_kill_;
  std::size_t failed_ = 0;
  Unmet first_failure_;
  std::uint64_t first_failed_seed_ = 0;
};

}  // namespace

ExpectationCheck::ExpectationCheck(const LoadedScenario& loaded, Scope scope) : loaded_(loaded) {
  for (const Expectation& expectation : loaded.expectations) {
    if (scope == Scope::kAllSeeds || expectation.seeds == 0) {
      trackers_.push_back({&expectation});
    }
    if (scope == Scope::kAllSeeds && expectation.seeds > 1 && !scenario_) {
      scenario_ = loaded.scenario;
    }
  }
}

ExpectationCheck::~ExpectationCheck() = default;

void ExpectationCheck::on_tick(const TickReport& report, const Simulation& /*simulation*/) {
  for (ExpectationTracker& tracker : trackers_) {
    for (const Event& event : report.events) {
      tracker.observe(SimulatedEvent{event});
    }
  }
}

void ExpectationCheck::on_trace_tick(const TraceTick& tick) {
  std::vector<const TraceRow*> rows = events_as_written(tick);
  for (const TraceRow& row : tick.rows) {
    if (row.kind == RowKind::kState) {
      rows.push_back(&row);
    }
  }
  for (ExpectationTracker& tracker : trackers_) {
    for (const TraceRow* row : rows) {
      const TracedEvent event{*row, tick.tick, to_double(loaded_.scenario.tick_rate)};
      tracker.note_fields(event);
      tracker.observe(event);
    }
  }
}

void ExpectationCheck::play_seed(std::uint32_t offset, ExpectationCheck& run) const {
  const std::string name = loaded_.place_of_expectation(0).file;
  if (!loaded_.external) {
    Scenario scenario = *scenario_;
    scenario.seed += offset;
    play(std::move(scenario), name, {&run});
    return;
  }
  ExternalRun game = *loaded_.external;
  game.seed += offset;
  run_game(engine_ ? *engine_ : engine_for(game, project_file_for(name)), game, name,
           [&](const TraceTick& tick) { run.on_trace_tick(tick); });
}

std::vector<Problem> ExpectationCheck::failures() const {
  const std::uint64_t first_seed =
      loaded_.external ? loaded_.external->seed : loaded_.scenario.seed;
  std::vector<RunsOfExpectation> runs(trackers_.size());
  ExpectationCheck other(loaded_, Scope::kOneRun);
  for (std::uint32_t offset = 0;; ++offset) {
    std::vector<std::size_t> wanting;
    other.trackers_.clear();
    for (std::size_t i = 0; i < trackers_.size(); ++i) {
      if (offset < trackers_[i].expectation->seeds) {
        wanting.push_back(i);
        other.trackers_.push_back(offset == 0 ? trackers_[i]
                                              : ExpectationTracker{trackers_[i].expectation});
      }
    }
    if (wanting.empty()) {
      break;
    }
    if (offset > 0) {
      play_seed(offset, other);
    }
    for (std::size_t k = 0; k < wanting.size(); ++k) {
      runs[wanting[k]].add(other.trackers_[k], first_seed + offset);
    }
  }

  std::vector<Problem> problems;
  for (std::size_t i = 0; i < trackers_.size(); ++i) {
    const Expectation& wanted = *trackers_[i].expectation;
    if (const auto failure = wanted.seeds > 0 ? runs[i].failure(wanted) : trackers_[i].failure()) {
      Problem& problem = problems.emplace_back(loaded_.place_of_expectation(
          static_cast<std::size_t>(&wanted - loaded_.expectations.data())));
      problem.message = (wanted.description.empty() ? "" : printable(wanted.description) + ": ") +
                        failure->message;
      problem.hint = failure->hint;
    }
  }
  return problems;
}

bool ExpectationCheck::hold_in_this_run() const {
  return std::none_of(trackers_.begin(), trackers_.end(), [](const ExpectationTracker& tracker) {
    return tracker.expectation->seeds == 0 && tracker.failure();
  });
}

std::string describe_failures(const std::vector<Problem>& failures) {
  std::string text;
  for (const Problem& failure : failures) {
    text += fmt::format("{}: {}\n", failure.place(), failure.message);
    text += failure.hint.empty() ? "" : fmt::format("  {}\n", failure.hint);
  }
  return text;
}

}  // namespace projsim
