#pragma once

#include <projsim/math/clock.h>
#include <projsim/scenario.h>

#include "sim/flight/projectiles.h"
#include "sim/flight/segment.h"

namespace projsim {

/// Whether nothing acts on it but gravity and `keep_per_tick`.
constexpr bool is_plain(const Flying& flying) {
  return flying.gravity_after == Fixed{} && flying.thrust == Fixed{} && !flying.top_speed &&
         flying.linear_drag == Fixed{} && flying.quadratic_drag == Fixed{} && !flying.ballistics &&
         flying.gain_per_tick == Vector<Unit>{};
}

/// True motion under gravity alone, from the launch, which has `gained` gravity × `age`. That is
/// rounded once, and so is the mean velocity times the time.
PROJSIM_INLINE Kinematics on_parabola(const Flight& flight, const Vec3& gained,
                                      const Seconds& age) {
  const Vec3 velocity = flight.launch_velocity + gained;
  return {flight.origin + over<1>(flight.launch_velocity + velocity, age), velocity};
}

/// One step of a plain flight with a step order. Each stage rounds once.
PROJSIM_INLINE Kinematics after_stages(const Flying& flying, Kinematics state,
                                       const Seconds& step) {
  for (const Stage stage : flying.step_order) {
    switch (stage) {
      case Stage::kMove:
        state.position = state.position + over(state.velocity, step);
        break;
      case Stage::kAccelerate:
        state.velocity = state.velocity + over(flying.gravity, step);
        break;
      case Stage::kDrag:
        state.velocity = state.velocity * flying.keep_per_tick;
        break;
    }
  }
  return state;
}

/// Where one step takes a plain `flight`, at tick `now`.
inline Kinematics advanced(const Flying& flying, const Flight& flight, Tick now,
                           const Clock& clock) {
  const Seconds age = clock.seconds(now - flight.fired);
  return flying.step_order.empty()
             ? on_parabola(flight, over(flying.gravity, age), age)
             : after_stages(flying, {flight.position, flight.velocity}, clock.step());
}

/// What a flight depends on in one step, beside its own settings.
struct Conditions {
  Vec3 gravity;
  Medium medium;
  Fixed air_density;  ///< That of the world, for which `quadratic_drag` is given.
  Fixed weightless;   ///< How much farther it flies before gravity starts.
  Fixed thrust;
  Direction heading;  ///< For thrust from a standstill.
  Unit keep_per_tick;
};

Conditions conditions_for(const Flying& flying, const Air& air, Tick age, Fixed travelled);

/// The share of its velocity through the air that a flight would lose to drag in a second.
Fixed drag_rate(const Flying& flying, const Conditions& conditions, const Vec3& velocity);

/// Any flight, for `seconds`, which are `share` of a step.
///
/// True motion takes midpoint steps, which are exact under gravity alone. There are as many, up to
/// 64, as keep drag from taking more than a sixteenth of the speed in one.
Kinematics fly(const Flying& flying, const Conditions& conditions, Kinematics from,
               const Seconds& seconds, Unit share);

}  // namespace projsim
