// The trial flights of the aim solver, which go through the world's air with nothing in the way.
#pragma once

#include <projsim/math/algebra.h>

#include <algorithm>

#include "sim/flight/integrator.h"
#include "sim/weapons/aim.h"

namespace projsim {

/// Where a trial flight is at the time that was asked for.
struct TrialEnd {
  Vec3 position;
  Fixed path;  ///< The length flown. It is measured only for `max_distance` or `gravity_after`.
};

/// Each flight takes its steps from `steps_left`, and throws `Overspend` if that runs out.
class TrialFlights {
 public:
  /// The arguments must outlast the object.
  TrialFlights(const AimProblem& problem, const Air& air, const Clock& clock,
               std::uint64_t& steps_left)
      : problem_(problem), air_(air), clock_(clock), steps_left_(steps_left) {
    if (const auto* flying = std::get_if<Flying>(&problem.type.movement)) {
      flying_ = *flying;
    }
    measures_path_ = problem.type.max_distance || flying_.gravity_after != Fixed{};
    continuous_ = flying_;
    continuous_.step_order.clear();
    continuous_.linear_drag =
        flying_.linear_drag +
        quotient(kOne * (Unit::one() - flying_.keep_per_tick), to_fixed(clock.step()));
  }

  /// Flies tick by tick, as the projectile will.
  TrialEnd exact(Fixed seconds, const Direction& direction) {
    const Tick steps = std::max(clock_.ticks(to_seconds(seconds)), Tick{1});
    Kinematics from = launch_along(direction);
    Kinematics to = from;
    Fixed path;
    Tick age;
    if (has_closed_form(seconds)) {
      age = steps - Tick{1};
      to = fly(flying_, conditions_for(flying_, air_, {}, {}), from, clock_.seconds(age), {});
    }
    for (; age < steps && !is_lost(to); age = age + Tick{1}) {
      path = path + length_if_measured(to.position - from.position);
      Conditions conditions = conditions_for(flying_, air_, age, path);
      conditions.heading = direction;
      count_step();
      ++exact_steps_;
      from = to;
      to = fly(flying_, conditions, from, clock_.step(), Unit::one());
    }
    // The projectile is on the straight line between the ends of its last step.
    const Unit fraction = Interval{clock_.seconds(steps - Tick{1}), clock_.seconds(steps)}.share_at(
        to_seconds(seconds));
    return {lerp(from.position, to.position, fraction),
            path + length_if_measured(to.position - from.position) * fraction};
  }

  /// Flies in steps of many ticks: about 100 × `fineness` of them, whatever the tick rate. At a
  /// fineness of 1 it errs by about a thousandth of the distance. The result changes smoothly with
  /// the time and the direction, and so does its error.
  TrialEnd estimate(Fixed seconds, const Direction& direction, int fineness) {
    if (flying_.gain_per_tick != Vector<Unit>{}) {
      return exact(seconds, direction);  // A gain per tick has no continuous equivalent.
    }
    const Fixed one_tick = to_fixed(clock_.step());
    const Tick burn = std::min(flying_.burn.value_or(Tick{}), problem_.type.lifetime);
    const Fixed burn_end = to_fixed(clock_.seconds(burn));
    Kinematics state = launch_along(direction);
    Fixed path;
    for (Fixed now; now < seconds && !is_lost(state);) {
      const bool is_burning = now < burn_end;
      const Fixed left = (is_burning ? std::min(burn_end, seconds) : seconds) - now;
      Conditions conditions = conditions_for(continuous_, air_, is_burning ? Tick{} : burn, path);
      conditions.heading = direction;

      // A coarse step is 1/256 of the flight plus 1/16 of the time so far. Drag may take at most
      // 1/20 of the speed in it: past 1/16, `fly` splits the step, and its result jumps.
      const Fixed rate = std::max(drag_rate(continuous_, conditions, state.velocity), Fixed{1});
      // Under a force, a step is no longer than at the lowest tick rate, so that nothing overflows.
      const bool is_coasting = conditions.gravity == Vec3{} && conditions.thrust == Fixed{};
      const Fixed longest_step = is_coasting ? time_to_leave(state) : Fixed::whole(10);
      const Fixed coarse = std::min({Fixed{seconds.raw / 256 + now.raw / 16},
                                     quotient(Fixed{kOne.raw / 20}, rate), longest_step});
      Fixed step = std::min(std::max(Fixed{coarse.raw / fineness}, one_tick), left);
      count_step();
      Kinematics next = fly(continuous_, conditions, state, to_seconds(step), Unit::one());

      // A flight whose velocity has settled goes straight on, unless gravity is yet to start.
      if (step < left && max_abs_component(next.velocity - state.velocity) <= Fixed{2} &&
          conditions.weightless <= Fixed{}) {
        step = std::min(left, time_to_leave(next));
        next.position = state.position + integrate(next.velocity, to_seconds(step));
      }
      path = path + length_if_measured(next.position - state.position);
      state = next;
      now = now + step;
    }
    return {state.position, path};
  }

  /// Whether `exact` finds this flight by formula, in one step.
  bool has_closed_form(Fixed seconds) const {
    return is_gravity_only(flying_) && !has_step_order() && !measures_path_ &&
           times(times(length(flying_.gravity), seconds) + problem_.speed +
                     length(problem_.inherited_velocity),
                 seconds) < limits::kCoordinate;
  }

  bool has_step_order() const { return !flying_.step_order.empty(); }
  /// The number of steps in all the exact flights so far.
  std::uint64_t exact_steps() const { return exact_steps_; }

 private:
  /// A trial flight stops here, far outside the range, before its numbers can overflow.
  static constexpr Fixed kFarOutside = Fixed::whole(4'000'000);

  static bool is_lost(const Kinematics& state) {
    return max_abs_component(state.position) > kFarOutside || is_too_fast(state.velocity);
  }

  /// Returns the time that a flight of `kFarOutside` takes at the present speed.
  static Fixed time_to_leave(const Kinematics& state) {
    return quotient(kFarOutside, std::max(max_abs_component(state.velocity), Fixed{1}));
  }

  Kinematics launch_along(const Direction& direction) const {
    return {problem_.muzzle, direction * problem_.speed + problem_.inherited_velocity};
  }

  Fixed length_if_measured(const Vec3& travel) const {
    return measures_path_ ? length(travel) : Fixed{};
  }

  void count_step() {
    if (steps_left_ == 0) {
      throw Overspend{"steps"};
    }
    --steps_left_;
  }

  const AimProblem& problem_;
  const Air& air_;
  const Clock& clock_;
  std::uint64_t& steps_left_;
  Flying flying_;      ///< Any other movement is aimed as a straight flight.
  Flying continuous_;  ///< `flying_` with its loss per tick turned into drag, and no step order.
  bool measures_path_ = false;
  std::uint64_t exact_steps_ = 0;
};

}  // namespace projsim
