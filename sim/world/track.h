#pragma once

#include <projsim/math/clock.h>
#include <projsim/math/rotation.h>
#include <projsim/scenario.h>
#include <projsim/validation.h>

#include <span>
#include <vector>

namespace projsim {

inline constexpr Unit kMostRadiansPerDegree{Unit::one().raw / 57};

/// A body's place at any time. It is a pure function, so poses are not part of the state.
class Track {
 public:
  struct Place {
    Vec3 position;
    Euler angles;
  };

  explicit Track(const Body& body);
  /// `keys` are in rising order of time, and there is at least one.
  explicit Track(std::vector<Keyframe> keys);
  /// The body's own motion, counted from `start`.
  static Track starting_at(Fixed start, const Body& body);

  bool moves() const { return !keys_.empty(); }
  bool turns() const { return turns_; }

  /// The pose before it starts to move. Without `turns` the rotation holds for all time.
  const Pose& first_pose() const { return first_pose_; }

  Place place_at(const Seconds& time) const;
  Pose pose_of(const Place& place) const;
  Pose pose_at(const Seconds& time) const;

  /// The keyframes strictly within `interval`. Between them, motion is linear.
  std::span<const Keyframe> keys_within(const Interval& interval) const;
  const std::vector<Keyframe>& keys() const { return keys_; }

  /// From `time` on.
  Vec3 velocity_at(const Seconds& time) const;
  /// No point within `lever` of its position goes farther than this in `interval`.
  Fixed most_travel(const Interval& interval, Fixed lever) const;

 private:
  Pose first_pose_;
  Euler first_angles_;
  std::vector<Keyframe> keys_;
  bool turns_ = false;
};

/// `track` from `now` on, as `move` changes it. That arrives at `arrival`, and turns the short way.
Track redirected(const Track& track, const MoveCommand& move, Fixed now, Fixed arrival);

}  // namespace projsim
