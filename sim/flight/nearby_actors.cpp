// The rules that sense actors without a contact: leaving the owner, clouds, pickups and fuses.
#include "sim/flight/stepper.h"

namespace projsim {

void ProjectileStepper::check_clear_of_owner() {
  if (type_.filter.hit_owner_later && !state_.left_owner && owner() && !is_hitscan()) {
    state_.left_owner = !cast(flight_.position, flight_.position, {step_.start, step_.start},
                              type_.radius + type_.size, only_body(*owner()));
  }
}

void ProjectileStepper::update_cloud(const Cloud& cloud) {
  const Tick age = context_.now - state_.cloud_start;
  const auto radius = [&] { return cloud_radius(cloud, age, state_.cloud_loss, context_.clock); };
  const auto is_too_small = [&] { return radius() < cloud.least_radius - limits::kSmallestSize; };
  const auto is_gone = [&] { return radius() < limits::kSmallestSize || is_too_small(); };
  std::erase_if(state_.cloud_cooldowns,
                [&](const CloudCooldown& one) { return one.until <= context_.now; });
  const auto is_due = [&](BodyId body) {
    const std::optional<Actor>& actor = scenario_[body].actor;
    return actor && is_among(cloud.kinds, *actor) &&
           std::none_of(state_.cloud_cooldowns.begin(), state_.cloud_cooldowns.end(),
                        [&](const CloudCooldown& one) { return one.actor == body; });
  };
  // A cloud that has stopped on an actor lies at that actor's position, which may be on the floor.
  const auto is_in_sight = [&](BodyId actor) {
    const Vec3 centre =
        state_.landed_on_actor ? flight_.position + scenario_.up * kClearance : clear_position();
    return cloud.through_solids || can_see(world_, centre, actor, QueryTime::instant(now_));
  };
  if (age >= cloud.delay && age.count % std::max(cloud.period, Tick{1}).count == 0 && !is_gone()) {
    for (const BodyId actor : world_.bodies_near(flight_.position, radius() + cloud.height,
                                                 QueryTime::instant(now_), is_due)) {
      const Vec3 offset = world_.pose_of(actor, now_).position - flight_.position;
      if (!is_too_small() && length(project_on_plane(offset, scenario_.up)) <= radius() &&
          world_.bounds_at(actor, now_)
              .is_level_with(flight_.position, scenario_.up, {}, cloud.height) &&
          is_in_sight(actor)) {
        report(CloudHit{actor});
        ++cloud_hits_;
        state_.cloud_cooldowns.push_back({actor, context_.now + cloud.interval});
        state_.cloud_loss = state_.cloud_loss + cloud.shrink_per_use;
      }
    }
  }
  if (is_gone()) {
    end(EndReason::kLifetime);
  }
}

void ProjectileStepper::offer_pickup(const Pickup& pickup) {
  const auto may_take = [&](BodyId id) {
    const Body& body = scenario_[id];
    return body.actor && (!(pickup.only_owner || state_.is_recalled) || id == owner()) &&
           (pickup.by.empty() || pickup.by == body.name || has(body.actor->types, pickup.by));
  };
  if ((state_.anchor && world_.is_actor(*state_.anchor)) || state_.is_outer ||
      (state_.is_held() && context_.now < state_.stopped_at + pickup.delay)) {
    return;
  }
  std::optional<NearestPoint> taker;
  const QueryTime now = QueryTime::instant(now_);
  for (const NearestPoint& one :
       world_.nearest_points(flight_.position, pickup.reach, now, may_take)) {
    if ((!taker || one.distance < taker->distance) &&
        (pickup.through_solids || can_see(world_, clear_position(), one.body, now))) {
      taker = one;
    }
  }
  if (taker) {
    report(PickedUp{taker->body});
    end(EndReason::kPickup);
  }
}

/// Returns where on `segment` the proximity fuse first has an actor in range and in sight.
std::optional<Contact> ProjectileStepper::proximity_contact(const Segment& segment) const {
  if (!type_.proximity ||
      context_.now - flight_.fired <= type_.proximity->arming - Tick{is_hitscan() ? 1 : 0}) {
    return std::nullopt;
  }
  std::vector<BodyId> tried;
  const auto next_in_range = [&] {
    return cast(segment, type_.proximity->radius, [&](BodyId body) {
      return world_.is_actor(body) && !has(tried, body) && filter().may_hit(body);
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

/// Returns the first fraction of `segment` at which the fuse sees an actor that comes in range at
/// `in_range`. Sight is tested each time that the two have moved a 16th of the fuse's radius.
std::optional<Unit> ProjectileStepper::first_sighting(const Segment& segment, BodyId actor,
                                                      Unit in_range) const {
  const Fixed radius = type_.proximity->radius;
  const Vec3 off_surface = clear_position() - flight_.position;
  const auto sees = [&](Unit fraction) {
    const Seconds time = segment.when.at(fraction);
    return can_see(world_, segment.at(fraction).position + off_surface, actor,
                   query_time({time, time}));
  };
  const auto is_near = [&](Unit fraction) {
    return cast(segment.after(fraction).until({}), radius, only_body(actor)).has_value();
  };
  if (sees(in_range)) {
    return in_range;
  }
  const Fixed travel =
      length(segment.travel()) +
      world_.most_travel(actor, world_.seen_by(query_time(segment.when), actor), {});
  Unit spacing = clamped_fraction(Fixed{radius.raw / 16}, travel);
  // The spacing doubles at intervals, so that passing a very large actor takes few tests.
  constexpr int kLooksPerSpacing = 64;
  Unit hidden = in_range;
  for (int looks = 1; hidden < Unit::one(); ++looks) {
    Unit later = hidden + std::min(spacing, Unit::one() - hidden);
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
    spacing = looks % kLooksPerSpacing == 0 && spacing < kHalf ? spacing + spacing : spacing;
  }
  return std::nullopt;
}

}  // namespace projsim
