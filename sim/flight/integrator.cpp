#include "sim/flight/integrator.h"

#include <algorithm>

namespace projsim {
namespace {

/// Integrates one flight under fixed conditions.
struct Integrator {
  const Flying& flying;
  const Conditions& conditions;

  PROJSIM_NOINLINE PROJSIM_FLATTEN Kinematics in_true_motion(Kinematics state,
                                                             const Seconds& seconds,
                                                             Unit gravity_scale) const {
    constexpr std::int64_t kMostSteps = 64;
    Fixed rate = drag_rate(state.velocity);
    const Fixed loss = integrate(rate, seconds);
    const std::int64_t steps = std::min((loss.raw >> kSubStepLossBits) + 1, kMostSteps);
    const Seconds step = steps == 1 ? seconds : divide(seconds, Int<8>(steps));
    for (std::int64_t i = 0; i < steps; ++i) {
      rate = i == 0 ? rate : drag_rate(state.velocity);
      const Vec3 change = change_at(state.velocity, rate, step, gravity_scale);
      const Vec3 middle = limited(state.velocity + change * kHalf);
      const bool is_stiff = integrate(rate, step) > Fixed{kOne.raw / 2};
      const Vec3 end =
          is_stiff ? implicit_step(state.velocity, step, gravity_scale)
                   : state.velocity + change_at(middle, drag_rate(middle), step, gravity_scale);
      state = {state.position + integrate(is_stiff ? limited(end) : middle, step), limited(end)};
    }
    return state;
  }

  Kinematics in_stages(Kinematics state, const Seconds& seconds, Unit step_fraction,
                       Unit gravity_scale) const {
    for (const Stage stage : conditions.step_order) {
      switch (stage) {
        case Stage::kMove:
          state.position = state.position + integrate(state.velocity, seconds);
          break;
        case Stage::kAccelerate:
          state.velocity =
              state.velocity + integrate(acceleration(state.velocity, gravity_scale), seconds);
          break;
        case Stage::kDrag:
          state.velocity = state.velocity *
                           (Unit::one() - (Unit::one() - conditions.keep_per_tick) * step_fraction);
          for (const Axis axis : kAxes) {
            state.velocity[axis] =
                state.velocity[axis] * (Unit::one() + flying.gain_per_tick[axis] * step_fraction);
          }
          state.velocity =
              state.velocity - drag_on(state.velocity, drag_rate(state.velocity), seconds);
          break;
      }
      state.velocity = limited(state.velocity);
    }
    return state;
  }

  Fixed drag_rate(const Vec3& velocity) const {
    constexpr Fixed kMost = Fixed::whole(100'000'000);
    const Air& air = conditions.medium.air;
    Fixed rate = flying.linear_drag + conditions.medium.drag;
    if (flying.quadratic_drag == Fixed{} && !flying.ballistics) {
      return rate;
    }
    const Fixed speed = length(velocity - air.wind);
    const Fixed quadratic = times(flying.quadratic_drag, speed);
    rate = rate + (air.density == conditions.air_density
                       ? quadratic
                       : quotient(times(quadratic, air.density), conditions.air_density));
    if (const auto& standard = flying.ballistics) {
      const Fixed drag = drag_coefficient(standard->table, quotient(speed, air.speed_of_sound));
      rate = rate + quotient(times(times(air.density, speed), drag) * kStandardArea,
                             standard->coefficient);
    }
    return std::min(rate, kMost);
  }

  /// Returns the velocity lost to drag, which is at most all of the velocity through the air.
  Vec3 drag_on(const Vec3& velocity, Fixed rate, const Seconds& seconds) const {
    if (rate == Fixed{}) {
      return {};
    }
    const Fixed loss = integrate(rate, seconds);
    constexpr int kMoreBits = Unit::kFractionBits - Fixed::kFractionBits;
    return (velocity - conditions.medium.air.wind) * Unit{std::min(loss, kOne).raw << kMoreBits};
  }

  Vec3 acceleration(const Vec3& velocity, Unit gravity_scale) const {
    const Vec3 weight =
        gravity_scale == Unit::one() ? conditions.gravity : conditions.gravity * gravity_scale;
    return conditions.thrust == Fixed{}
               ? weight
               : weight + normalize(velocity).value_or(conditions.heading) * conditions.thrust;
  }

  Vec3 change_at(const Vec3& velocity, Fixed rate, const Seconds& seconds,
                 Unit gravity_scale) const {
    return integrate(acceleration(velocity, gravity_scale), seconds) -
           drag_on(velocity, rate, seconds);
  }

  /// Takes a backward Euler step, which no drag can make unstable.
  PROJSIM_NOINLINE Vec3 implicit_step(const Vec3& velocity, const Seconds& seconds,
                                      Unit gravity_scale) const {
    const Vec3& wind = conditions.medium.air.wind;
    return wind + (velocity - wind + integrate(acceleration(velocity, gravity_scale), seconds)) *
                      clamped_fraction(kOne, kOne + integrate(drag_rate(velocity), seconds));
  }

  Vec3 limited(const Vec3& velocity) const {
    return flying.top_speed ? clamp_length(velocity, *flying.top_speed) : velocity;
  }
};

}  // namespace

Conditions conditions_for(const Flying& flying, const Air& air, Tick age, Fixed travelled) {
  return {flying.gravity,
          {air},
          air.density,
          flying.gravity_after - travelled,
          age < flying.burn.value_or(Tick{INT64_MAX}) ? flying.thrust : Fixed{},
          {.z = Unit::one()},
          flying.keep_per_tick,
          flying.step_order};
}

Fixed drag_rate(const Flying& flying, const Conditions& conditions, const Vec3& velocity) {
  return Integrator{flying, conditions}.drag_rate(velocity);
}

Kinematics fly(const Flying& flying, const Conditions& conditions, Kinematics from,
               const Seconds& seconds, Unit step_fraction) {
  const Integrator integrator{flying, conditions};
  const auto move = [&](const Kinematics& start, const Seconds& time, Unit gravity_scale) {
    return conditions.step_order.empty()
               ? integrator.in_true_motion(start, time, gravity_scale)
               : integrator.in_stages(start, time, step_fraction, gravity_scale);
  };
  if (conditions.weightless <= Fixed{}) {
    return move(from, seconds, Unit::one());
  }
  const Kinematics without_gravity = move(from, seconds, Unit{});
  const Unit before =
      clamped_fraction(conditions.weightless, length(without_gravity.position - from.position));
  if (before == Unit::one()) {
    return without_gravity;
  }
  if (!conditions.step_order.empty()) {
    return move(from, seconds, Unit::one() - before);
  }
  const Interval whole{{}, seconds};
  const Kinematics gravity_starts = move(from, whole.at(before), Unit{});
  return move(gravity_starts, whole.at(Unit::one() - before), Unit::one());
}

}  // namespace projsim
