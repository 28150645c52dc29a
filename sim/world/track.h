#pragma once

#include <projsim/scenario.h>

#include <span>
#include <vector>

#include "sim/math/clock.h"
#include "sim/math/rotation.h"

namespace projsim {

/// A body's place at any time. It is a pure function, so poses are never part of the state.
class Track {
 public:
  struct Place {
    Vec3 position;
    Euler angles;
  };

  explicit Track(const Body& body);

  bool moves() const { return !keys_.empty(); }
  bool turns() const { return turns_; }

  /// The pose before it starts to move. Without `turns` the rotation holds for all time.
  const Pose& first_pose() const { return first_pose_; }

  /// Only for a track that moves.
  Place place_at(const Seconds& time) const;
  Pose pose_of(const Place& place) const;
  Pose pose_at(const Seconds& time) const;

  /// The keyframes strictly within `interval`. Between them, motion is linear.
  std::span<const Keyframe> keys_within(const Interval& interval) const;

 private:
  Pose first_pose_;
  std::vector<Keyframe> keys_;
  bool turns_ = false;
};

/// The turn from one set of angles to another, summed over the axes.
Angle turn_between(const Euler& from, const Euler& to);

}  // namespace projsim
