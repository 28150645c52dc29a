// The proximity fuse, which senses the actors that are near and in sight.
#include "sim/flight/stepper.h"
#include "sim/world/line_of_sight.h"

namespace projsim {

std::optional<Contact> ProjectileStepper::near_miss(const Segment& segment) const {
  if (!type_.proximity ||
      context_.now - flight_.fired <= type_.proximity->arming - Tick{is_hitscan() ? 1 : 0}) {
    return std::nullopt;
  }
  std::vector<BodyId> tried;
  const auto next_in_range = [&] {
    return cast(segment, type_.proximity->radius, [&](BodyId body) {
      return scenario_[body].actor && !has(tried, body) && may_hit(body);
    });
  };
  std::optional<Contact> first;
  for (auto near = next_in_range(); near; near = next_in_range()) {
    tried.push_back(near->body);
    const std::optional<Unit> seen = first_sighting(segment, near->body, near->touch.time);
    if (seen && (!first || *seen < first->touch.time)) {
      first = near;
      first->touch.time = *seen;
    }
    if (seen == near->touch.time) {
      break;  // Every other actor comes in range later.
    }
  }
  return first;
}

/// The first share of `segment` at which the fuse sees an actor that comes in range at `in_range`.
/// It looks each time that the two have moved a 16th of its radius.
std::optional<Unit> ProjectileStepper::first_sighting(const Segment& segment, BodyId actor,
                                                      Unit in_range) const {
  const Fixed radius = type_.proximity->radius;
  const Vec3 off_surface = clear_position() - flight_.position;
  const auto sees = [&](Unit share) {
    const Seconds time = segment.when.at(share);
    return can_see(context_.world, segment.at(share).position + off_surface, actor,
                   query_time({time, time}));
  };
  const auto is_near = [&](Unit share) {
    return cast(segment.after(share).until({}), radius, [&](BodyId body) { return body == actor; })
        .has_value();
  };
  if (sees(in_range)) {
    return in_range;
  }
  const Fixed travel =
      length(segment.travel()) +
      context_.world.most_travel(actor, query_time(segment.when).of(scenario_[actor]), {});
  Unit pace = share_within(Fixed{radius.raw / 16}, travel);
  // Beside a very large actor the looks grow sparser, so that there are never many.
  constexpr int kLooksAtEachPace = 64;
  Unit hidden = in_range;
  for (int looks = 1; hidden < Unit::one(); ++looks) {
    Unit later = hidden + std::min(pace, Unit::one() - hidden);
    const bool has_left = !is_near(later);
    if (sees(later)) {
      constexpr int kHalvings = 12;
      for (int i = 0; i < kHalvings; ++i) {
        const Unit middle = hidden + (later - hidden) * kHalf;
        (sees(middle) ? later : hidden) = middle;
      }
      return is_near(later) ? std::optional(later) : std::nullopt;
    }
    if (has_left) {
      break;
    }
    hidden = later;
    pace = looks % kLooksAtEachPace == 0 && pace < kHalf ? pace + pace : pace;
  }
  return std::nullopt;
}

}  // namespace projsim
