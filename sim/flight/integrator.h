// Integrates a flying projectile's motion under gravity, thrust and drag.
#pragma once

#include "sim/flight/flight.h"
#include "sim/flight/kinematics.h"

namespace projsim {

/// Whether nothing acts on the flight but gravity and `keep_per_tick`. This chooses the integrator,
/// so it decides results as well as speed.
constexpr bool is_gravity_only(const Flying& flying) {
  // Every member is named, so that a new one does not compile until it has been considered here.
  const auto& [gravity, step_order, keep_per_tick, gravity_after, thrust, burn, top_speed,
               linear_drag, quadratic_drag, ballistics, look_ahead, gain_per_tick, in_water] =
      flying;
  return gravity_after == Fixed{} && thrust == Fixed{} && !top_speed && linear_drag == Fixed{} &&
         quadratic_drag == Fixed{} && !ballistics && gain_per_tick == Vector<Unit>{};
}

/// An age of a flight under gravity alone, and the velocity gained by then, which is rounded once.
struct ParabolaAge {
  ParabolaAge() = default;
  PROJSIM_INLINE ParabolaAge(const Flying& flying, const Seconds& age)
      : seconds(age), gained(integrate(flying.gravity, age)) {}

  Seconds seconds;
  Vec3 gained;
};

/// Returns the closed-form state under gravity alone. The mean velocity times the time is rounded
/// once.
PROJSIM_INLINE Kinematics on_parabola(const Kinematics& launch, const ParabolaAge& age) {
  const Vec3 velocity = launch.velocity + age.gained;
  return {launch.position + integrate<1>(launch.velocity + velocity, age.seconds), velocity};
}

/// Returns one step of a gravity-only flight that has a step order. Each stage rounds once.
PROJSIM_INLINE Kinematics apply_step_order(const Flying& flying, Kinematics state,
                                           const Seconds& step) {
  for (const Stage stage : flying.step_order) {
    switch (stage) {
      case Stage::kMove:
        state.position = state.position + integrate(state.velocity, step);
        break;
      case Stage::kAccelerate:
        state.velocity = state.velocity + integrate(flying.gravity, step);
        break;
      case Stage::kDrag:
        state.velocity = state.velocity * flying.keep_per_tick;
        break;
    }
  }
  return state;
}

/// What a flight depends on in one step, beside its own settings.
struct Conditions {
  Vec3 gravity;
  Medium medium;
  Fixed air_density;  ///< The density of the world's air, for which `quadratic_drag` is given.
  Fixed weightless;   ///< How much farther the projectile flies before gravity starts.
  Fixed thrust;
  Direction heading;  ///< The direction of thrust from a standstill.
  Unit keep_per_tick;
  std::span<const Stage> step_order;
};

Conditions conditions_for(const Flying& flying, const Air& air, Tick age, Fixed travelled);

/// Returns the deceleration from drag, as a fraction of the speed through the air per second.
Fixed drag_rate(const Flying& flying, const Conditions& conditions, const Vec3& velocity);

/// A standard drag function, as straight pieces of one width.
struct DragCurve {
  static constexpr std::int32_t kStep = 25;  ///< The width, in thousandths of Mach 1.
  static constexpr std::int32_t kPieces = 200;
  static constexpr Fixed kLastMach = Fixed::whole(kStep * kPieces / 1000);
  static constexpr std::int32_t kScale = 200;
  static constexpr std::int32_t kDivisor = kScale * 10'000;

  /// Both numbers are `kDivisor` times too large. The slope is for a thousandth of Mach 1.
  struct Piece {
    std::int32_t start;
    std::int32_t slope;
  };
  alignas(8) std::array<Piece, kPieces> pieces;
};

const DragCurve& drag_curve(Ballistics::Table table);

/// π/8 ÷ 703.07 (kg/m² per lb/in²), which turns a ballistic coefficient into an area per mass.
inline constexpr Unit kStandardArea{2'575'852'851'806'052};

/// Returns a standard drag coefficient: linear between table rows, and constant past Mach 5.
Fixed drag_coefficient(Ballistics::Table table, Fixed mach);

/// The fraction of the speed that drag removes in a sub-step is below a sixteenth, and so has at
/// most this many bits as a `Fixed`.
inline constexpr int kSubStepLossBits = Fixed::kFractionBits - 4;

/// Integrates any flight for `seconds`, which are `step_fraction` of a step.
///
/// A flight with no step order ("true motion") takes midpoint sub-steps, exact under gravity alone.
/// It takes enough of them, up to 64, that drag removes at most a sixteenth of the speed in each.
Kinematics fly(const Flying& flying, const Conditions& conditions, Kinematics from,
               const Seconds& seconds, Unit step_fraction);

}  // namespace projsim
