// Compares two recordings, and fills in the state that they lack by running their scenarios here.
#include <fmt/format.h>

#include <algorithm>

#include "cli/bisect/bisect.h"
#include "cli/lockstep/replayed_run.h"

namespace projsim {
namespace {

/// Runs a recording again through `tick`. Returns nothing unless it has the recorded hashes.
std::optional<Snapshot> reproduce(const RecordedRun& recorded, const Path& path, Tick tick) {
  try {
    if (recorded.reader().has_commands()) {
      RecordedRun again(path);
      const std::unique_ptr<ReplayedRun> here = replay_of(again, "", {});
      const bool agrees = compare_runs(again, *here, {tick, tick}).agreed_through == tick;
      return agrees ? std::optional(here->snapshot(tick)) : std::nullopt;
    }
    LocalRun here(load_inlined(recorded.scenario(), "", {.with_fingerprints = false}), "");
    const bool agrees =
        here.run_through(tick) && here.hashes(tick).agrees_with(recorded.latest().hashes);
    return agrees ? std::optional(here.snapshot(tick)) : std::nullopt;
  } catch (const FileError&) {
    return std::nullopt;  // The scenario may use features of a later release.
  }
}

/// Reads a recording that a game streamed, whose header cannot say where it ends.
Tick last_tick_of(const Path& path) {
  if (is_standard_stream(path)) {
    throw std::runtime_error(
        "bisect reads a streamed recording twice, so give the recording as a file");
  }
  RecordedRun run(path);
  while (run.next_tick()) {
    run.advance();
  }
  return run.end() ? run.end()->last_tick : run.reader().live()->first;
}

/// Describes how the games' commands differ, if they do in `tick`.
Lines describe_commands(const std::array<RecordedRun, 2>& runs, Tick tick, const Sides& sides) {
  std::array<std::string, 2> commands;
  for (std::size_t side = 0; side < runs.size(); ++side) {
    const RecordedTick& latest = runs[side].latest();
    commands[side] = latest.hashes.tick == tick ? latest.commands : "";
  }
  if (commands[0] == commands[1] || !runs[0].reader().has_commands() ||
      !runs[1].reader().has_commands()) {
    return {};
  }
  Lines lines{
      {fmt::format("the games' commands first differ at tick {}", tick.count), Tone::kNotice}};
  for (const std::string& field : changed_fields(commands, {"timeline"}, sides)) {
    lines.push_back({"  " + field});
  }
  return lines;
}

}  // namespace

RecordingComparison compare_recordings(const std::array<Path, 2>& paths, const Sides& sides) {
  std::array runs{RecordedRun(paths[0]), RecordedRun(paths[1])};
  // Recordings of a live game cover only a part of it, so they are compared where they overlap.
  Tick first;
  std::optional<Tick> last;
  for (std::size_t side = 0; side < runs.size(); ++side) {
    if (const std::optional<GameTicks>& live = runs[side].reader().live()) {
      const Tick own_last = live->last ? *live->last : last_tick_of(paths[side]);
      first = std::max(first, live->first);
      last = std::min(last.value_or(own_last), own_last);
    }
  }
  if (last && last < first) {
    throw std::runtime_error(
        fmt::format("{} and {} share no tick: one ends at tick {}, and the other starts at tick {}",
                    sides[0], sides[1], last->count, first.count));
  }
  Lines commands;
  const auto compare_commands = [&](Tick tick) {
    commands = commands.empty() ? describe_commands(runs, tick, sides) : commands;
    return false;
  };
  RecordingComparison result{describe_inputs(runs[0], runs[1], sides),
                             compare_runs(runs[0], runs[1], {first, last, compare_commands})};
  if (result.runs.divergence) {
    compare_commands(result.runs.divergence->tick);
  }
  if (!commands.empty() && runs[0].header() == runs[1].header()) {
    result.inputs = {{"the scenarios are the same"}};
  }
  append(result.inputs, commands);
  if (last) {
    result.inputs.push_back({fmt::format("both have ticks {} to {}", first.count, last->count)});
  }
  if (std::optional<Divergence>& found = result.runs.divergence) {
    if (first > Tick{} && found->tick == first) {
      result.inputs.push_back(
          {"the recordings differ in the first tick that they share, so they may have diverged "
           "earlier",
           Tone::kNotice});
    }
    for (std::size_t side = 0; side < runs.size(); ++side) {
      if (std::optional<Snapshot> snapshot = reproduce(runs[side], paths[side], found->tick)) {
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
