// Where a shooter takes a target to be, and how far the shooter's hand strays.
#pragma once

#include "sim/base/random_stream.h"
#include "sim/world/world.h"

namespace projsim {

/// Returns the point of a body that `aim` is at: the centre of its `part`, or else its position.
Vec3 aimed_point(const Aim& aim, BodyId body, const World& world, const Seconds& time);

/// A target as a person sees it, who expects it to keep the velocity that it had then.
class PerceivedTarget {
 public:
  /// `now` is the time of the shot, less any rewind.
  PerceivedTarget(const Shooter& shooter, const Aim& aim, BodyId body, const World& world,
                  const Clock& clock, const Seconds& now);

  /// Returns the point to aim at, for a shot that flies for this long.
  Vec3 after(const Seconds& flight) const;

 private:
  Vec3 position_;
  Vec3 velocity_;
  Fixed delay_;  ///< The seconds from the shooter's sight of the target until the shot.
  Fixed lead_;
};

/// Returns a value from a normal distribution with this standard deviation.
Fixed normal_error(Fixed deviation, RandomStream& random);

/// Returns `frame` turned up and to its right by these degrees.
Frame turned(const Frame& frame, Fixed up, Fixed right);

}  // namespace projsim
