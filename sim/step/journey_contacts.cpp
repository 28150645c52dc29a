// What a contact does to a projectile. It is at the contact when each of these starts.
#include "sim/projectiles/penetration.h"
#include "sim/projectiles/rebound.h"
#include "sim/projectiles/traits.h"
#include "sim/step/journey.h"

namespace projsim {

Meeting Journey::meeting_of(const Contact& contact, Meeting::Kind kind) const {
  const Direction normal = normal_of(contact.touch, flight_.velocity, scenario_.up);
  const Body& body = scenario_[contact.body];
  const auto rolls_a_miss = [&] {
    return type_.strike.miss_chance != Unit{} && context_.dice(shot_, "miss")
                                                     .about(body.name)
                                                     .about(context_.now)
                                                     .chance(type_.strike.miss_chance);
  };
  // An actor that has been spawned anew takes no harm from a shot at its earlier life.
  const bool missed =
      body.actor &&
      (context_.world.is_past_life(contact.body, sight({now_, now_})) || rolls_a_miss());
  return {kind,   contact.body,      contact.part, {flight_.position, flight_.velocity},
          normal, flight_.travelled, missed,       contact.touch.block};
}

Journey::Next Journey::meet(const Stride& stride, const Contact& contact) {
  if (const Next rest = try_skim(stride, contact)) {
    return rest;
  }
  const Body& body = scenario_[contact.body];
  const Impact& impact = impact_on(body, type_);
  const Unit share = contact.touch.time;
  const bool is_on_surface = contact.touch.kind != Touch::Kind::kInside;
  const bool is_new = !has(course_.struck, contact.body);
  Meeting meeting = meeting_of(contact, Meeting::Kind::kPlain);
  meeting.pace = pace_of(stride);

  if (!body.actor && !body.volume) {
    if (auto next = is_on_surface ? try_ricochet(stride, meeting, share) : std::nullopt) {
      return *next;
    }
    if (auto next = try_penetration(stride, meeting, contact)) {
      return *next;
    }
  }
  if (std::holds_alternative<impacts::Pulse>(impact.kind) && !(body.actor && type_.pierce)) {
    note(meeting);
    has_pulsed_ = true;
    return stride.after(share);
  }
  const auto* rule = is_on_surface && !is_hitscan() && !body.volume
                         ? std::get_if<impacts::Bounce>(&impact.kind)
                         : nullptr;
  if (body.actor ? is_new : rule == nullptr) {
    note(meeting);
  }
  if (body.actor && is_new) {
    course_.struck.push_back(contact.body);
    if (type_.pierce && !meeting.missed) {
      // The same stride again, since a new start could be rounded past a surface just here.
      flight_.travelled = at_stride_start_.travelled;
      course_.crossing = at_stride_start_.crossing;
      return stride;
    }
  }
  if (rule != nullptr) {
    return bounce(stride, meeting, share, *rule);
  }
  if (const auto* drop = std::get_if<impacts::Drop>(&impact.kind);
      drop != nullptr && body.actor && !is_hitscan()) {
    start_to_drop(*drop);
    return leave(stride, meeting, share, flight_.velocity);
  }
  settle(meeting, impact);
  return std::nullopt;
}

/// Each step's rounding may work a shot that slides along a slope a little deeper into it. That is
/// no contact: the shot is put back on the surface, and the result is the rest of its stride.
Journey::Next Journey::try_skim(const Stride& stride, const Contact& contact) {
  if (is_placed(arrival_) || arrival_ == Arrival::kRebounded || is_hitscan() ||
      free_roll() != nullptr || stride.travel() == Vec3{}) {
    return std::nullopt;
  }
  std::optional<Contact> surface = contact;
  for (const Axis axis : {Axis::kY, Axis::kZ, Axis::kX}) {
    for (const Fixed side : {kSlack, -kSlack}) {
      if (!surface || surface->touch.kind != Touch::Kind::kSurface) {
        Vec3 outside = flight_.position;
        outside[axis] = outside[axis] + side;
        surface = cast({{outside, {}}, {flight_.position, {}}, {now_, now_}}, type_.radius,
                       [&](BodyId body) { return body == contact.body; });
      }
    }
  }
  if (!surface || surface->touch.kind != Touch::Kind::kSurface) {
    return std::nullopt;
  }
  const Direction& normal = surface->touch.normal;
  const Fixed closing = -dot(stride.travel(), normal);
  const Vec3 carried = context_.world.carried(contact.body, flight_.position,
                                              sight(stride.when).of(scenario_[contact.body])) -
                       flight_.position;
  if (!runs_along(stride.travel(), normal) || abs(dot(carried, normal)) > kWaver ||
      closing < -kSkin || closing * contact.touch.time > kSkin) {
    return std::nullopt;
  }
  const Vec3 lift = normal * (kSkin + std::max(closing, Fixed{}));
  Stride rest = stride.after(contact.touch.time);
  flight_.position = rest.from.position = rest.from.position + lift;
  rest.to.position = rest.to.position + lift;
  course_.off_parabola = true;
  return rest;
}

std::optional<Fixed> Journey::pace_of(const Stride& stride) const {
  const auto* flying = std::get_if<Flying>(&type_.movement);
  if (flying == nullptr || flying->step_order.empty() || type_.strike.damage_per_speed == Fixed{} ||
      stride.when.start != step_.start || stride.when.end != step_.end) {
    return std::nullopt;
  }
  return times(length(stride.travel()), scenario_.tick_rate);
}

std::optional<Journey::Next> Journey::try_ricochet(const Stride& stride, const Meeting& meeting,
                                                   Unit share) {
  if (!type_.ricochet) {
    return std::nullopt;
  }
  const Body& body = scenario_[meeting.body];
  const Vec3 carry = surface_velocity(meeting);
  const Vec3 relative = meeting.at.velocity - carry;
  if (!ricochets(*type_.ricochet, relative, meeting.normal,
                 hardness_of(body, meeting.block, type_, scenario_))) {
    return std::nullopt;
  }
  const Fixed loss = is_hitscan() ? Fixed{} : type_.ricochet->speed_loss;
  if (course_.has_ricocheted && only_presses(meeting)) {
    return slide(stride, meeting, share, {.sliding_friction = loss == Fixed{} ? Fixed{} : kOne});
  }
  course_.has_ricocheted = true;
  const Vec3 velocity = carry + slowed(reflected(relative, meeting.normal), loss);
  note(events::Ricochet{body.name, meeting.at.position, meeting.normal * kOne, velocity});
  note(meeting.as(Meeting::Kind::kOther));
  return leave(stride, meeting, share, velocity);
}

std::optional<Journey::Next> Journey::try_penetration(const Stride& stride, const Meeting& meeting,
                                                      const Contact& contact) {
  const Body& body = scenario_[meeting.body];
  const std::optional<Direction> travel =
      type_.penetration ? normalize(stride.travel()) : std::nullopt;
  if (!travel || course_.phase != Course::Phase::kFree ||
      !hardness_of(body, meeting.block, type_, scenario_)) {
    return std::nullopt;
  }
  const std::optional<Crossing> crossing = measure_crossing(
      type_, contact, meeting.at.position, *travel, length(meeting.at.position - flight_.origin),
      context_.world, sight({now_, now_}), [&](BodyId other) { return collides_with(other); });
  // A wall of exactly its power is crossed, however its thickness was rounded.
  const Fixed power = type_.penetration->power - course_.power_spent;
  if (!crossing || crossing->cost > power + limits::kSmallestSize ||
      type_.penetration->power == Fixed{}) {
    return std::nullopt;
  }
  const Fixed cost = std::min(crossing->cost, power);
  course_.power_spent = course_.power_spent + cost;
  note(events::Penetrate{body.name, meeting.at.position,
                         meeting.at.position + *travel * crossing->distance, power - cost});
  note(meeting.as(Meeting::Kind::kOther));
  for (const BodyId solid : crossing->bodies) {
    if (!has(course_.within, solid)) {
      course_.within.push_back(solid);
    }
  }
  // It is let go just past the way out, so that it does not meet that face.
  course_.crossing =
      std::max(course_.crossing, crossing->distance + crossing->tail + Fixed{8 * kSkin.raw});

  // If the way out is not in this stride, it keeps straight on until it gets there.
  Stride rest = stride.after(contact.touch.time);
  if (course_.crossing >= length(rest.travel()) && !is_hitscan()) {
    flight_.velocity = *travel * length(flight_.velocity);
    rest.from.velocity = rest.to.velocity = flight_.velocity;
    course_.off_parabola = true;
  }
  return rest;
}

}  // namespace projsim
