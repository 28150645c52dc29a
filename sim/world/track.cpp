#include "sim/world/track.h"

#include <algorithm>

namespace projsim {
namespace {

Vec3 degrees(const Euler& angles) {
  return each(angles, [](Angle angle) { return angle.degrees; });
}

/// Constant velocity, as two keyframes. The body stops at the first whole second that finds it
/// out of range, which keeps every frame within the budget of a `Coordinate`.
std::vector<Keyframe> drift(const Body& body) {
  std::int64_t seconds = 2 * (limits::kSeconds.raw >> Fixed::kFractionBits);
  for (const Axis axis : kAxes) {
    const Fixed speed = body.velocity[axis];
    if (speed != Fixed{}) {
      const Fixed ahead = speed > Fixed{} ? body.position[axis] : -body.position[axis];
      seconds = std::min(seconds, (limits::kCoordinate - ahead).raw / abs(speed).raw + 1);
    }
  }
  const Fixed stop = Fixed::whole(static_cast<std::int32_t>(seconds));
  return {{{}, body.position, body.rotation},
          {stop, body.position + over(body.velocity, to_seconds(stop)), body.rotation}};
}

std::vector<Keyframe> keyframes_of(const Body& body) {
  return body.keyframes.empty() && body.velocity != Vec3{} ? drift(body) : body.keyframes;
}

}  // namespace

Track::Track(const Body& body) : keys_(keyframes_of(body)) {
  first_pose_ = moves() ? Pose{keys_.front().position, Rotation(keys_.front().rotation)}
                        : Pose{body.position, Rotation(body.rotation)};
  turns_ = std::any_of(keys_.begin(), keys_.end(),
                       [&](const Keyframe& key) { return key.rotation != keys_.front().rotation; });
}

Track::Place Track::place_at(const Seconds& time) const {
  const auto next = std::partition_point(keys_.begin(), keys_.end(), [&](const Keyframe& key) {
    return to_seconds(key.time) <= time;
  });
  if (next == keys_.begin() || next == keys_.end()) {
    const Keyframe& held = next == keys_.begin() ? keys_.front() : keys_.back();
    return {held.position, held.rotation};
  }
  const Keyframe& from = *(next - 1);
  const Unit share = Interval{to_seconds(from.time), to_seconds(next->time)}.share_at(time);
  return {lerp(from.position, next->position, share),
          each(lerp(degrees(from.rotation), degrees(next->rotation), share),
               [](Fixed angle) { return Angle{angle}; })};
}

Pose Track::pose_of(const Place& place) const {
  return {place.position, turns_ ? Rotation(place.angles) : first_pose_.rotation};
}

Pose Track::pose_at(const Seconds& time) const {
  return moves() ? pose_of(place_at(time)) : first_pose_;
}

std::span<const Keyframe> Track::keys_within(const Interval& interval) const {
  const auto first = std::partition_point(keys_.begin(), keys_.end(), [&](const Keyframe& key) {
    return to_seconds(key.time) <= interval.start;
  });
  const auto last = std::partition_point(
      first, keys_.end(), [&](const Keyframe& key) { return to_seconds(key.time) < interval.end; });
  return std::span<const Keyframe>(keys_).subspan(static_cast<std::size_t>(first - keys_.begin()),
                                                  static_cast<std::size_t>(last - first));
}

Angle turn_between(const Euler& from, const Euler& to) {
  const Vec3 turn = degrees(to) - degrees(from);
  return {abs(turn.x) + abs(turn.y) + abs(turn.z)};
}

}  // namespace projsim
