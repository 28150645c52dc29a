#pragma once

#include <projsim/math/clock.h>
#include <projsim/numbers.h>

#include <vector>

#include "sim/collision/bounds.h"

namespace projsim {

/// How far pushes have moved an actor from its own track. A slide goes straight and slows evenly.
/// In a step in which a solid or gravity takes the actor off that line, `divert` says where it
/// ends.
struct Knockback {
  /// From a push or a diversion until the next.
  struct Slide {
    Fixed start;  ///< Seconds.
    Vec3 offset;
    Vec3 velocity;

    /// The same slide, as it would be if it started at `time`, which is no earlier.
    Slide moved_on(Fixed time, Fixed friction) const;
  };

  /// In order. Earlier ones are kept for as long as a shot may look back.
  std::vector<Slide> slides{};

  Vec3 offset_at(const Seconds& time, Fixed friction) const;
  /// No earlier than the last push.
  Vec3 velocity_at(const Seconds& time, Fixed friction) const;
  Bounds bounds(const Interval& interval, Fixed friction) const;

  /// `now` is no earlier than the last push.
  void add(const Vec3& velocity, Fixed now, Fixed friction, Fixed look_back);
  /// From `start`, which is no earlier than the last push, the actor goes evenly to `end`.
  void divert(Fixed start, const Slide& end, Fixed friction, Fixed look_back);
};

}  // namespace projsim
