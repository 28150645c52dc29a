// How a projectile comes to rest on a body, rides with it, and is knocked loose.
#include "sim/projectiles/rebound.h"
#include "sim/step/journey.h"

namespace projsim {

void Journey::come_to_rest(const Meeting& meeting) {
  Meeting resting = meeting;
  resting.at.position = flight_.position;
  const Vec3 clear = on_this_side(resting, flight_.position + meeting.normal * Fixed{1 << 16});
  const Seconds seen = sight({now_, now_}).of(scenario_[meeting.body]).end;
  course_.anchor = meeting.body;
  course_.is_resting = true;
  course_.creeps = 0;
  course_.support = {};
  course_.way_out =
      context_.world.pose_of(meeting.body, seen).rotation.undo(clear - flight_.position);
  hold();
  note(events::Rest{flight_.position});
  if (context_.world.moves(meeting.body)) {
    course_.is_riding = true;
    attach_to(meeting.body);
    const Pose before = context_.world.pose_of(meeting.body, step_.start);
    flight_.velocity = velocity_for(flight_.position - before.to_parent(course_.hold));
  }
}

void Journey::attach_to(BodyId body) {
  const Pose pose = context_.world.pose_of(body, sight({now_, now_}).of(scenario_[body]).end);
  course_.anchor = body;
  course_.hold = pose.to_local(flight_.position);
  course_.base_forward = pose.rotation.undo(course_.forward);
  course_.base_up = pose.rotation.undo(course_.up);
  course_.rewind = {};  // It rides with the body as that is now.
  if (context_.world.moves(body)) {
    move_with_anchor();
  }
}

void Journey::move_with_anchor() {
  const Pose pose = context_.world.pose_of(*course_.anchor, step_.end);
  flight_.position = pose.to_parent(course_.hold);
  course_.forward = pose.rotation.apply(course_.base_forward);
  course_.up = pose.rotation.apply(course_.base_up);
}

Vec3 Journey::velocity_for(const Vec3& move) const {
  const Vec3 velocity = each(move, [&](Fixed part) { return times(part, scenario_.tick_rate); });
  return is_too_fast(velocity) ? Vec3{} : velocity;  // What carries it has been teleported.
}

/// A projectile with frozen poses could never settle on a lift that jumps from pose to pose. So one
/// that bounces, or has ricocheted, meets solids as they move while it rides, when it comes down on
/// a moving one after its first bounce, and when one would jump onto it.
bool Journey::needs_moving_solids() {
  const bool is_held = course_.phase == Course::Phase::kHeld;
  if ((bounce_rule() == nullptr && !course_.has_ricocheted) || is_hitscan() ||
      !context_.world.has_movers() || (is_held && !course_.is_resting)) {
    return false;
  }
  if (course_.is_riding) {
    return true;
  }
  const Kinematics here{flight_.position, flight_.velocity};
  const Stride ahead = !is_held && flown() == Arrival::kRebounded ? plan(here, step_.start)
                                                                  : Stride{here, here, step_};
  const std::optional<Contact> met = cast(ahead, type_.radius, [&](BodyId body) {
    return context_.shortcuts.is_solid(body) && context_.world.moves(body) && collides_with(body);
  });
  return met &&
         (met->touch.kind == Touch::Kind::kInside || dot(met->touch.normal, scenario_.up) > kHalf);
}

void Journey::wake_if_disturbed() {
  if (!course_.is_resting) {
    return;
  }
  const World& world = context_.world;
  const BodyId support = *course_.anchor;
  const bool rides = course_.is_riding;
  const Vec3 carried =
      rides ? world.pose_of(support, step_.end).to_parent(course_.hold) : flight_.position;
  const auto is_obstacle = [&](BodyId body) {
    return (rides ? body != support : world.moves(body)) && collides_with(body);
  };
  if ((rides ? keeps_its_grip(carried) : !world.moves(support)) &&
      !cast({{flight_.position, {}}, {carried, {}}, step_}, type_.radius, is_obstacle)) {
    return;
  }
  if (rides) {
    course_.come_loose();
  }
  course_.phase = Course::Phase::kLoose;
  course_.is_resting = false;
  is_disturbed_ = true;
  course_.anchor.reset();
  course_.way_out = {};
}

/// Whether friction can take a resting projectile to `carried` in this step. It cannot if its
/// support stops short, drops away or tilts too far.
bool Journey::keeps_its_grip(const Vec3& carried) {
  const World& world = context_.world;
  const Vec3 needed = each(carried - flight_.position,
                           [&](Fixed part) { return times(part, scenario_.tick_rate); });
  const Fixed rounding = times(kWaver + kWaver, scenario_.tick_rate) + kSkin;
  const Rotation before = world.pose_of(*course_.anchor, step_.start).rotation;
  const Vec3 out = world.pose_of(*course_.anchor, step_.end).rotation.apply(course_.way_out);
  if (largest_part(needed - flight_.velocity) <= rounding && out == before.apply(course_.way_out)) {
    return true;
  }
  course_.phase = Course::Phase::kLoose;
  const Vec3 free = plan({flight_.position, flight_.velocity}, step_.start).to.velocity;
  course_.phase = Course::Phase::kHeld;
  const impacts::Bounce* rule = bounce_rule();
  const Fixed friction = rule != nullptr ? rule->sliding_friction : kOne;
  return largest_part(slid(free - needed, normalize(out).value_or(scenario_.up), friction)) <=
         rounding;
}

void Journey::ride() {
  const Kinematics from{flight_.position, flight_.velocity};
  if (course_.anchor && context_.world.moves(*course_.anchor)) {
    move_with_anchor();
    flight_.velocity = velocity_for(flight_.position - from.position);
  }
  const Stride stride{from, {flight_.position, flight_.velocity}, step_};
  if (const std::optional<Contact> near = near_miss(stride)) {
    move_to(stride, near->touch.time);
    end(EndReason::kProximity);
  } else if (!in_range(flight_.position)) {
    move_to(stride, leaves_range(stride).value_or(Unit::one()));
    end(EndReason::kBounds);
  }
}

}  // namespace projsim
