// What a contact does to a projectile. It is at the contact when each of these starts.
#include "sim/projectiles/penetration.h"
#include "sim/projectiles/rebound.h"
#include "sim/projectiles/traits.h"
#include "sim/step/journey.h"

namespace projsim {

Meeting Journey::meeting_of(const Contact& contact, Meeting::Kind kind) const {
  const Direction normal = normal_of(contact.touch, flight_.velocity, scenario_.up);
  const Body& body = scenario_[contact.body];
  const bool missed = body.actor && type_.strike.miss_chance != Unit{} &&
                      context_.dice(shot_, "miss")
                          .about(body.name)
                          .about(context_.now)
                          .chance(type_.strike.miss_chance);
  return {kind,   contact.body,      contact.part, {flight_.position, flight_.velocity},
          normal, flight_.travelled, missed,       contact.touch.block};
}

Journey::Next Journey::meet(const Stride& stride, const Contact& contact) {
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

std::optional<Fixed> Journey::pace_of(const Stride& stride) const {
  const auto* flying = std::get_if<Flying>(&type_.movement);
  if (flying == nullptr || flying->step_order.empty() || type_.strike.damage_per_speed == Fixed{} ||
      stride.when.start != step_.start || stride.when.end != step_.end) {
    return std::nullopt;
  }
  return times(length(stride.travel()), scenario_.tick_rate);
}

void Journey::settle(const Meeting& meeting, const Impact& impact) {
  if (free_roll() != nullptr) {
    note(RollEnd{flight_.position, false});
  }
  land(&meeting, impact);
  if (is_hitscan() || std::holds_alternative<impacts::Destroy>(impact.kind) ||
      std::holds_alternative<impacts::Disable>(impact.kind)) {
    end(EndReason::kImpact, &meeting);
  } else if (const auto* sticks = std::get_if<impacts::Stick>(&impact.kind)) {
    stick(meeting, *sticks);
  } else {
    course_.way_out = burst(&meeting).clear - flight_.position;
    if (type_.cloud && scenario_[meeting.body].actor) {
      flight_.position = context_.world.pose_of(meeting.body, step_.end).position;
    }
    hold();
  }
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
    return slide(stride, meeting, share, loss == Fixed{} ? Fixed{} : kOne, false);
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

Journey::Next Journey::bounce(const Stride& stride, const Meeting& meeting, Unit share,
                              const impacts::Bounce& rule) {
  if (course_.phase == Course::Phase::kLoose && only_presses(meeting)) {
    return slide(stride, meeting, share, rule.sliding_friction, rule.rolls);
  }
  const Body& body = scenario_[meeting.body];
  const Vec3 carry = surface_velocity(meeting);
  const Vec3 velocity = carry + bounced(rule, meeting.at.velocity - carry, meeting.normal);
  note(events::Bounce{body.name, meeting.at.position, meeting.normal * kOne, velocity});
  if (!body.actor) {
    note(meeting.as(Meeting::Kind::kOther));
  }
  land(&meeting, impact_on(body, type_));
  course_.phase = Course::Phase::kLoose;
  return leave(stride, meeting, share, velocity);
}

/// Whether it comes no faster than it would by falling for two steps, so that a bounce could only
/// jitter.
bool Journey::only_presses(const Meeting& meeting) const {
  constexpr Fixed kCreep{kOne.raw >> 10};
  const Fixed gain = length(free_change_);
  const Fixed closing = -dot(meeting.at.velocity - surface_velocity(meeting), meeting.normal);
  return !is_hitscan() && closing <= kCreep + gain + gain;
}

Journey::Next Journey::slide(const Stride& stride, const Meeting& meeting, Unit share,
                             Fixed friction, bool rolls) {
  Stride rest = stride.after(share);
  const Direction& normal = meeting.normal;
  const Vec3 carry = surface_velocity(meeting);
  const Vec3 carried = context_.world.carried(meeting.body, meeting.at.position,
                                              sight(rest.when).of(scenario_[meeting.body])) -
                       meeting.at.position;
  Vec3 move = rest.travel() - carried;
  Vec3 velocity = rest.to.velocity - carry;
  move = slid(move, normal, friction);
  velocity = slid(velocity, normal, friction);

  // Only as it speeds up. Its spin is not kept, so it must never be given back.
  if (const auto travel = rolls && supports_.empty() ? normalize(velocity) : std::nullopt) {
    constexpr Unit kSpentOnSpin{Unit::one().raw / 7 * 2};
    const Fixed gain = dot(rest.to.velocity - rest.from.velocity, *travel);
    const Fixed lost = std::max(gain, Fixed{}) * kSpentOnSpin;
    velocity = slowed(velocity, lost);
    move = slowed(move, over<1>(lost, narrow<Seconds::kBits>(rest.when.end - rest.when.start)));
  }

  // Between two surfaces it runs along their crease, and among three it is wedged.
  Direction outward = normal;
  const auto is_pressed = [&](const Direction& other) { return dot(move, other) < -kWaver; };
  if (const auto other = std::find_if(supports_.begin(), supports_.end(), is_pressed);
      other != supports_.end()) {
    const Direction crease = normalize(cross(normal, *other)).value_or(Direction{});
    outward = normalize(normal * kHalf + *other * kHalf).value_or(Direction{});
    move = crease * dot(move, crease);
    velocity = crease * dot(velocity, crease);
    if (std::any_of(supports_.begin(), supports_.end(), is_pressed)) {
      move = velocity = {};
    }
  }
  supports_.push_back(normal);

  flight_.position = clear_of(stride, meeting, share);
  course_.off_parabola = was_turned_ = true;
  arrival_ = flown();
  const bool has_stopped = largest_part(move) <= kSkin && largest_part(velocity) <= kSkin &&
                           step_.share_at(now_) < kHalf;
  if ((only_creeps(normal, velocity) || has_stopped) && !is_disturbed_ &&
      !context_.world.moves(meeting.body)) {
    course_.anchor = meeting.body;
    course_.is_resting = true;
    course_.creeps = 0;
    course_.support = {};
    Meeting resting = meeting;
    resting.at.position = flight_.position;
    const Vec3 clear = on_this_side(resting, flight_.position + normal * Fixed{1 << 16});
    course_.way_out =
        context_.world.pose_of(meeting.body, now_).rotation.undo(clear - flight_.position);
    hold();
    note(events::Rest{flight_.position});
    return std::nullopt;
  }
  // A little outward, so that rounding never works it in.
  move = move == Vec3{} ? move : move + outward * Fixed{4};
  return Stride{{flight_.position, carry + slid(rest.from.velocity - carry, normal, {})},
                {flight_.position + carried + move, carry + velocity},
                rest.when};
}

/// In a crease it meets each side in turn, and the steps' own error can keep it going for ever. So,
/// as a physics engine puts a body to sleep, it rests once it has changed sides often enough at
/// less than the speed that it gains in a step.
bool Journey::only_creeps(const Direction& normal, const Vec3& velocity) {
  constexpr std::uint64_t kMostCreeps = 120;
  constexpr Fixed kSameSide{1 << 20};
  const bool is_slow = length(velocity) <= length(free_change_);
  const Vec3 last = std::exchange(course_.support, is_slow ? normal * kOne : Vec3{});
  course_.creeps =
      !is_slow ? 0 : course_.creeps + (largest_part(course_.support - last) > kSameSide ? 1 : 0);
  return course_.creeps > kMostCreeps;
}

Journey::Next Journey::leave(const Stride& stride, const Meeting& meeting, Unit share,
                             const Vec3& velocity) {
  flight_.position = clear_of(stride, meeting, share);
  flight_.velocity = velocity;
  course_.off_parabola = was_turned_ = true;
  course_.crossing = {};
  // One that has not yet moved may be on the other faces of a corner too.
  arrival_ = is_placed(arrival_) && share == Unit{} ? arrival_ : flown();
  if (is_too_fast(velocity)) {
    end(EndReason::kBounds);
    return std::nullopt;
  }
  if (free_roll() != nullptr) {
    course_.heading = normalize(flattened(velocity, scenario_.up)).value_or(Direction{}) * kOne;
    return std::nullopt;
  }
  return plan({flight_.position, velocity}, now_);
}

/// The contact, moved so that rounding cannot have put it behind this surface or another that meets
/// it there. A mesh has no skin, so it would then leak.
Vec3 Journey::clear_of(const Stride& stride, const Meeting& meeting, Unit share) const {
  constexpr Fixed kBack{2 * kSkin.raw};
  const World& world = context_.world;
  const Vec3 come = meeting.at.position - stride.from.position;
  // Where it has hardly moved, lifts off one surface would work it into another. So it is only put
  // back on the surface, if rounding has let it sink.
  if (share == Unit{} || (largest_part(come) <= kBack && !world.moves(meeting.body))) {
    const Vec3& start = stride.from.position;
    if (is_placed(arrival_) && type_.radius == Fixed{}) {
      return start + meeting.normal * (kWaver + kWaver);
    }
    const Stride down{
        {start + meeting.normal * kBack, {}}, {start, {}}, {stride.when.start, stride.when.start}};
    const auto surface =
        cast(down, type_.radius, [&](BodyId body) { return body == meeting.body; });
    const bool has_sunk = surface && surface->touch.kind == Touch::Kind::kSurface &&
                          kBack * (Unit::one() - surface->touch.time) > kWaver;
    return has_sunk ? down.at(surface->touch.time).position : start;
  }
  const Fixed lift = world.turns(meeting.body) ? Fixed{1 << 17} : Fixed{16};
  const bool is_chased = world.moves(meeting.body) && dot(come, meeting.normal) > Fixed{};
  // A ray's lift may itself cross a mesh, in a narrow crease. Then it goes farther back.
  for (Fixed back = kBack;; back = Fixed{back.raw * 64}) {
    const Vec3 place =
        meeting.at.position - (is_chased ? Vec3{} : at_most(come, back)) + meeting.normal * lift;
    const Sweep way{stride.from.position,
                    place,
                    {},
                    is_placed(arrival_) ? Arrival::kPlaced : Arrival::kRebounded};
    const auto is_still = [&](BodyId body) { return !world.moves(body) && collides_with(body); };
    if (type_.radius != Fixed{} || !world.cast(way, sight({now_, now_}), is_still)) {
      return place;
    }
    if (is_chased || back > largest_part(come)) {
      return stride.from.position;
    }
  }
}

Vec3 Journey::surface_velocity(const Meeting& meeting) const {
  const World& world = context_.world;
  if (!world.moves(meeting.body) || is_hitscan() || type_.frozen_poses) {
    return {};
  }
  // Over what is left of the step, unless that is too short to measure by.
  const Interval when =
      step_.share_at(now_) <= kHalf ? Interval{now_, step_.end} : Interval{now_, step_.start};
  const Vec3 move =
      world.carried(meeting.body, meeting.at.position, sight(when).of(scenario_[meeting.body])) -
      meeting.at.position;
  return each(move, [&](Fixed part) {
    return held(divide(shift_up<kSecondsFractionBits>(exact(part)), when.end - when.start));
  });
}

void Journey::land(const Meeting* meeting, const Impact& impact) {
  if (std::exchange(course_.has_landed, true)) {
    return;
  }
  course_.landed_on_actor = meeting != nullptr && scenario_[meeting->body].actor;
  if (impact.life_after != Tick{}) {
    course_.deadline = context_.now + impact.life_after;
    course_.last_reason = EndReason::kImpact;
  }
  if (!type_.spawns.empty()) {
    note(Landing{burst(meeting)});
  }
}

void Journey::stick(const Meeting& meeting, const impacts::Stick& rule) {
  const Vec3 clear = burst(&meeting).clear;
  flight_.position =
      flight_.position + normalize(flight_.velocity).value_or(Direction{}) * rule.depth;
  hold();
  const Pose pose =
      context_.world.pose_of(meeting.body, sight({now_, now_}).of(scenario_[meeting.body]).end);
  course_.anchor = meeting.body;
  course_.hold = pose.to_local(flight_.position);
  course_.way_out = pose.rotation.undo(clear - flight_.position);
  course_.base_forward = pose.rotation.undo(course_.forward);
  course_.base_up = pose.rotation.undo(course_.up);
  if (context_.world.moves(meeting.body)) {
    const Pose at_end = context_.world.pose_of(meeting.body, step_.end);
    flight_.position = at_end.to_parent(course_.hold);
    flight_.velocity = surface_velocity(meeting);
    course_.forward = at_end.rotation.apply(course_.base_forward);
    course_.up = at_end.rotation.apply(course_.base_up);
  }
  course_.rewind = {};  // It rides with the body as that is now.
}

void Journey::perch(const Neighbours::One& host, const Direction& normal,
                    const impacts::Stick& rule) {
  note(events::Attach{host.shot.id, flight_.position});
  if (free_roll() != nullptr) {
    note(RollEnd{flight_.position, false});
  }
  land(nullptr, type_.impact);
  const Vec3 sunk = normalize(flight_.velocity).value_or(-normal) * rule.depth;
  flight_.position = flight_.position + sunk;
  hold();
  course_.host = host.shot.key;
  course_.hold = flight_.position - host.centre;
  course_.way_out = -sunk;
}

void Journey::strike(const Neighbours::One& target) {
  note(events::Intercept{target.shot.id, flight_.position});
  note(Interception{target.shot.key, normalize(flight_.velocity).value_or(scenario_.up)});
  const Impact& impact = type_.actor_impact ? *type_.actor_impact : type_.impact;
  if (const auto* drop = std::get_if<impacts::Drop>(&impact.kind)) {
    start_to_drop(*drop);
    return;
  }
  land(nullptr, impact);
  end(EndReason::kImpact);
}

void Journey::start_to_drop(const impacts::Drop& rule) {
  course_.phase = Course::Phase::kLoose;
  course_.has_dropped = course_.off_parabola = true;
  flight_.velocity = -(flight_.velocity * rule.rebound);
}

void Journey::hold() {
  update_attitude(now_);
  course_.phase = Course::Phase::kHeld;
  course_.off_parabola = true;
  flight_.velocity = {};
  form_cloud();
}

}  // namespace projsim
