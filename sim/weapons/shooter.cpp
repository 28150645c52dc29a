#include "sim/weapons/shooter.h"

#include <projsim/simulation.h>

namespace projsim {

Vec3 aimed_point(const Aim& aim, BodyId body, const World& world, const Seconds& time) {
  const Pose pose = world.pose_of(body, time);
  if (aim.part != 0) {
    for (const Proxy& proxy : world.proxies_of(body)) {
      if (handle_of(proxy.part->name) == aim.part && !proxy.collider.is_unbounded()) {
        return pose.to_parent(world.collider_at(proxy, time).centre());
      }
    }
  }
  return pose.position;
}

PerceivedTarget::PerceivedTarget(const Shooter& shooter, const Aim& aim, BodyId body,
                                 const World& world, const Clock& clock, const Seconds& now)
    : lead_(shooter.lead) {
  const Seconds seen = QueryTime::earlier(now, shooter.reaction_time);
  position_ = aimed_point(aim, body, world, seen);
  delay_ = to_fixed(now) - to_fixed(seen);
  // The velocity is that of the step before, since a body that a game poses has no later one.
  const Fixed step = to_fixed(clock.step());
  const Seconds midway = QueryTime::earlier(seen, step * kHalf);
  const Vec3 pushed =
      world.knockback_at(body, seen) - world.knockback_at(body, QueryTime::earlier(seen, step));
  velocity_ = world.track_at(body, midway).velocity_at(midway) +
              each(pushed, [&](Fixed move) { return quotient(move, step); });
}

Vec3 PerceivedTarget::after(const Seconds& flight) const {
  const Fixed ahead = delay_ + times(lead_, to_fixed(flight));
  return clamp_to_world(position_ +
                        each(velocity_, [&](Fixed speed) { return times(speed, ahead); }));
}

// Each triangular draw has a variance of 1/6, so the sum of six has a variance of 1. This is the
// Irwin-Hall approximation, whose distribution function is within 0.003 of the normal one.
Fixed normal_error(Fixed deviation, RandomStream& random) {
  Fixed sum;
  for (int draw = 0; draw < 6; ++draw) {
    sum = sum + deviation * random.triangular();
  }
  return sum;
}

Frame turned(const Frame& frame, Fixed up, Fixed right) {
  const Frame turn = Frame::facing({-right}, {-up});
  return {frame.apply(turn.forward), frame.apply(turn.up)};
}

}  // namespace projsim
