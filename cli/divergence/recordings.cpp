#include "cli/divergence/recordings.h"

#include <fmt/format.h>

#include "cli/divergence/inputs.h"
#include "cli/divergence/local_run.h"
#include "cli/divergence/recorded_run.h"

namespace projsim {
namespace {

/// Nothing unless it has the recording's hashes.
std::optional<Snapshot> reproduce(const RecordedRun& recorded, Tick tick) {
  try {
    LocalRun here(load_inlined(recorded.scenario(), "", {.with_fingerprints = false}), "");
    if (here.run_through(tick) && here.hashes(tick).agrees_with(recorded.hashes())) {
      return here.snapshot(tick);
    }
    return std::nullopt;
  } catch (const FileError&) {
    return std::nullopt;  // It may use features of a later release.
  }
}

/// Parts of a live game are compared where they overlap.
LockstepOptions shared_ticks(const std::array<RecordedRun, 2>& runs, const Sides& sides) {
  LockstepOptions shared;
  for (const RecordedRun& run : runs) {
    if (const std::optional<TickRange>& live = run.live()) {
      shared.first_tick = std::max(shared.first_tick, live->first);
      shared.last_tick = std::min(shared.last_tick.value_or(live->last), live->last);
    }
  }
  if (shared.last_tick && shared.last_tick < shared.first_tick) {
    throw std::runtime_error(
        fmt::format("{} and {} share no tick: one ends at tick {}, and the other starts at tick {}",
                    sides.before, sides.after, shared.last_tick->count, shared.first_tick.count));
  }
  return shared;
}

Lines tell_inputs(const RecordedRun& a, const RecordedRun& b, const Sides& sides) {
  return tell_inputs(a.header(), b.header(), sides, [&] {
    return std::array{a.scenario(), b.scenario()};
  });
}

}  // namespace

Lines compare_recorded_inputs(const std::array<Path, 2>& paths, const Sides& sides) {
  return tell_inputs(RecordedRun(paths[0]), RecordedRun(paths[1]), sides);
}

RecordingComparison compare_recordings(const std::array<Path, 2>& paths, const Sides& sides) {
  std::array runs{RecordedRun(paths[0]), RecordedRun(paths[1])};
  const LockstepOptions shared = shared_ticks(runs, sides);
  RecordingComparison result{tell_inputs(runs[0], runs[1], sides),
                             compare_runs(runs[0], runs[1], shared)};
  if (shared.last_tick) {
    result.inputs.push_back({fmt::format("both have ticks {} to {}", shared.first_tick.count,
                                         shared.last_tick->count)});
  }
  if (const auto& found = result.runs.divergence;
      found && shared.first_tick > Tick{} && found->tick == shared.first_tick) {
    result.inputs.push_back(
        {"they differ in the first of those, so they may have parted before it", Tone::kNotice});
  }
  if (shared.first_tick > Tick{} && !result.runs.divergence && runs[0].digest() &&
      runs[1].digest() && runs[0].digest() != runs[1].digest()) {
    result.parted_before = shared.first_tick;
  }
  if (std::optional<Divergence>& found = result.runs.divergence) {
    for (std::size_t side = 0; side < runs.size(); ++side) {
      if (std::optional<Snapshot> snapshot = reproduce(runs[side], found->tick)) {
        result.reproduced[side] = true;
        found->snapshots[side] = std::move(*snapshot);
      }
    }
    found->entities = compare_snapshots(found->snapshots[0], found->snapshots[1]);
  }
  return result;
}

}  // namespace projsim
