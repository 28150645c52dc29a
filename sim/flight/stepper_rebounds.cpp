// How a projectile leaves a surface, slides along it or comes to rest on it.
#include "sim/flight/rebound.h"
#include "sim/flight/stepper.h"
#include "sim/flight/traits.h"

namespace projsim {

ProjectileStepper::Next ProjectileStepper::bounce(const Segment& segment,
                                                  const ContactRecord& record, Unit share,
                                                  const impacts::Bounce& rule) {
  if (extended_.phase == ExtendedState::Phase::kLoose && only_presses(record)) {
    return slide(segment, record, share, rule);
  }
  const Body& body = scenario_[record.body];
  const Vec3 carry = surface_velocity(record);
  const Vec3 velocity = carry + bounced(rule, record.at.velocity - carry, record.normal);
  note(events::Bounce{body.name, record.at.position, record.normal * kOne, velocity});
  if (!body.actor) {
    note(record.as(ContactRecord::Kind::kOther));
  }
  land(&record, impact_on(body, type_));
  extended_.phase = ExtendedState::Phase::kLoose;
  return leave(segment, record, share, velocity);
}

/// Whether it comes no faster than it would by falling for two steps, so that a bounce could only
/// jitter.
bool ProjectileStepper::only_presses(const ContactRecord& record) const {
  constexpr Fixed kCreep{kOne.raw >> 10};
  const Fixed gain = length(free_change_);
  const Fixed closing = -dot(record.at.velocity - surface_velocity(record), record.normal);
  return !is_hitscan() && closing <= kCreep + gain + gain;
}

ProjectileStepper::Next ProjectileStepper::slide(const Segment& segment,
                                                 const ContactRecord& record, Unit share,
                                                 const impacts::Bounce& rule) {
  Segment rest = segment.after(share);
  const Direction& normal = record.normal;
  const Vec3 carry = surface_velocity(record);
  const Vec3 carried = context_.world.carried(record.body, record.at.position,
                                              query_time(rest.when).of(scenario_[record.body])) -
                       record.at.position;
  Vec3 move = rest.travel() - carried;
  Vec3 velocity = rest.to.velocity - carry;
  move = slid(move, normal, rule.sliding_friction);
  velocity = slid(velocity, normal, rule.sliding_friction);

  // Only as it speeds up. Its spin is not kept, so it must never be given back.
  if (const auto travel = rule.rolls && supports_.empty() ? normalize(velocity) : std::nullopt) {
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

  flight_.position = clear_of(segment, record, share);
  extended_.off_parabola = was_turned_ = true;
  arrival_ = flown();
  const bool has_stopped = largest_part(move) <= kSkin && largest_part(velocity) <= kSkin &&
                           step_.share_at(now_) < kHalf;
  // It cannot tell whether it has stopped on a solid that moves and that it sees frozen.
  const bool may_slip = type_.frozen_poses && !thaws_solids_ &&
                        context_.fast_paths.is_solid(record.body) &&
                        context_.world.moves(record.body);
  if ((only_creeps(normal, velocity) || has_stopped) && !is_disturbed_ && !may_slip) {
    come_to_rest(record);
    return std::nullopt;
  }
  // A little outward, so that rounding never works it in.
  move = move == Vec3{} ? move : move + outward * Fixed{4};
  return Segment{{flight_.position, carry + slid(rest.from.velocity - carry, normal, {})},
                 {flight_.position + carried + move, carry + velocity},
                 rest.when};
}

/// In a crease it meets each side in turn, and the steps' own error can keep it going for ever. So,
/// as a physics engine puts a body to sleep, it rests once it has changed sides often enough at
/// less than the speed that it gains in a step.
bool ProjectileStepper::only_creeps(const Direction& normal, const Vec3& velocity) {
  constexpr std::uint64_t kMostCreeps = 120;
  constexpr Fixed kSameSide{1 << 20};
  const bool is_slow = length(velocity) <= length(free_change_);
  const Vec3 last = std::exchange(extended_.support, is_slow ? normal * kOne : Vec3{});
  extended_.creeps =
      !is_slow ? 0
               : extended_.creeps + (largest_part(extended_.support - last) > kSameSide ? 1 : 0);
  return extended_.creeps > kMostCreeps;
}

ProjectileStepper::Next ProjectileStepper::leave(const Segment& segment,
                                                 const ContactRecord& record, Unit share,
                                                 const Vec3& velocity) {
  flight_.position = clear_of(segment, record, share);
  flight_.velocity = velocity;
  extended_.off_parabola = was_turned_ = true;
  extended_.crossing = {};
  // One that has not yet moved may be on the other faces of a corner too.
  arrival_ = is_placed(arrival_) && share == Unit{} ? arrival_ : flown();
  if (is_too_fast(velocity)) {
    end(EndReason::kBounds);
    return std::nullopt;
  }
  if (free_roll() != nullptr) {
    extended_.heading = normalize(flattened(velocity - extended_.ground_velocity, scenario_.up))
                            .value_or(Direction{}) *
                        kOne;
    return std::nullopt;
  }
  return plan({flight_.position, velocity}, now_);
}

/// The contact, moved so that rounding cannot have put it behind this surface or another that meets
/// it there. A mesh has no skin, so it would then leak.
Vec3 ProjectileStepper::clear_of(const Segment& segment, const ContactRecord& record,
                                 Unit share) const {
  constexpr Fixed kBack{2 * kSkin.raw};
  const World& world = context_.world;
  const Vec3 come = record.at.position - segment.from.position;
  // Where it has hardly moved, lifts off one surface would work it into another. So it is only put
  // back on the surface, if rounding has let it sink.
  if (share == Unit{} || (largest_part(come) <= kBack && !world.moves(record.body))) {
    const Vec3& start = segment.from.position;
    if (is_placed(arrival_) && type_.radius == Fixed{}) {
      return start + record.normal * (kWaver + kWaver);
    }
    const Segment down{
        {start + record.normal * kBack, {}}, {start, {}}, {segment.when.start, segment.when.start}};
    const auto surface = cast(down, type_.radius, [&](BodyId body) { return body == record.body; });
    const bool has_sunk = surface && surface->touch.kind == ShapeHit::Kind::kSurface &&
                          kBack * (Unit::one() - surface->touch.time) > kWaver;
    return has_sunk ? down.at(surface->touch.time).position : start;
  }
  const Fixed lift = world.turns(record.body) ? Fixed{1 << 17} : Fixed{16};
  const bool is_chased = world.moves(record.body) && dot(come, record.normal) > Fixed{};
  // A ray's lift may itself cross a mesh, in a narrow crease. Then it goes farther back.
  for (Fixed back = kBack;; back = Fixed{back.raw * 64}) {
    const Vec3 place =
        record.at.position - (is_chased ? Vec3{} : at_most(come, back)) + record.normal * lift;
    const Sweep way{segment.from.position,
                    place,
                    {},
                    is_placed(arrival_) ? Arrival::kPlaced : Arrival::kRebounded};
    const auto is_still = [&](BodyId body) { return !world.moves(body) && collides_with(body); };
    if (type_.radius != Fixed{} || !world.cast(way, query_time({now_, now_}), is_still)) {
      return place;
    }
    if (is_chased || back > largest_part(come)) {
      return segment.from.position;
    }
  }
}

Vec3 ProjectileStepper::surface_velocity(const ContactRecord& record) const {
  const World& world = context_.world;
  const bool is_frozen = type_.frozen_poses && (scenario_[record.body].actor || !thaws_solids_);
  if (!world.moves(record.body) || is_hitscan() || is_frozen) {
    return {};
  }
  // Over what is left of the step, unless that is too short to measure by.
  const Interval when =
      step_.share_at(now_) <= kHalf ? Interval{now_, step_.end} : Interval{now_, step_.start};
  const Vec3 move =
      world.carried(record.body, record.at.position, query_time(when).of(scenario_[record.body])) -
      record.at.position;
  return each(move, [&](Fixed part) {
    return held(divide(shift_up<kSecondsFractionBits>(exact(part)), when.end - when.start));
  });
}

}  // namespace projsim
