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
    problem.hint = "shorten its lifetime or duration, or choose the last tick with max_ticks\n  " +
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
               : "make that end sooner, or set max_ticks to choose the last tick";
  const std::string message =
      fmt::format("stopped at tick {}{}: {}", simulation.next_tick().count - 1,
                  ran_away ? "" : limit, printable(simulation.unfinished()));
  return FileError({.file = name, .message = message, .hint = hint});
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
  RunProfile times;
  const auto now = [&] {
    return profile != nullptr ? std::chrono::steady_clock::now()
                              : std::chrono::steady_clock::time_point();
  };
  const auto start = now();
  Simulation simulation(std::move(scenario));
  times.set_up = now() - start;
  if (profile != nullptr) {
    simulation.start_profile();
  }
  simulation.use_threads(thread_pool(threads));
  RunSummary summary;
  while (has_next_tick(simulation, name)) {
    times.projectile_ticks += simulation.projectile_count();
    const TickReport report = step_or_throw(simulation, name);
    const auto stepped = now();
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
    times.output += now() - stepped;
  }
  for (Sink* sink : sinks) {
    sink->on_end(simulation);
  }
  summary.time = simulation.time_of(summary.last_tick);
  summary.in_flight = simulation.projectile_count();
  summary.stopped = simulation.status() == Status::kStopped;
  summary.digest = simulation.digest();
  if (profile != nullptr) {
    times.stages = simulation.profile();
    *profile = times;
  }
  return summary;
}

std::string describe_profile(const RunProfile& profile) {
  std::vector<std::pair<std::string_view, std::chrono::nanoseconds>> rows{
      {"load", profile.load}, {"set up", profile.set_up}};
  for (std::size_t stage = 0; stage < profile.stages.size(); ++stage) {
    rows.emplace_back(kStepStageNames[stage], profile.stages[stage]);
  }
  rows.emplace_back("output", profile.output);
  std::chrono::nanoseconds total{};
  for (const auto& [stage, time] : rows) {
    total += time;
  }
  rows.emplace_back("total", total);
  std::string text =
      fmt::format("{:<10}{:>12}{:>8}{:>24}", "stage", "ms", "share", "ns a projectile-tick");
  for (const auto& [stage, time] : rows) {
    const auto nanoseconds = static_cast<double>(time.count());
    text += fmt::format(
        "\n{:<10}{:>12.3f}{:>7.0f}%{:>24}", stage, nanoseconds / 1e6,
        100 * nanoseconds / std::max(static_cast<double>(total.count()), 1.0),
        profile.projectile_ticks == 0
            ? "-"
            : fmt::format("{:.1f}", nanoseconds / static_cast<double>(profile.projectile_ticks)));
  }
  return text;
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
