// How a projectile comes to rest on a body, rides with it, and is knocked loose.
#include "sim/flight/rebound.h"
#include "sim/flight/stepper.h"

namespace projsim {

void ProjectileStepper::come_to_rest(const ContactRecord& record) {
  ContactRecord resting = record;
  resting.at.position = flight_.position;
  const Vec3 clear = on_this_side(resting, flight_.position + record.normal * Fixed{1 << 16});
  const Seconds seen = query_time({now_, now_}).of(scenario_[record.body]).end;
  extended_.anchor = record.body;
  extended_.is_resting = true;
  extended_.creeps = 0;
  extended_.support = {};
  extended_.way_out =
      context_.world.pose_of(record.body, seen).rotation.undo(clear - flight_.position);
  hold();
  note(events::Rest{flight_.position});
  if (context_.world.moves(record.body)) {
    extended_.is_riding = true;
    attach_to(record.body);
    const Pose before = context_.world.pose_of(record.body, step_.start);
    flight_.velocity = velocity_for(flight_.position - before.to_parent(extended_.hold));
  }
}

void ProjectileStepper::attach_to(BodyId body) {
  const Pose pose = context_.world.pose_of(body, query_time({now_, now_}).of(scenario_[body]).end);
  extended_.anchor = body;
  extended_.hold = pose.to_local(flight_.position);
  extended_.base_forward = pose.rotation.undo(extended_.forward);
  extended_.base_up = pose.rotation.undo(extended_.up);
  extended_.rewind = {};  // It rides with the body as that is now.
  if (context_.world.moves(body)) {
    move_with_anchor();
  }
}

void ProjectileStepper::move_with_anchor() {
  const Pose pose = context_.world.pose_of(*extended_.anchor, step_.end);
  flight_.position = pose.to_parent(extended_.hold);
  extended_.forward = pose.rotation.apply(extended_.base_forward);
  extended_.up = pose.rotation.apply(extended_.base_up);
}

Vec3 ProjectileStepper::velocity_for(const Vec3& move) const {
  const Vec3 velocity = each(move, [&](Fixed part) { return times(part, scenario_.tick_rate); });
  return is_too_fast(velocity) ? Vec3{} : velocity;  // What carries it has been teleported.
}

/// A projectile with frozen poses could never settle on a lift that jumps from pose to pose. So one
/// that bounces, or has ricocheted, meets solids as they move while it rides, when it comes down on
/// a moving one after its first bounce, and when one would jump onto it.
bool ProjectileStepper::needs_moving_solids() {
  const bool is_held = extended_.phase == ExtendedState::Phase::kHeld;
  if ((bounce_rule() == nullptr && !extended_.has_ricocheted) || is_hitscan() ||
      !context_.world.has_movers() || (is_held && !extended_.is_resting)) {
    return false;
  }
  if (extended_.is_riding) {
    return true;
  }
  const Kinematics here{flight_.position, flight_.velocity};
  const Segment ahead = !is_held && flown() == Arrival::kRebounded ? plan(here, step_.start)
                                                                   : Segment{here, here, step_};
  const std::optional<Contact> met = cast(ahead, type_.radius, [&](BodyId body) {
    return context_.fast_paths.is_solid(body) && context_.world.moves(body) && collides_with(body);
  });
  return met && (met->touch.kind == ShapeHit::Kind::kInside ||
                 dot(met->touch.normal, scenario_.up) > kHalf);
}

void ProjectileStepper::wake_if_disturbed() {
  if (!extended_.is_resting) {
    return;
  }
  const World& world = context_.world;
  const BodyId support = *extended_.anchor;
  const bool rides = extended_.is_riding;
  const Vec3 carried =
      rides ? world.pose_of(support, step_.end).to_parent(extended_.hold) : flight_.position;
  const auto is_obstacle = [&](BodyId body) {
    return (rides ? body != support : world.moves(body)) && collides_with(body);
  };
  if ((rides ? keeps_its_grip(carried) : !world.moves(support)) &&
      !cast({{flight_.position, {}}, {carried, {}}, step_}, type_.radius, is_obstacle)) {
    return;
  }
  if (rides) {
    extended_.come_loose();
  }
  extended_.phase = ExtendedState::Phase::kLoose;
  extended_.is_resting = false;
  is_disturbed_ = true;
  extended_.anchor.reset();
  extended_.way_out = {};
}

/// Whether friction can take a resting projectile to `carried` in this step. It cannot if its
/// support stops short, drops away or tilts too far.
bool ProjectileStepper::keeps_its_grip(const Vec3& carried) {
  const World& world = context_.world;
  const Vec3 needed = each(carried - flight_.position,
                           [&](Fixed part) { return times(part, scenario_.tick_rate); });
  const Fixed rounding = times(kWaver + kWaver, scenario_.tick_rate) + kSkin;
  const Rotation before = world.pose_of(*extended_.anchor, step_.start).rotation;
  const Vec3 out = world.pose_of(*extended_.anchor, step_.end).rotation.apply(extended_.way_out);
  if (largest_part(needed - flight_.velocity) <= rounding &&
      out == before.apply(extended_.way_out)) {
    return true;
  }
  extended_.phase = ExtendedState::Phase::kLoose;
  const Vec3 free = plan({flight_.position, flight_.velocity}, step_.start).to.velocity;
  extended_.phase = ExtendedState::Phase::kHeld;
  const impacts::Bounce* rule = bounce_rule();
  const Fixed friction = rule != nullptr ? rule->sliding_friction : kOne;
  return largest_part(slid(free - needed, normalize(out).value_or(scenario_.up), friction)) <=
         rounding;
}

void ProjectileStepper::ride() {
  const Kinematics from{flight_.position, flight_.velocity};
  if (extended_.anchor && context_.world.moves(*extended_.anchor)) {
    move_with_anchor();
    flight_.velocity = velocity_for(flight_.position - from.position);
  }
  const Segment segment{from, {flight_.position, flight_.velocity}, step_};
  if (const std::optional<Contact> near = near_miss(segment)) {
    move_to(segment, near->touch.time);
    end(EndReason::kProximity);
  } else if (!in_range(flight_.position)) {
    move_to(segment, leaves_range(segment).value_or(Unit::one()));
    end(EndReason::kBounds);
  }
}

}  // namespace projsim
