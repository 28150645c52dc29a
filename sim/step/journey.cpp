// The order of a journey, and what comes first in each stride.
#include "sim/step/journey.h"

#include "sim/projectiles/rolling.h"
#include "sim/projectiles/traits.h"
#include "sim/world/line_of_sight.h"
#include "sim/world/surfaces.h"

namespace projsim {
namespace {

/// More than a sweep strays from a turning body, so a line from here starts clear of the surface.
constexpr Fixed kClearance{1 << 16};

}  // namespace

Journey::Journey(const Context& context, const Company& company, const Shot& shot,
                 std::optional<std::size_t> slot, Flight& flight, Course& course,
                 std::vector<Outcome>& outcomes)
    : context_(context),
      scenario_(context.scenario),
      company_(company),
      shot_(shot),
      type_(context.scenario[shot.type]),
      slot_(slot),
      flight_(flight),
      course_(course),
      outcomes_(outcomes) {}

bool Journey::run(const Interval& step, const Foresight* foresight) {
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
  if (course_.phase == Course::Phase::kHeld) {
    ride();
  } else if (const Rolling* rolling = free_roll()) {
    roll(*rolling);
  } else if (follow(first_stride()) && flying != nullptr && flying->look_ahead != Fixed{}) {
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
  if (!has_ended_ && context_.now >= deadline_of(flight_, &course_, type_)) {
    is_timer_ = true;
    finish(course_.deadline != Tick{} ? course_.last_reason : EndReason::kLifetime);
  }
  return has_ended_;
}

/// A stride stops at the edge. This is for whatever else moves it, such as sinking in or a host.
bool Journey::ends_out_of_range() {
  if (!in_range(flight_.position)) {
    end(EndReason::kBounds);
  }
  return has_ended_;
}

void Journey::arrive() {
  if (course_.phase != Course::Phase::kHeld) {
    update_attitude(now_);
  }
  sense_portals();
  if (course_.phase == Course::Phase::kHeld && !has_ended_) {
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

bool Journey::follow(Next stride) {
  const Vec3 planned = stride ? stride->to.position : Vec3{};
  free_change_ = stride ? stride->to.velocity - stride->from.velocity : Vec3{};
  while (stride) {
    if (contacts_ >= limits::kContactsPerStep) {
      note(events::ContactLimit{flight_.position});
      course_.off_parabola = true;
      return false;
    }
    stride = sweep(*stride);
    contacts_ += stride ? 1 : 0;
  }
  return !has_ended_ && course_.phase != Course::Phase::kHeld && flight_.position == planned;
}

Journey::Next Journey::sweep(const Stride& whole) {
  forget_cleared_solids(whole);
  const std::optional<Unit> edge = leaves_range(whole);
  const Stride stride = edge ? whole.until(*edge) : whole;

  // The way out of a solid is a stride of its own, so that no more of that solid is passed over.
  const Fixed distance =
      counts_distance(type_) || course_.crossing > Fixed{} ? length(stride.travel()) : Fixed{};
  const bool comes_out = course_.crossing > Fixed{} && course_.crossing < distance;
  const Unit reach = comes_out ? share_within(course_.crossing, distance) : Unit::one();
  const Stride swept = comes_out ? stride.until(reach) : stride;

  auto [kind, contact, other] = first_interruption(swept, distance * reach);
  const Unit share = contact.touch.time;
  const Fixed moved = distance * reach * share;
  hit_in_passing(swept, share);
  move_to(swept, share);
  at_stride_start_ = {flight_.travelled, course_.crossing};
  flight_.travelled = flight_.travelled + (counts_distance(type_) ? moved : Fixed{});
  course_.crossing = std::max(course_.crossing - moved, Fixed{});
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
    course_.crossing = {};
    arrival_ = flown();
    return std::exchange(is_coasting_, false) ? plan({flight_.position, flight_.velocity}, now_)
                                              : whole.after(contact.touch.time);
  }
  if (edge || is_too_fast(stride.to.velocity)) {
    end(EndReason::kBounds);
  } else if (!course_.media.empty() && whole.when.end < step_.end) {
    return plan({flight_.position, flight_.velocity}, now_);
  }
  return std::nullopt;
}

/// A contact with a body beats anything else at the same instant.
Journey::Interruption Journey::first_interruption(const Stride& stride, Fixed distance) {
  using Kind = Interruption::Kind;
  Sweep path{stride.from.position, stride.to.position, type_.radius, arrival_};
  const Foresight* seen = std::exchange(foresight_, nullptr);
  const std::optional<Contact> contact =
      seen != nullptr ? seen->contact
                      : context_.world.cast_from_launch(path, sight(stride.when), [&](BodyId body) {
                          return collides_with(body);
                        });
  arrival_ = path.arrival = seen != nullptr ? seen->arrival : path.arrival;
  Interruption first = contact ? Interruption{Kind::kContact, *contact} : Interruption{};
  const auto consider = [&](const Interruption& other) {
    const Unit margin = contact ? path.instant() + Unit{1} : Unit{};
    first = other.contact.touch.time + margin <= first.contact.touch.time ? other : first;
  };
  if (const std::optional<Contact> boundary = next_boundary(stride)) {
    consider({Kind::kBoundary, *boundary});
  }
  if (const std::optional<Contact> portal =
          next_portal(path.from, path.to, PortalTest::kOnTheWay)) {
    consider({Kind::kPortal, *portal});
  }
  const auto consider_among = [&](const Neighbours& neighbours, Kind kind) {
    const auto counts = [&](const Neighbours::One& one) {
      return kind == Kind::kHost || one.owner != owner();
    };
    if (const auto met = neighbours.cast(path, step_.share_at(stride.when.start),
                                         step_.share_at(stride.when.end), counts)) {
      consider({kind, {met->touch}, met->one});
    }
  };
  // One that has come loose may still hold others, so it could end up stuck in itself.
  if (sticks_in_projectiles(type_) && !course_.has_landed) {
    consider_among(company_.perches, Kind::kHost);
  }
  if (type_.filter.hit_projectiles && !course_.has_dropped) {
    consider_among(company_.targets, Kind::kTarget);
  }
  if (const std::optional<Contact> near = near_miss(stride)) {
    consider({Kind::kNearMiss, *near});
  }
  if (const std::optional<Unit> spent =
          type_.max_distance ? uses_up(*type_.max_distance - flight_.travelled, distance)
                             : std::nullopt) {
    consider({Kind::kSpent, {Touch::surface(*spent, {})}});
  }
  return first;
}

bool Journey::collides_with(BodyId body) const {
  if (const Rolling* rolling = free_roll();
      rolling != nullptr && is_ground(*rolling, scenario_[body])) {
    return false;
  }
  const bool passes =
      (type_.pierce && has(course_.struck, body)) || (course_.has_dropped && scenario_[body].actor);
  return !has_pulsed_ && !passes && !has(course_.within, body) && may_hit(body);
}

std::optional<Contact> Journey::first_solid(const Vec3& from, const Vec3& way, Fixed radius,
                                            std::optional<BodyId> apart_from) const {
  return cast({{from, {}}, {from + way, {}}, {now_, now_}}, radius, [&](BodyId body) {
    return body != apart_from && context_.shortcuts.is_solid(body) && collides_with(body);
  });
}

void Journey::forget_cleared_solids(const Stride& stride) {
  if (course_.crossing > Fixed{}) {
    return;
  }
  const Stride here{stride.from, stride.from, {stride.when.start, stride.when.start}};
  std::erase_if(course_.within, [&](BodyId solid) {
    // A little larger, so that it is not met again as it is just left.
    const auto is_it = [&](BodyId body) { return body == solid; };
    const Fixed radius = type_.radius == Fixed{} ? Fixed{} : type_.radius + kSlack;
    // What it is still in, of voxels, is another block.
    return voxels_of(scenario_[solid]) != nullptr || !cast(here, radius, is_it);
  });
  // A mesh may have another wall just ahead, so a sphere is let through it only bit by bit.
  for (const BodyId solid : course_.within) {
    if (std::holds_alternative<std::shared_ptr<const Mesh>>(scenario_[solid].parts.front().shape)) {
      course_.crossing = type_.radius;
    }
  }
}

void Journey::hit_in_passing(const Stride& stride, Unit until) {
  const Rolling* rolling = free_roll();
  if (rolling == nullptr || rolling->side_radius == Fixed{}) {
    return;
  }
  std::vector<BodyId> covered;
  const auto is_new = [&](BodyId body) {
    return scenario_[body].actor && !has(course_.struck, body) && !has(covered, body) &&
           collides_with(body);
  };
  for (auto side = cast(stride, rolling->side_radius, is_new); side && side->touch.time < until;
       side = cast(stride, rolling->side_radius, is_new)) {
    move_to(stride, side->touch.time);
    if (!can_see(context_.world, flight_.position, side->body, sight({now_, now_}))) {
      covered.push_back(side->body);
      continue;
    }
    course_.struck.push_back(side->body);
    note(meeting_of(*side, Meeting::Kind::kSideHit));
  }
}

void Journey::move_to(const Stride& stride, Unit share) {
  const Kinematics at = share == Unit::one() ? stride.to : stride.at(share);
  flight_.position = at.position;
  flight_.velocity = at.velocity;
  now_ = stride.when.at(share);
}

void Journey::end(EndReason reason, const Meeting* meeting) {
  const bool is_destroyed =
      meeting != nullptr &&
      std::holds_alternative<impacts::Destroy>(impact_on(scenario_[meeting->body], type_).kind);
  const bool is_stuck_in_actor = course_.anchor && scenario_[*course_.anchor].actor;
  if (type_.teleport && reason == EndReason::kImpact) {
    note(Summons{burst(meeting).clear, type_.teleport->damage});
  }
  note(Ending{
      reason, burst(meeting),
      meeting != nullptr ? meeting->body : (is_stuck_in_actor ? course_.anchor : std::nullopt),
      flight_.origin, flight_.travelled, is_destroyed ? Fixed{} : course_.slot});
  has_ended_ = true;
}

void Journey::finish(EndReason reason) {
  const Rolling* rolling = free_roll();
  if (rolling != nullptr) {
    note(RollEnd{flight_.position, reason == EndReason::kDistance});
  }
  if (rolling == nullptr || !rolling->waits || type_.impact.life_after == Tick{}) {
    end(reason);
    return;
  }
  hold();
  course_.deadline = context_.now + type_.impact.life_after;
  course_.last_reason = reason;
  note(events::Rest{flight_.position});
  if (footing_ && context_.world.moves(footing_->body)) {
    const Pose pose = context_.world.pose_of(footing_->body, step_.end);
    course_.way_out = pose.rotation.undo(course_.way_out);
    attach_to(footing_->body);
  }
}

const Rolling* Journey::free_roll() const {
  return course_.phase == Course::Phase::kFree ? std::get_if<Rolling>(&type_.movement) : nullptr;
}

Arrival Journey::flown() const {
  return course_.phase == Course::Phase::kLoose || course_.has_ricocheted ? Arrival::kRebounded
                                                                          : Arrival::kFlown;
}

Sight Journey::sight(const Interval& when) const {
  Sight seen = sight_of(type_, course_.rewind, when, step_);
  if (thaws_solids_) {
    seen.when = when;
    seen.actors_at = step_.end;
  }
  return seen;
}

Sight Journey::sight_at(const Seconds& time) const {
  return projsim::sight_at(type_, course_.rewind, time);
}

Burst Journey::burst(const Meeting* meeting) const {
  Burst result{
      {flight_.position, flight_.velocity}, flight_.position, std::nullopt, course_.rewind};
  if (meeting != nullptr) {
    result.at = meeting->at;
    result.normal = meeting->normal;
    // Back the way it came too, which is clear of the other faces of a corner.
    result.clear = meeting->at.position + meeting->normal * kClearance -
                   normalize(meeting->at.velocity).value_or(Direction{}) * kClearance;
    result.clear = on_this_side(*meeting, result.clear);
  } else if (course_.phase == Course::Phase::kHeld) {
    const Vec3 out =
        course_.anchor
            ? context_.world.pose_of(*course_.anchor, now_).rotation.apply(course_.way_out)
            : course_.way_out;
    result.clear = flight_.position + out;
    result.normal = normalize(out);
  } else if (free_roll() != nullptr) {
    result.clear = flight_.position + course_.way_out;
  }
  return result;
}

/// Another solid may be nearer than the clearance, as it is behind a shot that has only just
/// started.
Vec3 Journey::on_this_side(const Meeting& meeting, const Vec3& clear) const {
  if (type_.spawns.empty()) {
    return clear;  // Only a child would go on from there.
  }
  const Vec3& place = meeting.at.position;
  Vec3 way = clear - place;
  std::optional<Contact> other = first_solid(place, way, {}, meeting.body);
  if (other && largest_part(way * other->touch.time) <= kSkin) {
    if (other->touch.kind != Touch::Kind::kSurface) {
      return clear;
    }
    // It lies against that one, so it goes along it, and a little outward.
    way = flattened(way, other->touch.normal) + other->touch.normal * Fixed{16};
    other = first_solid(place, way, {}, meeting.body);
  }
  return place + (other ? way * other->touch.time * kHalf : way);
}

void Journey::note(const Outcome::What& what) {
  append_made(outcomes_, [&] {
    return Outcome{shot_,          slot_,
                   to_fixed(now_), is_timer_,
                   what,           course_.weakness,
                   owner(),        course_.is_deflected};
  });
}

}  // namespace projsim
