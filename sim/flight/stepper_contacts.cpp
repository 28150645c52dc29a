// What a contact does to a projectile. It is at the contact when each of these starts.
#include "sim/flight/penetration.h"
#include "sim/flight/rebound.h"
#include "sim/flight/stepper.h"
#include "sim/flight/traits.h"

namespace projsim {

ContactRecord ProjectileStepper::record_of(const Contact& contact, ContactRecord::Kind kind) const {
  const Direction normal = normal_of(contact.touch, flight_.velocity, scenario_.up);
  const Body& body = scenario_[contact.body];
  const auto rolls_a_miss = [&] {
    return type_.strike.miss_chance != Unit{} && context_.random(shot_, "miss")
                                                     .about(body.name)
                                                     .about(context_.now)
                                                     .chance(type_.strike.miss_chance);
  };
  // An actor that has been spawned anew takes no harm from a shot at its earlier life.
  const bool missed =
      body.actor &&
      (context_.world.is_past_life(contact.body, query_time({now_, now_})) || rolls_a_miss());
  return {kind,   contact.body,      contact.part, {flight_.position, flight_.velocity},
          normal, flight_.travelled, missed,       contact.touch.block};
}

ProjectileStepper::Next ProjectileStepper::meet(const Segment& segment, const Contact& contact) {
  if (const Next rest = try_skim(segment, contact)) {
    return rest;
  }
  const Body& body = scenario_[contact.body];
  const Impact& impact = impact_on(body, type_);
  const Unit share = contact.touch.time;
  const bool is_on_surface = contact.touch.kind != ShapeHit::Kind::kInside;
  const bool is_new = !has(extended_.struck, contact.body);
  ContactRecord record = record_of(contact, ContactRecord::Kind::kPlain);
  record.pace = pace_of(segment);

  if (!body.actor && !body.volume) {
    if (auto next = is_on_surface ? try_ricochet(segment, record, share) : std::nullopt) {
      return *next;
    }
    if (auto next = try_penetration(segment, record, contact)) {
      return *next;
    }
  }
  if (std::holds_alternative<impacts::Pulse>(impact.kind) && !(body.actor && type_.pierce)) {
    note(record);
    has_pulsed_ = true;
    return segment.after(share);
  }
  const auto* rule = is_on_surface && !is_hitscan() && !body.volume
                         ? std::get_if<impacts::Bounce>(&impact.kind)
                         : nullptr;
  if (body.actor ? is_new : rule == nullptr) {
    note(record);
  }
  if (body.actor && is_new) {
    extended_.struck.push_back(contact.body);
    if (type_.pierce && !record.missed) {
      // The same stride again, since a new start could be rounded past a surface just here.
      flight_.travelled = at_segment_start_.travelled;
      extended_.crossing = at_segment_start_.crossing;
      return segment;
    }
  }
  if (rule != nullptr) {
    return bounce(segment, record, share, *rule);
  }
  if (const auto* drop = std::get_if<impacts::Drop>(&impact.kind);
      drop != nullptr && body.actor && !is_hitscan()) {
    start_to_drop(*drop);
    return leave(segment, record, share, flight_.velocity);
  }
  settle(record, impact);
  return std::nullopt;
}

/// Each step's rounding may work a shot that slides along a slope a little deeper into it. That is
/// no contact: the shot is put back on the surface, and the result is the rest of its stride.
ProjectileStepper::Next ProjectileStepper::try_skim(const Segment& segment,
                                                    const Contact& contact) {
  if (is_placed(arrival_) || arrival_ == Arrival::kRebounded || is_hitscan() ||
      free_roll() != nullptr || segment.travel() == Vec3{}) {
    return std::nullopt;
  }
  std::optional<Contact> surface = contact;
  for (const Axis axis : {Axis::kY, Axis::kZ, Axis::kX}) {
    for (const Fixed side : {kSlack, -kSlack}) {
      if (!surface || surface->touch.kind != ShapeHit::Kind::kSurface) {
        Vec3 outside = flight_.position;
        outside[axis] = outside[axis] + side;
        surface = cast({{outside, {}}, {flight_.position, {}}, {now_, now_}}, type_.radius,
                       [&](BodyId body) { return body == contact.body; });
      }
    }
  }
  if (!surface || surface->touch.kind != ShapeHit::Kind::kSurface) {
    return std::nullopt;
  }
  const Direction& normal = surface->touch.normal;
  const Fixed closing = -dot(segment.travel(), normal);
  const Vec3 carried =
      context_.world.carried(contact.body, flight_.position,
                             query_time(segment.when).of(scenario_[contact.body])) -
      flight_.position;
  if (!runs_along(segment.travel(), normal) || abs(dot(carried, normal)) > kWaver ||
      closing < -kSkin || closing * contact.touch.time > kSkin) {
    return std::nullopt;
  }
  const Vec3 lift = normal * (kSkin + std::max(closing, Fixed{}));
  Segment rest = segment.after(contact.touch.time);
  flight_.position = rest.from.position = rest.from.position + lift;
  rest.to.position = rest.to.position + lift;
  extended_.off_parabola = true;
  return rest;
}

std::optional<Fixed> ProjectileStepper::pace_of(const Segment& segment) const {
  const auto* flying = std::get_if<Flying>(&type_.movement);
  if (flying == nullptr || flying->step_order.empty() || type_.strike.damage_per_speed == Fixed{} ||
      segment.when.start != step_.start || segment.when.end != step_.end) {
    return std::nullopt;
  }
  return times(length(segment.travel()), scenario_.tick_rate);
}

std::optional<ProjectileStepper::Next> ProjectileStepper::try_ricochet(const Segment& segment,
                                                                       const ContactRecord& record,
                                                                       Unit share) {
  if (!type_.ricochet) {
    return std::nullopt;
  }
  const Body& body = scenario_[record.body];
  const Vec3 carry = surface_velocity(record);
  const Vec3 relative = record.at.velocity - carry;
  if (!ricochets(*type_.ricochet, relative, record.normal,
                 hardness_of(body, record.block, type_, scenario_))) {
    return std::nullopt;
  }
  const Fixed loss = is_hitscan() ? Fixed{} : type_.ricochet->speed_loss;
  if (extended_.has_ricocheted && only_presses(record)) {
    return slide(segment, record, share, {.sliding_friction = loss == Fixed{} ? Fixed{} : kOne});
  }
  extended_.has_ricocheted = true;
  const Vec3 velocity = carry + slowed(reflected(relative, record.normal), loss);
  note(events::Ricochet{body.name, record.at.position, record.normal * kOne, velocity});
  note(record.as(ContactRecord::Kind::kOther));
  return leave(segment, record, share, velocity);
}

std::optional<ProjectileStepper::Next> ProjectileStepper::try_penetration(
    const Segment& segment, const ContactRecord& record, const Contact& contact) {
  const Body& body = scenario_[record.body];
  const std::optional<Direction> travel =
      type_.penetration ? normalize(segment.travel()) : std::nullopt;
  if (!travel || extended_.phase != ExtendedState::Phase::kFree ||
      !hardness_of(body, record.block, type_, scenario_)) {
    return std::nullopt;
  }
  const std::optional<Crossing> crossing = measure_crossing(
      type_, contact, record.at.position, *travel, length(record.at.position - flight_.origin),
      context_.world, query_time({now_, now_}), [&](BodyId other) { return collides_with(other); });
  // A wall of exactly its power is crossed, however its thickness was rounded.
  const Fixed power = type_.penetration->power - extended_.power_spent;
  if (!crossing || crossing->cost > power + limits::kSmallestSize ||
      type_.penetration->power == Fixed{}) {
    return std::nullopt;
  }
  const Fixed cost = std::min(crossing->cost, power);
  extended_.power_spent = extended_.power_spent + cost;
  note(events::Penetrate{body.name, record.at.position,
                         record.at.position + *travel * crossing->distance, power - cost});
  note(record.as(ContactRecord::Kind::kOther));
  for (const BodyId solid : crossing->bodies) {
    if (!has(extended_.within, solid)) {
      extended_.within.push_back(solid);
    }
  }
  // It is let go just past the way out, so that it does not meet that face.
  extended_.crossing =
      std::max(extended_.crossing, crossing->distance + crossing->tail + Fixed{8 * kSkin.raw});

  // If the way out is not in this stride, it keeps straight on until it gets there.
  Segment rest = segment.after(contact.touch.time);
  if (extended_.crossing >= length(rest.travel()) && !is_hitscan()) {
    flight_.velocity = *travel * length(flight_.velocity);
    rest.from.velocity = rest.to.velocity = flight_.velocity;
    extended_.off_parabola = true;
  }
  return rest;
}

}  // namespace projsim
