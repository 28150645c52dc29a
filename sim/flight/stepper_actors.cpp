// What passes between a projectile and the actors about it, with no contact.
#include "sim/flight/stepper.h"
#include "sim/world/line_of_sight.h"

namespace projsim {

void ProjectileStepper::check_clear_of_owner() {
  if (type_.filter.hit_owner_later && !extended_.left_owner && owner() && !is_hitscan()) {
    const Kinematics here{flight_.position, {}};
    extended_.left_owner =
        !cast({here, here, {step_.start, step_.start}}, type_.radius + type_.size,
              [&](BodyId body) { return body == owner(); });
  }
}

void ProjectileStepper::check_tether(Fixed tether) {
  if (owner() &&
      length(flight_.position - context_.world.pose_of(*owner(), now_).position) > tether) {
    end(EndReason::kDistance);
  }
}

void ProjectileStepper::form_cloud() {
  if (type_.cloud && extended_.cloud_start == Tick{}) {
    extended_.cloud_start = context_.now;
    note(events::Cloud{flight_.position, type_.cloud->radius});
  }
}

void ProjectileStepper::spread_cloud(const Cloud& cloud) {
  const World& world = context_.world;
  const Tick age = context_.now - extended_.cloud_start;
  const Fixed grown = cloud.radius + times(cloud.growth, to_fixed(context_.clock.seconds(age)));
  const auto radius = [&] { return std::min(grown - extended_.cloud_loss, limits::kCoordinate); };
  const auto is_gone = [&] { return radius() < limits::kSmallestSize; };
  std::erase_if(extended_.respites, [&](const Respite& one) { return one.until <= context_.now; });
  const auto is_due = [&](BodyId body) {
    const std::optional<Actor>& actor = scenario_[body].actor;
    return actor && is_among(cloud.kinds, *actor) &&
           std::none_of(extended_.respites.begin(), extended_.respites.end(),
                        [&](const Respite& one) { return one.actor == body; });
  };
  // A cloud that has stopped on an actor lies at that actor's position, which may be on the floor.
  const auto is_in_sight = [&](BodyId actor) {
    const Vec3 centre = extended_.landed_on_actor ? flight_.position + scenario_.up * Fixed{1 << 16}
                                                  : clear_position();
    return cloud.through_solids || can_see(world, centre, actor, QueryTime::instant(now_));
  };
  if (age >= cloud.delay && !is_gone()) {
    for (const BodyId actor : world.bodies_near(flight_.position, radius() + cloud.height,
                                                QueryTime::instant(now_), is_due)) {
      const Vec3 offset = world.pose_of(actor, now_).position - flight_.position;
      if (length(flattened(offset, scenario_.up)) <= radius() &&
          world.bounds_at(actor, now_)
              .is_level_with(flight_.position, scenario_.up, {}, cloud.height) &&
          is_in_sight(actor)) {
        note(Dose{actor});
        ++doses_;
        extended_.respites.push_back({actor, context_.now + cloud.interval});
        extended_.cloud_loss = extended_.cloud_loss + cloud.shrink_per_use;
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
    return body.actor && (!pickup.only_owner || id == owner()) &&
           (pickup.by.empty() || pickup.by == body.name || has(body.actor->types, pickup.by));
  };
  if (extended_.anchor && scenario_[*extended_.anchor].actor) {
    return;
  }
  std::optional<NearestPoint> taker;
  const QueryTime now = QueryTime::instant(now_);
  for (const NearestPoint& one :
       context_.world.nearest_points(flight_.position, pickup.reach, now, may_take)) {
    if ((!taker || one.distance < taker->distance) &&
        (pickup.through_solids || can_see(context_.world, clear_position(), one.body, now))) {
      taker = one;
    }
  }
  if (taker) {
    note(Collection{taker->body});
    end(EndReason::kPickup);
  }
}

}  // namespace projsim
