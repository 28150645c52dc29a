#pragma once

#include <optional>

#include "io/log/header.h"
#include "io/log/snapshot.h"

namespace projsim {

/// A run, tick by tick: one that is simulated here, or in another program, or was recorded.
class Playback {
 public:
  Playback() = default;
  Playback(const Playback&) = delete;
  Playback& operator=(const Playback&) = delete;
  virtual ~Playback() = default;

  virtual const LogHeader& header() const = 0;

  /// The next tick in which anything may happen. Nothing if there is no more.
  virtual std::optional<Tick> next_tick() = 0;
  /// Goes on to that tick.
  virtual TickHashes advance() = 0;

  /// Of `tick`, which is before the next one and not before the last that it went on to.
  virtual Snapshot snapshot(Tick tick) = 0;

  /// Once there is no next tick. Nothing for a recording that is cut off.
  virtual std::optional<RunEnd> end() const = 0;
};

}  // namespace projsim
