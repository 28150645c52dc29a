// Records the ticks of a live game in memory. The result is an ordinary recording, whose scenario
// has the game's commands in its timeline, so whatever reads recordings can read it.
#pragma once

#include <projsim/v1/scenario.pb.h>

#include <algorithm>
#include <deque>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "io/log/recording.h"
#include "io/message/format.h"
#include "io/scenario/load.h"

namespace projsim {

class Recorder {
 public:
  /// With `keep`, it holds only that many of the latest ticks, and up to a quarter more.
  explicit Recorder(std::optional<Tick> keep) : keep_(keep) {}

  bool is_empty() const { return frames_.empty(); }

  /// Runs and records the next tick. `commands` are those that `simulation` has been given for that
  /// tick, in the order in which it runs them.
  TickReport step(Simulation& simulation, const std::vector<v1::Command>& commands) {
    Frame frame{simulation.next_tick()};
    const bool is_keyframe = needs_keyframe(frame.tick);
    if (is_keyframe) {
      frame.state_before = simulation.save();
    }
    v1::Scenario given;
    for (const v1::Command& command : commands) {
      v1::Command& planned = *given.add_timeline() = command;
      planned.set_tick(static_cast<std::uint32_t>(frame.tick.count));
    }
    frame.commands = serialize(given, Format::kBinary);

    TickReport report = simulation.step();
    frame.records = records_of_tick(
        report, simulation, is_keyframe ? TickDetail::kHashes : TickDetail::kNothing, latest_);
    frame.digest_after = simulation.digest();
    frames_.push_back(std::move(frame));
    drop_old_frames();
    return report;
  }

  /// Drops the ticks that a restore of `simulation` has undone.
  void follow_restore(const Simulation& simulation) {
    const Tick next = simulation.next_tick();
    while (!frames_.empty() && frames_.back().tick >= next) {
      frames_.pop_back();
    }
    // A digest covers every tick so far, so it differs if the state is from another run.
    if (!frames_.empty() && (frames_.back().tick + Tick{1} != next ||
                             frames_.back().digest_after != simulation.digest())) {
      frames_.clear();
    }
    latest_ = hashes_at(next, {}, simulation);
  }

  /// `scenario` is the one that `simulation` was loaded from, in binary form with imports inlined.
  void write(Output& output, const std::string& scenario, const Simulation& simulation) const {
    const std::string played = with_commands(scenario);
    const TickRange ticks{frames_.front().tick, frames_.back().tick};
    const Fingerprints inputs = load_inlined(played, "the recording").fingerprints;
    RecordingWriter writer(output, inputs, played, std::nullopt, ticks);
    for (const Frame& frame : frames_) {
      writer.write(frame.records);
    }
    writer.write(records_of_end(simulation, ticks.last));
  }

 private:
  struct Frame {
    Tick tick;
    Hash digest_after = 0;
    std::vector<std::byte> state_before{};  ///< Only a keyframe has this.
    std::string commands{};                 ///< A binary scenario that has only a timeline.
    Records records{};
  };

  /// A keyframe saves the whole state, so that the recording can start from it. Old frames are
  /// dropped only up to a keyframe, so there is one in every quarter of `keep_`.
  bool needs_keyframe(Tick tick) const {
    return frames_.empty() ||
           (keep_ && tick.count % std::max<std::int64_t>(keep_->count / 4, 1) == 0);
  }

  void drop_old_frames() {
    if (keep_ && std::ssize(frames_) > keep_->count) {
      const auto first = frames_.end() - static_cast<std::ptrdiff_t>(keep_->count);
      if (!first->state_before.empty()) {
        frames_.erase(frames_.begin(), first);
      }
    }
  }

  std::string with_commands(const std::string& scenario) const {
    // Concatenating binary messages merges them.
    std::string joined = scenario;
    for (const Frame& frame : frames_) {
      joined += frame.commands;
    }
    v1::Scenario played;
    if (parse(joined, Format::kBinary, played)) {
      throw std::runtime_error(
          "the recording's commands are past protobuf's limit of 2 GiB, so keep fewer ticks");
    }
    played.clear_expect();  // Expectations are about a run without the game's commands.
    played.set_max_ticks(static_cast<std::uint32_t>(frames_.back().tick.count));
    if (const Frame& first = frames_.front(); first.tick != Tick{}) {
      played.mutable_live()->set_start(reinterpret_cast<const char*>(first.state_before.data()),
                                       first.state_before.size());
    }
    return serialize(played, Format::kBinary);
  }

  std::optional<Tick> keep_;
  std::deque<Frame> frames_;  ///< There is a frame for each tick, and the first is a keyframe.
  TickHashes latest_;
};

}  // namespace projsim
