#include "cli/play.h"

#include <fmt/format.h>

#include "cli/system/threads.h"
#include "cli/wording.h"
#include "proto/io/problem.h"
#include "proto/io/temporaries.h"
#include "proto/io/text.h"
#include "proto/log/decimal.h"
#include "proto/log/text_values.h"

namespace projsim {
namespace {

FileError overrun(const Simulation& simulation, const std::string& name) {
  if (simulation.projectile_count() == 0) {
    return FileError(
        {.file = name,
         .message = fmt::format("an effect lasts past the limit of {} ticks after the last command",
                                limits::kOverrun.count),
         .hint = "shorten its duration, or set max_ticks to choose the last tick"});
  }
  const std::size_t others = simulation.projectile_count() - 1;
  return FileError(
      {.file = name,
       .message = fmt::format(
           "stopped at tick {}, the limit of {} ticks after the last command: {}{} still in flight",
           simulation.next_tick().count - 1, limits::kOverrun.count,
           to_text(simulation.projectiles().front().id),
           others == 0 ? " is" : fmt::format(" and {} more are", others)),
       .hint = "shorten its lifetime, or set max_ticks to choose the last tick"});
}

}  // namespace

std::string to_string(const RunSummary& summary) {
  return fmt::format(
      "{}, {}, {}; {} {}{}; digest {}", counted(summary.shots, "shot"),
      counted(summary.hits, "hit"), counted(summary.kills, "kill"),
      summary.stopped ? "stopped by max_ticks after" : "complete at",
      moment(summary.last_tick, summary.time),
      summary.in_flight == 0 ? "" : fmt::format(" with {} in flight", summary.in_flight),
      to_hex(summary.digest));
}

bool goes_on(Simulation& simulation, const std::string& name) {
  stop_if_interrupted();
  simulation.skip_idle_ticks();
  const Status status = simulation.status();
  if (status == Status::kOverran) {
    throw overrun(simulation, name);
  }
  return status == Status::kRunning;
}

RunSummary play(Scenario scenario, const std::string& name, const std::vector<Sink*>& sinks,
                std::size_t threads) {
  Simulation simulation(std::move(scenario));
  simulation.use_threads(thread_pool(threads));
  RunSummary summary;
  while (goes_on(simulation, name)) {
    const TickReport report = simulation.step();
    summary.last_tick = report.tick;
    for (const Event& event : report.events) {
      summary.shots += std::holds_alternative<events::Fire>(event.details) ? 1U : 0U;
      summary.hits += std::holds_alternative<events::Hit>(event.details) ? 1U : 0U;
      summary.kills += std::holds_alternative<events::Kill>(event.details) ? 1U : 0U;
    }
    for (Sink* sink : sinks) {
      sink->on_tick(report, simulation);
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

}  // namespace projsim
