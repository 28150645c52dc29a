#include "sim/weapons/trial_flight.h"

#include <projsim/math/algebra.h>

#include <algorithm>

namespace projsim {
namespace {

/// A trial flight stops here, far outside the range, before its numbers can overflow.
constexpr Fixed kFarOutside = Fixed::whole(4'000'000);

bool is_lost(const Kinematics& state) {
  return largest_part(state.position) > kFarOutside || is_too_fast(state.velocity);
}

/// How long it takes to fly as far as `kFarOutside` at its present speed.
Fixed time_to_leave(const Kinematics& state) {
  return quotient(kFarOutside, std::max(largest_part(state.velocity), Fixed{1}));
}

}  // namespace

TrialFlights::TrialFlights(const Aiming& aiming, const Air& air, const Clock& clock,
                           std::uint64_t& steps_left)
    : aiming_(aiming), air_(air), clock_(clock), steps_left_(steps_left) {
  if (const auto* flying = std::get_if<Flying>(&aiming.type.movement)) {
    flying_ = *flying;
  }
  measures_path_ = aiming.type.max_distance || flying_.gravity_after != Fixed{};
  continuous_ = flying_;
  continuous_.step_order.clear();
  continuous_.linear_drag =
      flying_.linear_drag +
      quotient(kOne * (Unit::one() - flying_.keep_per_tick), to_fixed(clock.step()));
}

bool TrialFlights::has_closed_form(Fixed seconds) const {
  return is_plain(flying_) && !has_step_order() && !measures_path_ &&
         times(times(length(flying_.gravity), seconds) + aiming_.speed + length(aiming_.carry),
               seconds) < limits::kCoordinate;
}

TrialEnd TrialFlights::exact(Fixed seconds, const Direction& direction) {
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
  const Unit share = Interval{clock_.seconds(steps - Tick{1}), clock_.seconds(steps)}.share_at(
      to_seconds(seconds));
  return {lerp(from.position, to.position, share),
          path + length_if_measured(to.position - from.position) * share};
}

TrialEnd TrialFlights::estimate(Fixed seconds, const Direction& direction, int fineness) {
  if (flying_.gain_per_tick != Vector<Unit>{}) {
    return exact(seconds, direction);  // True motion has no force that is like this one.
  }
  const Fixed one_tick = to_fixed(clock_.step());
  const Tick burn = std::min(flying_.burn.value_or(Tick{}), aiming_.type.lifetime);
  const Fixed burn_end = to_fixed(clock_.seconds(burn));
  Kinematics state = launch_along(direction);
  Fixed path;
  for (Fixed now; now < seconds && !is_lost(state);) {
    const bool is_burning = now < burn_end;
    const Fixed left = (is_burning ? std::min(burn_end, seconds) : seconds) - now;
    Conditions conditions = conditions_for(continuous_, air_, is_burning ? Tick{} : burn, path);
    conditions.heading = direction;

    // Steps grow as the flight goes on. Drag takes at most a twentieth of the speed in one, since
    // past a sixteenth `fly` would split the step, and its result would jump.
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
    if (step < left && largest_part(next.velocity - state.velocity) <= Fixed{2} &&
        conditions.weightless <= Fixed{}) {
      step = std::min(left, time_to_leave(next));
      next.position = state.position + over(next.velocity, to_seconds(step));
    }
    path = path + length_if_measured(next.position - state.position);
    state = next;
    now = now + step;
  }
  return {state.position, path};
}

Kinematics TrialFlights::launch_along(const Direction& direction) const {
  return {aiming_.muzzle, direction * aiming_.speed + aiming_.carry};
}

Fixed TrialFlights::length_if_measured(const Vec3& travel) const {
  return measures_path_ ? length(travel) : Fixed{};
}

void TrialFlights::count_step() {
  if (steps_left_ == 0) {
    throw Overspend{"steps"};
  }
  --steps_left_;
}

}  // namespace projsim
