#include "sim/world/motion.h"

#include <projsim/math/algebra.h>

#include <algorithm>

#include "sim/base/scratch.h"
#include "sim/world/strafing.h"

namespace projsim {
namespace {

/// Returns a constant velocity as two keyframes. The body stops after the first whole second that
/// takes it out of range, so that positions relative to it still fit in a `Coordinate`.
std::vector<Keyframe> constant_velocity(const Keyframe& from, const Vec3& velocity) {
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
  return {
      from,
      {from.time + lasts, from.position + integrate(velocity, to_seconds(lasts)), from.rotation}};
}

/// Returns the same rotation as `to`, with each angle within half a turn of `from`'s.
Euler unwrapped(const Euler& from, const Euler& to) {
  constexpr std::int64_t kTurn = Fixed::whole(360).raw;
  Euler nearest;
  for (const Axis axis : kAxes) {
    const std::int64_t turn = (to[axis].degrees - from[axis].degrees).raw % kTurn;
    const std::int64_t excess = 2 * turn > kTurn ? kTurn : 2 * turn < -kTurn ? -kTurn : 0;
    nearest[axis].degrees = from[axis].degrees + Fixed{turn - excess};
  }
  return nearest;
}

/// Returns the track of `keys`, with `from` as its first keyframe if that is earlier than they are.
Track with_lead_in(const Keyframe& from, std::vector<Keyframe> keys) {
  if (from.time < keys.front().time) {
    keys.insert(keys.begin(), from);
  }
  return Track(std::move(keys));
}

Seconds shifted_back(const Seconds& time, Fixed shift) {
  return narrow<Seconds::kBits>(time - to_seconds(shift));
}

}  // namespace

Track::Track(const Body& body, std::uint64_t seed)
    : first_pose_{body.position, Rotation(body.rotation)}, first_angles_(body.rotation) {
  if (body.has_motion()) {
    *this = starting_at({}, body, seed);
  }
}

Track::Track(std::vector<Keyframe> keys, Fixed period)
    : first_pose_{keys.front().position, {}},
      first_angles_(keys.front().rotation),
      keys_(std::move(keys)),
      period_(period),
      turns_(std::any_of(keys_.begin(), keys_.end(),
                         [&](const Keyframe& key) { return key.rotation != first_angles_; })) {
  if (!turns_) {
    first_pose_.rotation = Rotation(first_angles_);
  }
}

Track Track::starting_at(Fixed start, const Body& body, std::uint64_t seed) {
  if (body.strafe) {
    std::vector<Keyframe> keys = strafing_keyframes(body, start, seed);
    const Fixed period = keys.back().time - start;
    return Track(std::move(keys), period);
  }
  if (body.keyframes.empty()) {
    return Track(constant_velocity({start, body.position, body.rotation}, body.velocity));
  }
  std::vector<Keyframe> keys = body.keyframes;
  for (Keyframe& key : keys) {
    key.time = key.time + start;
  }
  const Fixed period = body.loops ? keys.back().time - keys.front().time : Fixed{};
  return Track(std::move(keys), period);
}

std::vector<Keyframe>::const_iterator Track::first_key_after(const Seconds& time) const {
  return std::partition_point(keys_.begin(), keys_.end(),
                              [&](const Keyframe& key) { return to_seconds(key.time) <= time; });
}

PROJSIM_FLATTEN Track::Place Track::place_at(const Seconds& when) const {
  if (!moves()) {
    return {first_pose_.position, first_angles_};
  }
  const Seconds time = period_ == Fixed{} ? when : shifted_back(when, loops_before(when));
  const auto next = first_key_after(time);
  if (next == keys_.begin() || next == keys_.end()) {
    const Keyframe& held = next == keys_.begin() ? keys_.front() : keys_.back();
    return {held.position, held.rotation};
  }
  const Keyframe& from = *(next - 1);
  if (time == to_seconds(from.time)) {
    return {from.position, from.rotation};
  }
  // The time between keyframes is a `Fixed`, so one division of a word gives `Interval::share_at`.
  constexpr int kShift = Unit::kFractionBits - (kSecondsFractionBits - Fixed::kFractionBits);
  const Unit fraction{to_int64(
      divide(shift_up<kShift>(time - to_seconds(from.time)), exact(next->time - from.time)))};
  return {lerp(from.position, next->position, fraction),
          each(lerp(degrees_of(from.rotation), degrees_of(next->rotation), fraction),
               [](Fixed angle) { return Angle{angle}; })};
}

Pose Track::pose_of(const Place& place) const {
  return {place.position, turns_ ? Rotation(place.angles) : first_pose_.rotation};
}

Pose Track::pose_at(const Seconds& time) const {
  return moves() ? pose_of(place_at(time)) : first_pose_;
}

std::span<const Keyframe> Track::keys_within(const Interval& interval, Fixed shift) const {
  const auto first =
      first_key_after(shift == Fixed{} ? interval.start
                                       : std::max(shifted_back(interval.start, shift),
                                                  to_seconds(keys_.back().time - period_)));
  const auto last = std::partition_point(first, keys_.end(), [&](const Keyframe& key) {
    return to_seconds(key.time + shift) < interval.end;
  });
  return std::span(keys_).subspan(static_cast<std::size_t>(first - keys_.begin()),
                                  static_cast<std::size_t>(last - first));
}

Bounds Track::bounds(const Interval& interval) const {
  // A game's pose is a track of one step, which an interval that looks back holds whole.
  if (keys_.size() == 2 && interval.start <= to_seconds(keys_[0].time) &&
      to_seconds(keys_[1].time) <= interval.end) {
    return bounds_of(std::array{keys_[0].position, keys_[1].position});
  }
  const Vec3 start = place_at(interval.start).position;
  const Vec3 end = interval.end == interval.start ? start : place_at(interval.end).position;
  Bounds all = bounds_of(std::array{start, end});
  for_each_key(interval, [&](const Keyframe& key) { all.add({key.position, key.position}); });
  return all;
}

Vec3 Track::velocity_at(const Seconds& time) const {
  const Fixed when = to_fixed(time) - loops_before(to_seconds(to_fixed(time)));
  const auto next = std::partition_point(keys_.begin(), keys_.end(),
                                         [&](const Keyframe& key) { return key.time <= when; });
  if (next == keys_.begin() || next == keys_.end()) {
    return {};
  }
  const Keyframe& from = *(next - 1);
  return each(next->position - from.position,
              [&](Fixed move) { return quotient(move, next->time - from.time); });
}

Fixed Track::most_travel(const Interval& interval, Fixed radius) const {
  Fixed travel;
  Place last = place_at(interval.start);
  const auto go_to = [&](const Place& next) {
    const Fixed distance =
        length(next.position - last.position) +
        times(radius, turn_between(last.angles, next.angles).degrees * kMostRadiansPerDegree);
    travel = std::min(travel + distance, limits::kCoordinate);
    last = next;
  };
  for_each_key(interval, [&](const Keyframe& key) { go_to({key.position, key.rotation}); });
  go_to(place_at(interval.end));
  return travel;
}

Track redirected(const Track& track, const MoveCommand& move, Fixed now, Fixed arrival) {
  const auto [position, angles] = track.place_at(to_seconds(now));
  const Keyframe here{now, position, angles};
  const Keyframe there{move.position ? arrival : now, move.position.value_or(position), {}};
  const bool has_new_path = move.position || move.velocity;
  const Track path =
      has_new_path ? with_lead_in(here, constant_velocity(there, move.velocity.value_or(Vec3{})))
                   : track;
  const Track turn = move.rotation
                         ? with_lead_in(here, {{arrival, {}, unwrapped(angles, *move.rotation)}})
                     : has_new_path && track.period() != Fixed{} ? Track({here})
                                                                 : track;

  Scratch<Fixed> times;
  times.push_back(now);
  for (const Track* part : {&path, &turn}) {
    for (const Keyframe& key : part->keys()) {
      times.push_back(std::max(key.time, now));
    }
  }
  const Fixed period = path.period();
  if (period != Fixed{}) {
    // The keyframes go on through the first whole repeat that starts after the arrival.
    const Fixed end = path.keys().back().time + path.loops_before(to_seconds(arrival)) + period;
    path.for_each_key({to_seconds(now), to_seconds(end)},
                      [&](const Keyframe& key) { times.push_back(key.time); });
    times.push_back(end);
  }
  std::sort(times.begin(), times.end());
  times.erase(std::unique(times.begin(), times.end()), times.end());
  std::vector<Keyframe> keys;
  keys.reserve(times.size());
  for (const Fixed time : times) {
    keys.push_back(
        {time, path.place_at(to_seconds(time)).position, turn.place_at(to_seconds(time)).angles});
  }
  return Track(std::move(keys), period);
}

Angle turn_between(const Euler& from, const Euler& to) {
  const Vec3 turn = degrees_of(to) - degrees_of(from);
  return {abs(turn.x) + abs(turn.y) + abs(turn.z)};
}

Knockback::Slide Knockback::Slide::restarted_at(Fixed time, Fixed friction) const {
  const Fixed speed = length(velocity);
  if (speed == Fixed{}) {
    return {time, offset, {}};
  }
  constexpr Fixed kLongestSlide = Fixed::whole(4'000'000);  // It keeps the offset from overflowing.
  const Fixed stop = std::min(friction > Fixed{} ? quotient(speed, friction) : limits::kSeconds,
                              quotient(kLongestSlide, speed));
  const Fixed seconds = std::min(time - start, stop);
  const Vec3 slower = velocity * clamped_fraction(speed - times(friction, seconds), speed);
  return {time, clamp_to_world(offset + integrate<1>(velocity + slower, to_seconds(seconds))),
          seconds < stop ? slower : Vec3{}};
}

Vec3 Knockback::offset_at(const Seconds& time, Fixed friction) const {
  if (slides.empty()) {
    return {};
  }
  const Fixed when = to_fixed(time);
  const auto next = std::partition_point(slides.begin(), slides.end(),
                                         [&](const Slide& slide) { return slide.start <= when; });
  if (next == slides.begin()) {
    return slides.front().offset;
  }
  const Slide& slide = *(next - 1);
  // If the slide does not lead to the next one's offset, it was diverted, so interpolate.
  if (next != slides.end() && slide.restarted_at(next->start, friction).offset != next->offset) {
    return lerp(slide.offset, next->offset,
                clamped_fraction(when - slide.start, next->start - slide.start));
  }
  return slide.restarted_at(when, friction).offset;
}

Vec3 Knockback::velocity_at(const Seconds& time, Fixed friction) const {
  return slides.empty() ? Vec3{} : slides.back().restarted_at(to_fixed(time), friction).velocity;
}

Bounds Knockback::bounds(const Interval& interval, Fixed friction) const {
  Bounds all =
      bounds_of(std::array{offset_at(interval.start, friction), offset_at(interval.end, friction)});
  for (const Slide& slide : slides) {
    if (to_seconds(slide.start) > interval.start) {
      all.add({slide.offset, slide.offset});
    }
  }
  return all;
}

void Knockback::add(const Vec3& velocity, Fixed now, Fixed friction, Fixed look_back) {
  if (slides.empty() || slides.back().start != now) {
    slides.push_back(slides.empty() ? Slide{now, {}, {}}
                                    : slides.back().restarted_at(now, friction));
  }
  slides.back().velocity = clamp_length(slides.back().velocity + velocity, limits::kSpeed);
  while (slides.size() > 1 && slides[1].start < now - look_back) {
    slides.erase(slides.begin());
  }
}

void Knockback::divert(Fixed start, const Slide& end, Fixed friction, Fixed look_back) {
  add({}, start, friction, look_back);
  slides.push_back(end);
}

// Most times that are asked for are recent, so the search goes backward.
std::span<const TrackOverride> BodyMotion::overrides_after(const Seconds& time) const {
  const Fixed when = to_fixed(time);
  const auto current = std::find_if(track_overrides.rbegin(), track_overrides.rend(),
                                    [&](const TrackOverride& one) { return one.start <= when; });
  return std::span(track_overrides)
      .last(static_cast<std::size_t>(current - track_overrides.rbegin()));
}

const Track& BodyMotion::track_at(const Seconds& time) const {
  const std::size_t started = track_overrides.size() - overrides_after(time).size();
  return started > 0 ? track_overrides[started - 1].track : own_track;
}

bool BodyMotion::jumps_within(const Interval& interval) const {
  const Track* last = &track_at(interval.start);
  for (const auto& [start, track] : overrides_after(interval.start)) {
    if (start > to_fixed(interval.end)) {
      break;
    }
    if (last->place_at(to_seconds(start)) != track.place_at(to_seconds(start))) {
      return true;
    }
    last = &track;
  }
  return false;
}

Bounds BodyMotion::bounds(const Interval& interval) const {
  Bounds all = track_at(interval.start).bounds(interval);
  for (const TrackOverride& replacement : overrides_after(interval.start)) {
    all.add(replacement.track.bounds(interval));
  }
  const Bounds offsets = knockback.bounds(interval, friction);
  return {all.low + offsets.low, all.high + offsets.high};
}

}  // namespace projsim
