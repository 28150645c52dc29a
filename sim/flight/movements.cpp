// Plans where a projectile goes in a step if nothing is in the way, and which way it points.
#include "sim/flight/movements.h"

#include "sim/flight/integrator.h"
#include "sim/flight/stepper.h"

namespace projsim {

/// Applies the steering, or a loose projectile's drag, and then plans the step's first segment.
NextSegment ProjectileStepper::first_segment() {
  const Clock& clock = context_.clock;
  const auto* flying = std::get_if<Flying>(&type_.movement);
  if (flying != nullptr && is_gravity_only(*flying) && !state_.off_parabola &&
      state_.media.empty()) {
    const Seconds age = clock.seconds(context_.now - flight_.fired);
    return Segment{here(),
                   flying->step_order.empty()
                       ? on_parabola(flight_, integrate(flying->gravity, age), age)
                       : apply_step_order(*flying, here(), clock.step()),
                   step_};
  }
  if (state_.is_loose()) {
    if (const impacts::Bounce* rule = bounce_rule()) {
      flight_.velocity =
          flight_.velocity * clamped_fraction(kOne - integrate(rule->drag, clock.step()), kOne);
    }
    if (flying != nullptr && !follows_step_order()) {
      flight_.velocity = flight_.velocity * keep_per_tick(*flying);
    }
  } else if (state_.is_free() && state_.crossing == Fixed{}) {
    // A movement that chooses its own velocity has an overload of `steer`.
    const auto steer_by = [this](const auto& movement) {
      if constexpr (requires { this->steer(movement); }) {
        this->steer(movement);
      }
    };
    std::visit(steer_by, type_.movement);
  }
  return plan(here(), step_.start);
}

/// A step order that moves before it accelerates (explicit Euler) adds energy, so bounces might
/// never die down. A loose projectile therefore ignores its step order, unless it is told not to.
bool ProjectileStepper::follows_step_order() const {
  const auto* flying = std::get_if<Flying>(&type_.movement);
  return flying != nullptr && !flying->step_order.empty() &&
         (!state_.is_loose() || (bounce_rule() != nullptr && bounce_rule()->keeps_step_order));
}

/// Returns the unobstructed path from `from`, at the time `start`, toward the end of the step. It
/// also sets `is_crossing_solid_`, except for a hitscan shot. With `kAfterMove`, which is for a
/// loose projectile, the stages before MOVE are left out.
Segment ProjectileStepper::plan(const Kinematics& from, const Seconds& start, Stages stages) {
  const Interval when{start, step_.end};
  if (const auto* hitscan = std::get_if<Hitscan>(&type_.movement)) {
    const Fixed left = std::max(hitscan->range - flight_.travelled, Fixed{});
    return {from, {from.position + direction_or_zero(from.velocity) * left, from.velocity}, when};
  }
  const Seconds seconds = narrow<Seconds::kBits>(when.end - when.start);
  const auto* flying = std::get_if<Flying>(&type_.movement);
  is_crossing_solid_ = state_.crossing > Fixed{};
  if (is_crossing_solid_ || (flying == nullptr && state_.is_free())) {
    return {from, {from.position + integrate(from.velocity, seconds), from.velocity}, when};
  }

  Flying falling;
  const bool is_loose = state_.is_loose();
  if (flying != nullptr && is_loose) {
    falling = *flying;
    std::vector<Stage>& order = falling.step_order;
    if (stages == Stages::kAfterMove) {
      order.erase(order.begin(), std::find(order.begin(), order.end(), Stage::kMove));
    } else if (!follows_step_order()) {
      order.clear();
    }
  } else if (const auto* zigzag = std::get_if<Zigzag>(&type_.movement)) {
    falling.gravity = zigzag->gravity;
  }
  const Flying& rules = flying != nullptr && !is_loose ? *flying : falling;
  Conditions conditions = conditions_for(rules, scenario_.air,
                                         context_.now - flight_.fired - Tick{1}, flight_.travelled);
  conditions.heading = normalize(state_.heading).value_or(conditions.heading);
  conditions.medium = medium().value_or(conditions.medium);
  conditions.keep_per_tick = keep_per_tick(rules);
  if (is_loose) {
    const impacts::Bounce* rule = bounce_rule();
    conditions.gravity =
        rule != nullptr ? rule->gravity.value_or(conditions.gravity) : conditions.gravity;
    conditions.weightless = {};
  }
  const Unit step_fraction = Unit::one() - step_.share_at(start);
  Segment segment{from, fly(rules, conditions, from, seconds, step_fraction), when};

  // Water can take most of the speed in one step, and a contact's velocity is interpolated along
  // the segment. So the segment is halved until the velocity changes little in it.
  constexpr std::int64_t kSpeedPerChange = 32;  // The change may be a 32nd of the speed, plus one.
  constexpr int kMostHalvings = 6;
  const auto is_coarse = [&] {
    return max_abs_component(segment.to.velocity - from.velocity) >
           Fixed{max_abs_component(from.velocity).raw / kSpeedPerChange} + kOne;
  };
  const Seconds shortest = shift_down(context_.clock.step(), kMostHalvings);
  while (!state_.media.empty() && rules.step_order.empty() && segment.when.end - start > shortest &&
         is_coarse()) {
    segment.when.end = segment.when.at(kHalf);
    segment.to = fly(rules, conditions, from, narrow<Seconds::kBits>(segment.when.end - start),
                     step_fraction);
  }
  return segment;
}

/// Casts `flying.look_ahead` past the end of the step, and resolves any contact there at once.
void ProjectileStepper::look_ahead(const Flying& flying) {
  const Kinematics start = here();
  const Fixed left = type_.max_distance.value_or(limits::kPathLength) - flight_.travelled;
  const Vec3 reach = direction_or_zero(start.velocity) * std::clamp(left, {}, flying.look_ahead);
  const Segment ahead{start, {start.position + reach, start.velocity}, {step_.end, step_.end}};
  arrival_ = onward_arrival();  // This cast starts where the flight ended, not at the launch.
  const std::optional<Contact> contact =
      cast(ahead, type_.radius, [&](BodyId body) { return collides_with(body); });
  if (!contact || state_.crossing > Fixed{}) {
    return;
  }
  // The projectile stays at the contact only if that stops or turns it.
  move_to(ahead, contact->touch.time);
  const Vec3 reached = flight_.position;
  travelled_before_ = flight_.travelled;
  crossing_before_ = state_.crossing;
  const NextSegment next = resolve_contact(ahead, *contact);
  if (next && !was_turned_ && flight_.position == reached) {
    // A penetration measured `crossing` from the contact, so the way back is added to it.
    flight_.position = start.position;
    state_.crossing =
        state_.crossing == Fixed{} ? Fixed{} : state_.crossing + length(reached - start.position);
  } else if (next) {
    flight_.position = next->from.position;
  }
}

Frame attitude_at(const Attitude& attitude, const Frame& base, const Direction& axis,
                  const Seconds& age) {
  const auto degrees = shift_down<kSecondsFractionBits>(exact(attitude.spin.degrees) * age);
  const auto full_turn = exact(Fixed::whole(360));
  const SinCos spin = sin_cos({{to_int64(degrees - divide(degrees, full_turn) * full_turn)}});
  const Rotation offset(attitude.offset);
  const auto place = [&](const Direction& own) {
    return base.apply(rotate_about(offset.apply(own), axis, spin));
  };
  return {place({.z = Unit::one()}), place({.y = Unit::one()})};
}

void ProjectileStepper::update_attitude(const Seconds& time) {
  if (!type_.attitude) {
    return;
  }
  const Attitude& attitude = *type_.attitude;
  Frame base{direction_or_zero(state_.base_forward), direction_or_zero(state_.base_up)};
  if (const auto travel = normalize(flight_.velocity);
      travel && attitude.base != Attitude::Base::kLaunch) {
    const bool aligns = attitude.base == Attitude::Base::kGround && ground_normal_;
    const Direction up = aligns ? *ground_normal_ : scenario_.up;
    base = Frame::looking(*travel, normalize(cross(*travel, up)) ? up : base.up);
    state_.base_forward = base.forward * kOne;
    state_.base_up = base.up * kOne;
  }
  const Seconds born = context_.clock.seconds(flight_.fired);
  const Frame frame =
      attitude_at(attitude, base, attitude.spin_axis.value_or(direction_or_zero(state_.spin_axis)),
                  time > born ? narrow<Seconds::kBits>(time - born) : Seconds());
  state_.forward = frame.forward * kOne;
  state_.up = frame.up * kOne;
}

}  // namespace projsim
