#include "sim/world/knockback.h"

#include <projsim/math/algebra.h>

#include <algorithm>

namespace projsim {

Knockback::Slide Knockback::Slide::moved_on(Fixed time, Fixed friction) const {
  const Fixed speed = length(velocity);
  if (speed == Fixed{}) {
    return {time, offset, {}};
  }
  const Fixed stop = std::min(friction > Fixed{} ? quotient(speed, friction) : limits::kSeconds,
                              quotient(Fixed::whole(4'000'000), speed));
  const Fixed seconds = std::min(time - start, stop);
  const Vec3 slower = velocity * share_within(speed - times(friction, seconds), speed);
  return {time, held_in_range(offset + over<1>(velocity + slower, to_seconds(seconds))),
          seconds < stop ? slower : Vec3{}};
}

Vec3 Knockback::offset_at(const Seconds& time, Fixed friction) const {
  const Fixed when = to_fixed(time);
  const auto next = std::partition_point(slides.begin(), slides.end(),
                                         [&](const Slide& slide) { return slide.start <= when; });
  if (next == slides.begin()) {
    return slides.empty() ? Vec3{} : slides.front().offset;
  }
  const Slide& slide = *(next - 1);
  if (next != slides.end() && slide.moved_on(next->start, friction).offset != next->offset) {
    return lerp(slide.offset, next->offset,
                share_within(when - slide.start, next->start - slide.start));
  }
  return slide.moved_on(when, friction).offset;
}

Vec3 Knockback::velocity_at(const Seconds& time, Fixed friction) const {
  return slides.empty() ? Vec3{} : slides.back().moved_on(to_fixed(time), friction).velocity;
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
    slides.push_back(slides.empty() ? Slide{now, {}, {}} : slides.back().moved_on(now, friction));
  }
  slides.back().velocity = at_most(slides.back().velocity + velocity, limits::kSpeed);
  while (slides.size() > 1 && slides[1].start < now - look_back) {
    slides.erase(slides.begin());
  }
}

void Knockback::divert(Fixed start, const Slide& end, Fixed friction, Fixed look_back) {
  add({}, start, friction, look_back);
  slides.push_back(end);
}

}  // namespace projsim
