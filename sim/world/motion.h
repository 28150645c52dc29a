// Where a body is at any time: its own track, and the offset that pushes add to that.
#pragma once

#include <projsim/math/clock.h>
#include <projsim/math/rotation.h>
#include <projsim/scenario.h>
#include <projsim/validation.h>

#include <span>
#include <vector>

#include "sim/collision/bounds.h"

namespace projsim {

/// An upper bound on π/180.
inline constexpr Unit kMostRadiansPerDegree{Unit::one().raw / 57};

/// A body's position and angles as a pure function of time, so poses are not part of the state.
class Track {
 public:
  struct Place {
    Vec3 position;
    Euler angles;

    friend bool operator==(const Place&, const Place&) = default;
  };

  /// `seed` decides how a body strafes.
  Track(const Body& body, std::uint64_t seed);
  /// `keys` must be in rising order of time, and must not be empty. If `period` is not zero, the
  /// last that many seconds of them repeat for ever, and must end in the place where they start.
  explicit Track(std::vector<Keyframe> keys, Fixed period = {});
  /// Returns the body's own motion, with its times counted from `start`.
  static Track starting_at(Fixed start, const Body& body, std::uint64_t seed = 0);

  bool moves() const { return !keys_.empty(); }
  bool turns() const { return turns_; }

  /// The pose before the track starts to move. Its rotation holds for all time, and is left out if
  /// the track `turns`.
  const Pose& first_pose() const { return first_pose_; }

  Place place_at(const Seconds& when) const;
  Pose pose_of(const Place& place) const;
  Pose pose_at(const Seconds& time) const;

  /// Calls `visit` for each keyframe strictly within `interval`, with the repeats of a loop. Motion
  /// between keyframes is linear.
  void for_each_key(const Interval& interval, const auto& visit) const {
    for (Fixed shift = loops_before(interval.start);; shift = shift + period_) {
      for (const Keyframe& key : keys_within(interval, shift)) {
        visit(Keyframe{key.time + shift, key.position, key.rotation});
      }
      if (period_ == Fixed{} || to_seconds(keys_.back().time + shift) >= interval.end) {
        return;
      }
    }
  }
  bool has_key_within(const Interval& interval) const {
    bool has_one = false;
    for_each_key(interval, [&](const Keyframe& /*key*/) { has_one = true; });
    return has_one;
  }
  const std::vector<Keyframe>& keys() const { return keys_; }
  Fixed period() const { return period_; }
  /// Returns the seconds that the whole repeats of the loop have taken by `time`.
  Fixed loops_before(const Seconds& time) const {
    if (period_ == Fixed{} || time < to_seconds(keys_.back().time)) {
      return {};
    }
    return {((to_fixed(time) - keys_.back().time).raw / period_.raw + 1) * period_.raw};
  }

  /// Returns the bounds of the positions that the track takes in `interval`.
  Bounds bounds(const Interval& interval) const;
  /// At a keyframe, the velocity is the one that follows it.
  Vec3 velocity_at(const Seconds& time) const;
  /// Returns a bound on how far a point within `radius` of the body's position moves in `interval`.
  Fixed most_travel(const Interval& interval, Fixed radius) const;

 private:
  std::vector<Keyframe>::const_iterator first_key_after(const Seconds& time) const;
  /// Returns the keyframes that are strictly within `interval` once they are `shift` later. After a
  /// shift, only those that repeat count.
  std::span<const Keyframe> keys_within(const Interval& interval, Fixed shift) const;

  Pose first_pose_;
  Euler first_angles_;
  std::vector<Keyframe> keys_;
  Fixed period_;
  bool turns_ = false;
};

/// Returns `track` from `now` on, as `move` changes it. The body arrives at `arrival`, and turns
/// the short way round. A move with a position or a velocity ends a loop.
Track redirected(const Track& track, const MoveCommand& move, Fixed now, Fixed arrival);

/// How far pushes have moved an actor from its own track. A slide goes straight and slows evenly.
/// When a solid or gravity takes the actor off that line, `divert` says where the step ends.
struct Knockback {
  /// The motion from one push or diversion until the next.
  struct Slide {
    Fixed start;  ///< Seconds.
    Vec3 offset;
    Vec3 velocity;

    /// Returns the same slide, restarted at `time`, which must not be before `start`.
    Slide restarted_at(Fixed time, Fixed friction) const;
  };

  /// The slides in order of time. Earlier ones are kept for as long as a shot may rewind.
  std::vector<Slide> slides{};

  Vec3 offset_at(const Seconds& time, Fixed friction) const;
  Bounds bounds(const Interval& interval, Fixed friction) const;

  // The times given to the functions below must not be before the last push.
  Vec3 velocity_at(const Seconds& time, Fixed friction) const;
  /// Adds a push at `now`, and drops the slides that ended more than `look_back` seconds ago.
  void add(const Vec3& velocity, Fixed now, Fixed friction, Fixed look_back);
  /// Makes the actor move evenly from where it is at `start` to `end`.
  void divert(Fixed start, const Slide& end, Fixed friction, Fixed look_back);
};

/// A track that replaces an actor's own, from `start` until the next replacement.
struct TrackOverride {
  Fixed start;
  Track track;
};

/// How a body moves from one spawn until the next, which the comments call a life.
struct BodyMotion {
  const Track& own_track;
  const std::vector<TrackOverride>& track_overrides;
  const Knockback& knockback;
  Fixed friction;

  /// Returns the replacements that start after `time`.
  std::span<const TrackOverride> overrides_after(const Seconds& time) const;
  const Track& track_at(const Seconds& time) const;
  /// Whether a track that starts during `interval` does so from another place than the last left.
  bool jumps_within(const Interval& interval) const;
  Vec3 offset_at(const Seconds& time) const { return knockback.offset_at(time, friction); }
  /// Returns bounds on the body's position during `interval`.
  Bounds bounds(const Interval& interval) const;
};

}  // namespace projsim
