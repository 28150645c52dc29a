#include "cli/divergence/local_run.h"

#include <fmt/format.h>

#include <utility>

#include "cli/play.h"
#include "io/log/state_lines.h"

namespace projsim {

LocalRun::LocalRun(const LoadedScenario& loaded, std::string name)
    : name_(std::move(name)),
      header_{.inputs = loaded.fingerprints},
      simulation_(loaded.scenario),
      first_tick_(simulation_.next_tick()) {}

std::optional<Tick> LocalRun::next_tick() {
  return goes_on(simulation_, name_) ? std::optional(simulation_.next_tick()) : std::nullopt;
}

TickHashes LocalRun::advance() {
  latest_ = step_or_throw(simulation_, name_);
  return hashes(latest_.tick);
}

Snapshot LocalRun::snapshot(Tick tick) { return snapshot_of(events_at(tick), simulation_); }

std::optional<RunEnd> LocalRun::end() const { return RunEnd{latest_.tick, simulation_.digest()}; }

bool LocalRun::run_through(Tick tick) {
  // Its end may be a failure, so it is not looked for unless it matters.
  while (simulation_.next_tick() <= tick) {
    const std::optional<Tick> next = next_tick();
    if (!next) {
      return tick <= latest_.tick;
    }
    if (*next <= tick) {
      latest_ = step_or_throw(simulation_, name_);
    }
  }
  return true;
}

TickHashes LocalRun::hashes(Tick tick) const {
  return hashes_at(tick, events_at(tick), simulation_);
}

void LocalRun::write_state_at(Tick tick, Output& output) {
  if (tick < first_tick_) {
    throw FileError({.file = name_,
                     .message = fmt::format("there is no tick {}: the run starts at tick {}",
                                            tick.count, first_tick_.count)});
  }
  if (!run_through(tick)) {
    throw FileError({.file = name_,
                     .message = fmt::format("there is no tick {}: the run ends at tick {}",
                                            tick.count, latest_.tick.count)});
  }
  write_state(output, header_, hashes(tick), snapshot(tick));
}

std::span<const Event> LocalRun::events_at(Tick tick) const {
  return tick == latest_.tick ? latest_.events : std::span<const Event>();
}

}  // namespace projsim
