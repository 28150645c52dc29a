// The order of a journey, and what comes first in each stride.
#include "sim/flight/stepper.h"

#include <projsim/queries.h>

#include "sim/flight/rolling.h"
#include "sim/flight/traits.h"
#include "sim/world/line_of_sight.h"

namespace projsim {
namespace {

/// More than a sweep strays from a turning body, so a line from here starts clear of the surface.
constexpr Fixed kClearance{1 << 16};

}  // namespace

ProjectileStepper::ProjectileStepper(const StepContext& context,
                                     const HittableProjectiles& hittable, const Shot& shot,
                                     std::optional<std::size_t> slot, Flight& flight,
                                     ExtendedState& extended, std::vector<Outcome>& outcomes)
    : context_(context),
      scenario_(context.scenario),
      hittable_(hittable),
      shot_(shot),
      type_(context.scenario[shot.type]),
      slot_(slot),
      flight_(flight),
      extended_(extended),
      outcomes_(outcomes) {}

bool ProjectileStepper::run(const Interval& step, const Foresight* foresight) {
  foresight_ = foresight;
  step_ = step;
  now_ = step.start;
  // A child starts clear of the surface that its parent met, and must not slip through it.
  const bool is_new = context_.now - flight_.fired <= Tick{1} && shot_.id.lineage[0] == 0;
  arrival_ = is_new ? Arrival::kInFront : flown();

  if (ends_out_of_range()) {
    return true;
  }
  const auto* flying = std::get_if<Flying>(&type_.movement);
  if (type_.frozen_poses && needs_moving_solids()) {
    thaws_solids_ = true;
    foresight_ = nullptr;
  }
  wake_if_disturbed();
  check_clear_of_owner();
  sense_media();
  if (has_ended_) {
    return true;
  }
  if (extended_.phase == ExtendedState::Phase::kHeld) {
    ride();
  } else if (const Rolling* rolling = free_roll()) {
    roll(*rolling);
  } else if (follow(first_segment()) && flying != nullptr && flying->look_ahead != Fixed{}) {
    look_ahead(*flying);
  }
  if (has_ended_) {
    return true;
  }
  now_ = step.end;
  if (ends_out_of_range()) {
    return true;
  }
  if (is_hitscan()) {
    if (contacts_ >= limits::kContactsPerStep) {
      note(events::End{EndReason::kContactLimit, flight_.position});
    }
    end(EndReason::kDistance);
    return true;
  }
  arrive();
  if (!has_ended_ && context_.now >= deadline_of(flight_, &extended_, type_)) {
    is_timer_ = true;
    finish(extended_.deadline != Tick{} ? extended_.last_reason : EndReason::kLifetime);
  }
  return has_ended_;
}

/// A stride stops at the edge. This is for whatever else moves it, such as sinking in or a host.
bool ProjectileStepper::ends_out_of_range() {
  if (!in_range(flight_.position)) {
    end(EndReason::kBounds);
  }
  return has_ended_;
}

void ProjectileStepper::arrive() {
  if (extended_.phase != ExtendedState::Phase::kHeld) {
    update_attitude(now_);
  }
  sense_portals();
  if (extended_.phase == ExtendedState::Phase::kHeld && !has_ended_) {
    if (type_.cloud) {
      spread_cloud(*type_.cloud);
    }
    if (type_.pickup && !has_ended_) {
      offer_pickup(*type_.pickup);
    }
  }
  if (type_.tether && !has_ended_) {
    check_tether(*type_.tether);
  }
}

bool ProjectileStepper::follow(Next segment) {
  const Vec3 planned = segment ? segment->to.position : Vec3{};
  free_change_ = segment ? segment->to.velocity - segment->from.velocity : Vec3{};
  while (segment) {
    if (contacts_ >= limits::kContactsPerStep) {
      note(events::ContactLimit{flight_.position});
      extended_.off_parabola = true;
      return false;
    }
    segment = sweep(*segment);
    contacts_ += segment ? 1 : 0;
  }
  return !has_ended_ && extended_.phase != ExtendedState::Phase::kHeld &&
         flight_.position == planned;
}

ProjectileStepper::Next ProjectileStepper::sweep(const Segment& whole) {
  forget_cleared_solids(whole);
  const std::optional<Unit> edge = leaves_range(whole);
  const Segment segment = edge ? whole.until(*edge) : whole;

  // The way out of a solid is a stride of its own, so that no more of that solid is passed over.
  const Fixed distance =
      counts_distance(type_) || extended_.crossing > Fixed{} ? length(segment.travel()) : Fixed{};
  const bool comes_out = extended_.crossing > Fixed{} && extended_.crossing < distance;
  const Unit reach = comes_out ? share_within(extended_.crossing, distance) : Unit::one();
  const Segment swept = comes_out ? segment.until(reach) : segment;

  auto [kind, contact, other] = first_interruption(swept, distance * reach);
  const Unit share = contact.touch.time;
  const Fixed moved = distance * reach * share;
  hit_in_passing(swept, share);
  move_to(swept, share);
  at_segment_start_ = {flight_.travelled, extended_.crossing};
  flight_.travelled = flight_.travelled + (counts_distance(type_) ? moved : Fixed{});
  extended_.crossing = std::max(extended_.crossing - moved, Fixed{});
  contact.touch.time = share * reach * edge.value_or(Unit::one());

  switch (kind) {
    case Interruption::Kind::kContact:
      return meet(whole, contact);
    case Interruption::Kind::kBoundary:
      return cross_boundary(contact);
    case Interruption::Kind::kPortal:
      cross_portal(whole, contact);
      return std::nullopt;
    case Interruption::Kind::kHost:
      perch(*other, contact.touch.normal, std::get<impacts::Stick>(type_.impact.kind));
      return std::nullopt;
    case Interruption::Kind::kTarget:
      strike(*other);
      return std::nullopt;
    case Interruption::Kind::kNearMiss:
      end(EndReason::kProximity);
      return std::nullopt;
    case Interruption::Kind::kSpent:
      finish(EndReason::kDistance);
      return std::nullopt;
    case Interruption::Kind::kNone:
      break;
  }
  if (comes_out) {
    extended_.crossing = {};
    arrival_ = flown();
    return std::exchange(is_coasting_, false) ? plan({flight_.position, flight_.velocity}, now_)
                                              : whole.after(contact.touch.time);
  }
  if (edge || is_too_fast(segment.to.velocity)) {
    end(EndReason::kBounds);
  } else if (!extended_.media.empty() && whole.when.end < step_.end) {
    return plan({flight_.position, flight_.velocity}, now_);
  }
  return std::nullopt;
}

/// A contact with a body beats anything else at the same instant.
ProjectileStepper::Interruption ProjectileStepper::first_interruption(const Segment& segment,
                                                                      Fixed distance) {
  using Kind = Interruption::Kind;
  Sweep path{segment.from.position, segment.to.position, type_.radius, arrival_};
  const Foresight* seen = std::exchange(foresight_, nullptr);
  const std::optional<Contact> contact =
      seen != nullptr
          ? seen->contact
          : context_.world.cast_from_launch(path, query_time(segment.when),
                                            [&](BodyId body) { return collides_with(body); });
  arrival_ = path.arrival = seen != nullptr ? seen->arrival : path.arrival;
  Interruption first = contact ? Interruption{Kind::kContact, *contact} : Interruption{};
  const auto consider = [&](const Interruption& other) {
    const Unit margin = contact ? path.instant() + Unit{1} : Unit{};
    first = other.contact.touch.time + margin <= first.contact.touch.time ? other : first;
  };
  if (const std::optional<Contact> boundary = next_boundary(segment)) {
    consider({Kind::kBoundary, *boundary});
  }
  if (const std::optional<Contact> portal =
          next_portal(path.from, path.to, PortalTest::kOnTheWay)) {
    consider({Kind::kPortal, *portal});
  }
  const auto consider_among = [&](const ProjectileBroadPhase& broad_phase, Kind kind) {
    const auto counts = [&](const ProjectileBroadPhase::One& one) {
      return kind == Kind::kHost || one.owner != owner();
    };
    if (const auto met = broad_phase.cast(path, step_.share_at(segment.when.start),
                                          step_.share_at(segment.when.end), counts)) {
      consider({kind, {met->touch}, met->one});
    }
  };
  // One that has come loose may still hold others, so it could end up stuck in itself.
  if (sticks_in_projectiles(type_) && !extended_.has_landed) {
    consider_among(hittable_.perches, Kind::kHost);
  }
  if (type_.filter.hit_projectiles && !extended_.has_dropped) {
    consider_among(hittable_.targets, Kind::kTarget);
  }
  if (const std::optional<Contact> near = near_miss(segment)) {
    consider({Kind::kNearMiss, *near});
  }
  if (const std::optional<Unit> spent =
          type_.max_distance ? uses_up(*type_.max_distance - flight_.travelled, distance)
                             : std::nullopt) {
    consider({Kind::kSpent, {ShapeHit::surface(*spent, {})}});
  }
  return first;
}

bool ProjectileStepper::collides_with(BodyId body) const {
  if (const Rolling* rolling = free_roll();
      rolling != nullptr && is_ground(*rolling, scenario_[body])) {
    return false;
  }
  const bool passes = (type_.pierce && has(extended_.struck, body)) ||
                      (extended_.has_dropped && scenario_[body].actor);
  return !has_pulsed_ && !passes && !has(extended_.within, body) && may_hit(body);
}

std::optional<Contact> ProjectileStepper::first_solid(const Vec3& from, const Vec3& way,
                                                      Fixed radius,
                                                      std::optional<BodyId> apart_from) const {
  return cast({{from, {}}, {from + way, {}}, {now_, now_}}, radius, [&](BodyId body) {
    return body != apart_from && context_.fast_paths.is_solid(body) && collides_with(body);
  });
}

void ProjectileStepper::forget_cleared_solids(const Segment& segment) {
  if (extended_.crossing > Fixed{}) {
    return;
  }
  const Segment here{segment.from, segment.from, {segment.when.start, segment.when.start}};
  std::erase_if(extended_.within, [&](BodyId solid) {
    // A little larger, so that it is not met again as it is just left.
    const auto is_it = [&](BodyId body) { return body == solid; };
    const Fixed radius = type_.radius == Fixed{} ? Fixed{} : type_.radius + kSlack;
    // What it is still in, of voxels, is another block.
    return voxels_of(scenario_[solid]) != nullptr || !cast(here, radius, is_it);
  });
  // A mesh may have another wall just ahead, so a sphere is let through it only bit by bit.
  for (const BodyId solid : extended_.within) {
    if (std::holds_alternative<std::shared_ptr<const Mesh>>(scenario_[solid].parts.front().shape)) {
      extended_.crossing = type_.radius;
    }
  }
}

void ProjectileStepper::hit_in_passing(const Segment& segment, Unit until) {
  const Rolling* rolling = free_roll();
  if (rolling == nullptr || rolling->side_radius == Fixed{}) {
    return;
  }
  std::vector<BodyId> covered;
  const auto is_new = [&](BodyId body) {
    return scenario_[body].actor && !has(extended_.struck, body) && !has(covered, body) &&
           collides_with(body);
  };
  for (auto side = cast(segment, rolling->side_radius, is_new); side && side->touch.time < until;
       side = cast(segment, rolling->side_radius, is_new)) {
    move_to(segment, side->touch.time);
    if (!can_see(context_.world, flight_.position, side->body, query_time({now_, now_}))) {
      covered.push_back(side->body);
      continue;
    }
    extended_.struck.push_back(side->body);
    note(record_of(*side, ContactRecord::Kind::kSideHit));
  }
}

void ProjectileStepper::move_to(const Segment& segment, Unit share) {
  const Kinematics at = share == Unit::one() ? segment.to : segment.at(share);
  flight_.position = at.position;
  flight_.velocity = at.velocity;
  now_ = segment.when.at(share);
}

void ProjectileStepper::end(EndReason reason, const ContactRecord* record) {
  const bool is_destroyed =
      record != nullptr &&
      std::holds_alternative<impacts::Destroy>(impact_on(scenario_[record->body], type_).kind);
  const bool is_stuck_in_actor = extended_.anchor && scenario_[*extended_.anchor].actor;
  if (type_.teleport && reason == EndReason::kImpact) {
    note(OwnerTeleport{burst(record).clear, type_.teleport->damage});
  }
  note(Ending{
      reason, burst(record),
      record != nullptr ? record->body : (is_stuck_in_actor ? extended_.anchor : std::nullopt),
      flight_.origin, flight_.travelled, is_destroyed ? Fixed{} : extended_.slot});
  has_ended_ = true;
}

void ProjectileStepper::finish(EndReason reason) {
  const Rolling* rolling = free_roll();
  if (rolling != nullptr) {
    note(RollEnd{flight_.position, reason == EndReason::kDistance});
  }
  if (rolling == nullptr || !rolling->waits || type_.impact.life_after == Tick{}) {
    end(reason);
    return;
  }
  hold();
  extended_.deadline = context_.now + type_.impact.life_after;
  extended_.last_reason = reason;
  note(events::Rest{flight_.position});
  if (footing_ && context_.world.moves(footing_->body)) {
    const Pose pose = context_.world.pose_of(footing_->body, step_.end);
    extended_.way_out = pose.rotation.undo(extended_.way_out);
    attach_to(footing_->body);
  }
}

const Rolling* ProjectileStepper::free_roll() const {
  return extended_.phase == ExtendedState::Phase::kFree ? std::get_if<Rolling>(&type_.movement)
                                                        : nullptr;
}

Arrival ProjectileStepper::flown() const {
  return extended_.phase == ExtendedState::Phase::kLoose || extended_.has_ricocheted
             ? Arrival::kRebounded
             : Arrival::kFlown;
}

QueryTime ProjectileStepper::query_time(const Interval& when) const {
  QueryTime seen = query_time_of(type_, extended_.rewind, when, step_);
  if (thaws_solids_) {
    seen.when = when;
    seen.actors_at = step_.end;
  }
  return seen;
}

QueryTime ProjectileStepper::query_time_at(const Seconds& time) const {
  return projsim::query_time_at(type_, extended_.rewind, time);
}

Burst ProjectileStepper::burst(const ContactRecord* record) const {
  Burst result{
      {flight_.position, flight_.velocity}, flight_.position, std::nullopt, extended_.rewind};
  if (record != nullptr) {
    result.at = record->at;
    result.normal = record->normal;
    // Back the way it came too, which is clear of the other faces of a corner.
    result.clear = record->at.position + record->normal * kClearance -
                   normalize(record->at.velocity).value_or(Direction{}) * kClearance;
    result.clear = on_this_side(*record, result.clear);
  } else if (extended_.phase == ExtendedState::Phase::kHeld) {
    const Vec3 out =
        extended_.anchor
            ? context_.world.pose_of(*extended_.anchor, now_).rotation.apply(extended_.way_out)
            : extended_.way_out;
    result.clear = flight_.position + out;
    result.normal = normalize(out);
  } else if (free_roll() != nullptr) {
    result.clear = flight_.position + extended_.way_out;
  }
  return result;
}

/// Another solid may be nearer than the clearance, as it is behind a shot that has only just
/// started.
Vec3 ProjectileStepper::on_this_side(const ContactRecord& record, const Vec3& clear) const {
  if (type_.spawns.empty()) {
    return clear;  // Only a child would go on from there.
  }
  const Vec3& place = record.at.position;
  Vec3 way = clear - place;
  std::optional<Contact> other = first_solid(place, way, {}, record.body);
  if (other && largest_part(way * other->touch.time) <= kSkin) {
    if (other->touch.kind != ShapeHit::Kind::kSurface) {
      return clear;
    }
    // It lies against that one, so it goes along it, and a little outward.
    way = flattened(way, other->touch.normal) + other->touch.normal * Fixed{16};
    other = first_solid(place, way, {}, record.body);
  }
  return place + (other ? way * other->touch.time * kHalf : way);
}

void ProjectileStepper::note(const Outcome::What& what) {
  append_made(outcomes_, [&] {
    return Outcome{shot_,          slot_,
                   to_fixed(now_), is_timer_,
                   what,           extended_.weakness,
                   owner(),        extended_.is_deflected};
  });
}

}  // namespace projsim
