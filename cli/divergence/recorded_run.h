#pragma once

#include <string>
#include <utility>

#include "cli/divergence/playback.h"
#include "io/log/recording.h"

namespace projsim {

class RecordedRun : public Playback {
 public:
  /// Throws `FileError` if it is no recording.
  explicit RecordedRun(const Path& path) : reader_(open_source(path), input_name(path)) {}

  const std::string& scenario() const { return reader_.scenario(); }
  const std::optional<TickRange>& live() const { return reader_.live(); }

  const LogHeader& header() const override { return reader_.header(); }

  std::optional<Tick> next_tick() override {
    if (!next_) {
      next_ = reader_.next_tick();
    }
    return next_ ? std::optional(next_->hashes.tick) : std::nullopt;
  }

  TickHashes advance() override {
    latest_ = std::exchange(next_, std::nullopt).value();
    return latest_.hashes;
  }

  Snapshot snapshot(Tick tick) override {
    return tick == latest_.hashes.tick ? latest_.snapshot : Snapshot();
  }

  std::optional<RunEnd> end() const override { return reader_.end(); }

  /// Of the last tick that it went on to.
  const TickHashes& hashes() const { return latest_.hashes; }
  std::optional<Hash> digest() const { return latest_.digest; }

 private:
  RecordingReader reader_;
  RecordedTick latest_;
  std::optional<RecordedTick> next_;
};

}  // namespace projsim
