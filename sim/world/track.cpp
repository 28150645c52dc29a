#include "sim/world/track.h"

#include <projsim/math/algebra.h>

#include <algorithm>
#include <set>

namespace projsim {
namespace {

/// Constant velocity, as two keyframes. The body stops at the first whole second that finds it
/// out of range, which keeps every frame within the budget of a `Coordinate`.
std::vector<Keyframe> drift(const Keyframe& from, const Vec3& velocity) {
  std::int64_t seconds =
      (limits::kSeconds + limits::kSeconds - from.time).raw >> Fixed::kFractionBits;
  for (const Axis axis : kAxes) {
    const Fixed speed = velocity[axis];
    if (speed != Fixed{}) {
      const Fixed ahead = speed > Fixed{} ? from.position[axis] : -from.position[axis];
      seconds = std::min(seconds, (limits::kCoordinate - ahead).raw / abs(speed).raw + 1);
    }
  }
  if (seconds <= 0 || velocity == Vec3{}) {
    return {from};
  }
  const Fixed lasts = Fixed::whole(static_cast<std::int32_t>(seconds));
  return {from,
          {from.time + lasts, from.position + over(velocity, to_seconds(lasts)), from.rotation}};
}

std::vector<Keyframe> keyframes_of(const Body& body) {
  return body.keyframes.empty() && body.velocity != Vec3{}
             ? drift({{}, body.position, body.rotation}, body.velocity)
             : body.keyframes;
}

/// The same pose as `to`, with each angle within half a turn of `from`'s.
Euler nearest_to(const Euler& from, const Euler& to) {
  constexpr std::int64_t kTurn = Fixed::whole(360).raw;
  Euler nearest;
  for (const Axis axis : kAxes) {
    const std::int64_t turn = (to[axis].degrees - from[axis].degrees).raw % kTurn;
    const std::int64_t excess = 2 * turn > kTurn ? kTurn : 2 * turn < -kTurn ? -kTurn : 0;
    nearest[axis].degrees = from[axis].degrees + Fixed{turn - excess};
  }
  return nearest;
}

/// `keys` with `from` before them, unless they start at once.
Track led_in(const Keyframe& from, std::vector<Keyframe> keys) {
  if (from.time < keys.front().time) {
    keys.insert(keys.begin(), from);
  }
  return Track(std::move(keys));
}

}  // namespace

Track::Track(const Body& body) {
  if (std::vector<Keyframe> keys = keyframes_of(body); !keys.empty()) {
    *this = Track(std::move(keys));
  } else {
    first_pose_ = {body.position, Rotation(body.rotation)};
    first_angles_ = body.rotation;
  }
}

Track::Track(std::vector<Keyframe> keys)
    : first_pose_{keys.front().position, Rotation(keys.front().rotation)},
      first_angles_(keys.front().rotation),
      keys_(std::move(keys)),
      turns_(std::any_of(keys_.begin(), keys_.end(),
                         [&](const Keyframe& key) { return key.rotation != first_angles_; })) {}

Track Track::starting_at(Fixed start, const Body& body) {
  if (body.keyframes.empty()) {
    return Track(drift({start, body.position, body.rotation}, body.velocity));
  }
  std::vector<Keyframe> keys = body.keyframes;
  for (Keyframe& key : keys) {
    key.time = key.time + start;
  }
  return Track(std::move(keys));
}

Track::Place Track::place_at(const Seconds& time) const {
  if (!moves()) {
    return {first_pose_.position, first_angles_};
  }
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
          each(lerp(degrees_of(from.rotation), degrees_of(next->rotation), share),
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

Vec3 Track::velocity_at(const Seconds& time) const {
  const auto next = std::partition_point(
      keys_.begin(), keys_.end(), [&](const Keyframe& key) { return key.time <= to_fixed(time); });
  if (next == keys_.begin() || next == keys_.end()) {
    return {};
  }
  const Keyframe& from = *(next - 1);
  return each(next->position - from.position,
              [&](Fixed move) { return quotient(move, next->time - from.time); });
}

Fixed Track::most_travel(const Interval& interval, Fixed lever) const {
  Fixed travel;
  Place last = place_at(interval.start);
  const auto go_to = [&](const Place& next) {
    const Fixed leg =
        length(next.position - last.position) +
        times(lever, turn_between(last.angles, next.angles).degrees * kMostRadiansPerDegree);
    travel = std::min(travel + leg, limits::kCoordinate);
    last = next;
  };
  for (const Keyframe& key : keys_within(interval)) {
    go_to({key.position, key.rotation});
  }
  go_to(place_at(interval.end));
  return travel;
}

Track redirected(const Track& track, const MoveCommand& move, Fixed now, Fixed arrival) {
  const auto [position, angles] = track.place_at(to_seconds(now));
  const Keyframe here{now, position, angles};
  const Keyframe there{move.position ? arrival : now, move.position.value_or(position), {}};
  const Track path = move.position || move.velocity
                         ? led_in(here, drift(there, move.velocity.value_or(Vec3{})))
                         : track;
  const Track turn =
      move.rotation ? led_in(here, {{arrival, {}, nearest_to(angles, *move.rotation)}}) : track;

  std::set<Fixed> times{now};
  for (const Track* part : {&path, &turn}) {
    for (const Keyframe& key : part->keys()) {
      times.insert(std::max(key.time, now));
    }
  }
  std::vector<Keyframe> keys;
  keys.reserve(times.size());
  for (const Fixed time : times) {
    keys.push_back(
        {time, path.place_at(to_seconds(time)).position, turn.place_at(to_seconds(time)).angles});
  }
  return Track(std::move(keys));
}

Angle turn_between(const Euler& from, const Euler& to) {
  const Vec3 turn = degrees_of(to) - degrees_of(from);
  return {abs(turn.x) + abs(turn.y) + abs(turn.z)};
}

}  // namespace projsim
