// Compares two recordings, and fills in the state that they lack by running their scenarios here.
#include <fmt/format.h>

#include <algorithm>

#include "cli/bisect/bisect.h"

namespace projsim {
namespace {

/// Runs a recording's scenario through `tick`. Returns nothing unless it has the recorded hashes.
std::optional<Snapshot> reproduce(const RecordedRun& recorded, Tick tick) {
  try {
    LocalRun here(load_inlined(recorded.scenario(), "", {.with_fingerprints = false}), "");
    const bool agrees =
        here.run_through(tick) && here.hashes(tick).agrees_with(recorded.latest().hashes);
    return agrees ? std::optional(here.snapshot(tick)) : std::nullopt;
  } catch (const FileError&) {
    return std::nullopt;  // The scenario may use features of a later release.
  }
}

}  // namespace

RecordingComparison compare_recordings(const std::array<Path, 2>& paths, const Sides& sides) {
  std::array runs{RecordedRun(paths[0]), RecordedRun(paths[1])};
  // Recordings of a live game cover only a part of it, so they are compared where they overlap.
  Tick first;
  std::optional<Tick> last;
  for (const RecordedRun& run : runs) {
    if (const std::optional<TickRange>& live = run.live_ticks()) {
      first = std::max(first, live->first);
      last = std::min(last.value_or(live->last), live->last);
    }
  }
  if (last && last < first) {
    throw std::runtime_error(
        fmt::format("{} and {} share no tick: one ends at tick {}, and the other starts at tick {}",
                    sides[0], sides[1], last->count, first.count));
  }
  RecordingComparison result{describe_inputs(runs[0], runs[1], sides),
                             compare_runs(runs[0], runs[1], {first, last})};
  if (last) {
    result.inputs.push_back({fmt::format("both have ticks {} to {}", first.count, last->count)});
  }
  if (std::optional<Divergence>& found = result.runs.divergence) {
    if (first > Tick{} && found->tick == first) {
      result.inputs.push_back(
          {"they differ in the first of those, so they may have parted before it", Tone::kNotice});
    }
    for (std::size_t side = 0; side < runs.size(); ++side) {
      if (std::optional<Snapshot> snapshot = reproduce(runs[side], found->tick)) {
        result.reproduced[side] = true;
        found->snapshots[side] = std::move(*snapshot);
      }
    }
    found->entities = compare_snapshots(found->snapshots[0], found->snapshots[1], found->tick);
  } else if (const auto a = runs[0].latest().digest, b = runs[1].latest().digest;
             first > Tick{} && a && b && a != b) {
    result.parted_before = first;
  }
  return result;
}

}  // namespace projsim
