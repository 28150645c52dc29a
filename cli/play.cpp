#include "cli/play.h"

#include <fmt/format.h>

#include "cli/system/threads.h"
#include "io/file/limits.h"
#include "io/file/platform.h"
#include "io/file/temporaries.h"
#include "io/file/text.h"

namespace projsim {
namespace {

FileError over_budget_error(const Simulation& simulation, const Overspend& over,
                            const std::string& name) {
  const Limit limit = find_limit(over.member).value();
  const std::int64_t tick = simulation.next_tick().count - 1;
  Problem problem = past_limit(limit, fmt::format("at tick {}, the run", tick), name);
  // These limits add up over a run, so whatever keeps the run going is the likely cause.
  const bool adds_up = limit == Limit::kTicks || limit == Limit::kSteps ||
                       limit == Limit::kEventsInARun || limit == Limit::kProjectilesInARun;
  if (const std::string cause = adds_up ? simulation.unfinished() : ""; !cause.empty()) {
    problem.message += ": " + printable(cause);
    problem.hint =
        "shorten the lifetime or the duration, or choose the last tick with max_ticks\n"
        "  " +
        problem.hint;
  }
  return FileError(problem);
}

FileError endless_run_error(const Simulation& simulation, const std::string& name) {
  if (const std::optional<Overspend> over = simulation.overspent()) {
    return over_budget_error(simulation, *over, name);
  }
  const bool ran_away = simulation.status() == Status::kRunaway;
  const std::string limit =
      fmt::format(", the limit of {} ticks after the last command", limits::kOverrun.count);
  const char* hint =
      ran_away ? "each processor that completes triggers every later one that listens, so a long "
                 "chain of them doubles at each step; or an update_interval may be too short"
               : "make what is still running end sooner, or set max_ticks to choose the last tick";
  const std::string message =
      fmt::format("stopped at tick {}{}: {}", simulation.next_tick().count - 1,
                  ran_away ? "" : limit, printable(simulation.unfinished()));
  return FileError({.file = name, .message = message, .hint = hint});
}

using SystemClock = std::chrono::steady_clock;

RunSummary play_to_end(Simulation& simulation, const std::string& name,
                       const std::vector<Sink*>& sinks, RunProfile* profile) {
  RunSummary summary;
  while (has_next_tick(simulation, name)) {
    const TickReport report = step_or_throw(simulation, name);
    const auto stepped = profile != nullptr ? SystemClock::now() : SystemClock::time_point();
    summary.last_tick = report.tick;
    for (const Event& event : report.events) {
      summary.shots += std::holds_alternative<events::Fire>(event.details) ? 1U : 0U;
      summary.hits += std::holds_alternative<events::Hit>(event.details) ? 1U : 0U;
      summary.kills += std::holds_alternative<events::Kill>(event.details) ? 1U : 0U;
      summary.has_attacks |= std::holds_alternative<events::End>(event.details) ||
                             std::holds_alternative<events::TriggerEnter>(event.details);
    }
    summary.has_attacks |= summary.shots + summary.hits + simulation.projectile_count() > 0;
    for (Sink* sink : sinks) {
      sink->on_tick(report, simulation);
    }
    if (profile != nullptr) {
      profile->output += SystemClock::now() - stepped;
      ++profile->ticks;
    }
  }
  for (Sink* sink : sinks) {
    sink->on_end(simulation);
  }
  summary.time = simulation.time_of(summary.last_tick);
  summary.in_flight = simulation.projectile_count();
  summary.stopped = simulation.status() == Status::kStopped;
  summary.digest = simulation.digest();
  return summary;
}

}  // namespace

bool has_next_tick(Simulation& simulation, const std::string& name) {
  stop_if_interrupted();
  simulation.skip_idle_ticks();
  const Status status = simulation.status();
  if (status == Status::kOverran || status == Status::kRunaway || status == Status::kOverBudget) {
    throw endless_run_error(simulation, name);
  }
  return status == Status::kRunning;
}

TickReport step_or_throw(Simulation& simulation, const std::string& name) {
  TickReport report;
  try {
    report = simulation.step();
  } catch (const std::bad_alloc&) {
    throw FileError(
        {.file = name,
         .message = fmt::format("out of memory at tick {}", simulation.next_tick().count)});
  }
  if (const std::optional<Overspend> over = simulation.overspent()) {
    throw over_budget_error(simulation, *over, name);
  }
  return report;
}

RunSummary play(Scenario scenario, const std::string& name, std::vector<Sink*> sinks,
                std::size_t threads, RunProfile* profile) {
  std::erase(sinks, nullptr);
  const auto start = SystemClock::now();
  Simulation simulation(std::move(scenario));
  simulation.use_threads(thread_pool(threads));
  if (profile == nullptr) {
    return play_to_end(simulation, name, sinks, nullptr);
  }
  profile->set_up = SystemClock::now() - start;
  simulation.start_profile();
  try {
    const RunSummary summary = play_to_end(simulation, name, sinks, profile);
    profile->read_steps(simulation);
    return summary;
  } catch (const FileError&) {
    profile->read_steps(simulation);
    throw;
  }
}

RunProgress::RunProgress(const Path& output)
    : enabled_(is_terminal(stderr) && (!is_standard_stream(output) || !is_terminal(stdout))) {}

void RunProgress::on_tick(const TickReport& report, const Simulation& simulation) {
  if (enabled_ &&
      std::chrono::steady_clock::now() - last_shown_ >= std::chrono::milliseconds(250)) {
    last_shown_ = std::chrono::steady_clock::now();
    line_.show(
        fmt::format("tick {}, {} in flight", report.tick.count, simulation.projectile_count()));
  }
}

}  // namespace projsim
