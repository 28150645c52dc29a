#include "bindings/cpp/recorder.h"

#include <algorithm>
#include <stdexcept>

#include "io/message/format.h"
#include "io/scenario/load.h"

namespace projsim {

TickReport Recorder::step(Simulation& simulation, const std::vector<v1::Command>& commands) {
  Frame frame{simulation.next_tick()};
  const bool may_start = may_start_at(frame.tick);
  if (may_start) {
    frame.state_before = simulation.save();
  }
  v1::Scenario given;
  for (const v1::Command& command : commands) {
    v1::Command& planned = *given.add_timeline() = command;
    planned.set_tick(static_cast<std::uint32_t>(frame.tick.count));
  }
  frame.commands = serialize(given, Format::kBinary);

  TickReport report = simulation.step();
  frame.records = records_of_tick(report, simulation,
                                  may_start ? TickDetail::kHashes : TickDetail::kNothing, latest_);
  frame.digest_after = simulation.digest();
  frames_.push_back(std::move(frame));
  let_go_of_old_ticks();
  return report;
}

void Recorder::follow_restore(const Simulation& simulation) {
  const Tick next = simulation.next_tick();
  while (!frames_.empty() && frames_.back().tick >= next) {
    frames_.pop_back();
  }
  // A digest covers each tick so far, so an equal one shows that the state is from this very run.
  if (!frames_.empty() && (frames_.back().tick + Tick{1} != next ||
                           frames_.back().digest_after != simulation.digest())) {
    frames_.clear();
  }
  latest_ = hashes_at(next, {}, simulation);
}

void Recorder::write(Output& output, const std::string& scenario,
                     const Simulation& simulation) const {
  const std::string played = with_commands(scenario);
  const TickRange ticks{frames_.front().tick, frames_.back().tick};
  RecordingFile file(output, load_inlined(played, "the recording").fingerprints, played, ticks);
  for (const Frame& frame : frames_) {
    file.write(frame.records);
  }
  file.write(records_of_end(simulation, ticks.last));
}

bool Recorder::may_start_at(Tick tick) const {
  return frames_.empty() ||
         (keep_ && tick.count % std::max<std::int64_t>(keep_->count / 4, 1) == 0);
}

void Recorder::let_go_of_old_ticks() {
  if (keep_ && std::ssize(frames_) > keep_->count) {
    const auto first = frames_.end() - static_cast<std::ptrdiff_t>(keep_->count);
    if (!first->state_before.empty()) {
      frames_.erase(frames_.begin(), first);
    }
  }
}

std::string Recorder::with_commands(const std::string& scenario) const {
  // Binary messages merge when they are joined.
  std::string joined = scenario;
  for (const Frame& frame : frames_) {
    joined += frame.commands;
  }
  v1::Scenario played;
  if (parse(joined, Format::kBinary, played)) {
    throw std::runtime_error(
        "the recording's commands are past protobuf's limit of 2 GiB, so keep fewer ticks");
  }
  played.clear_expect();  // They are about the timeline alone.
  played.set_max_ticks(static_cast<std::uint32_t>(frames_.back().tick.count));
  if (const Frame& first = frames_.front(); first.tick != Tick{}) {
    played.mutable_live()->set_start(reinterpret_cast<const char*>(first.state_before.data()),
                                     first.state_before.size());
  }
  return serialize(played, Format::kBinary);
}

}  // namespace projsim
