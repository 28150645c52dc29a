// At any time of flight T, the places that a shot can be form something near a sphere: exactly one,
// under gravity alone. Turning the shot toward the target's side of it leaves an overshoot along
// the launch direction. The low arc is the first T at which that is zero, and the high arc the
// next. If it never is, the T with the least shortfall gives the shot that comes nearest.
#include "sim/launchers/aim.h"

#include <algorithm>
#include <vector>

#include "sim/math/algebra.h"
#include "sim/projectiles/flying.h"

namespace projsim {
namespace {

constexpr Fixed kCloseEnough{1 << 12};  // 0.000001.

struct Trial {
  Fixed seconds;
  Direction direction;
  Fixed overshoot;
  Fixed path;  ///< Its length, if the type has a limit on that.
};

class Solver {
 public:
  Solver(const Aiming& aiming, const Scenario& scenario, const Clock& clock,
         std::uint64_t& steps_left)
      : aiming_(aiming),
        scenario_(scenario),
        clock_(clock),
        steps_left_(steps_left),
        direction_(normalize(aiming.target({}) - aiming.muzzle).value_or(scenario.up)) {
    if (const auto* flying = std::get_if<Flying>(&aiming.type.movement)) {
      flying_ = *flying;
    }
  }

  AimedShot solve() {
    // Past this, even the slowest step leaves the range; and the work has a bound.
    constexpr Tick kLongest{100'000};
    const Fixed last = to_fixed(clock_.seconds(std::min(aiming_.type.lifetime, kLongest)));
    std::vector<Trial> trials{trial_at({})};
    std::vector<Trial> roots;
    const std::size_t wanted = aiming_.high_arc ? 2 : 1;
    for (Fixed time = std::min(to_fixed(clock_.step()), last); roots.size() < wanted;
         time = std::min(time + Fixed{time.raw / 3}, last)) {
      trials.push_back(trial_at(time));
      const Trial& before = trials[trials.size() - 2];
      if (is_over(before) != is_over(trials.back())) {
        roots.push_back(root_between(before, trials.back()));
      }
      if (time == last || is_hopeless(trials)) {
        break;
      }
    }
    if (roots.empty()) {
      return near_the_limit(trials);
    }
    return shot_of(is_too_far(roots.back()) ? roots.front() : roots.back());
  }

 private:
  static bool is_over(const Trial& trial) {
    return trial.overshoot >= Fixed{} && trial.seconds > Fixed{};
  }
  bool is_too_far(const Trial& trial) const {
    return trial.path > aiming_.type.max_distance.value_or(trial.path);
  }
  /// A shot that is twice as far off as at the muzzle, and losing ground, is followed only while
  /// that is cheap.
  bool is_hopeless(const std::vector<Trial>& trials) const {
    constexpr std::uint64_t kManySteps = 200'000;
    const Fixed at_first = trials.front().overshoot;
    const Fixed now = trials.back().overshoot;
    return now < -limits::kCoordinate ||
           (steps_ > kManySteps &&
            now < std::min(at_first + at_first, trials[trials.size() - 2].overshoot));
  }

  AimedShot shot_of(const Trial& root) const {
    return {root.direction, root.seconds,
            is_too_far(root) ? root.path - *aiming_.type.max_distance : Fixed{}};
  }

  /// Both roots may lie between two trials, so it looks for the peak by ternary search.
  AimedShot near_the_limit(const std::vector<Trial>& trials) {
    const auto best =
        std::max_element(trials.begin(), trials.end(),
                         [](const Trial& a, const Trial& b) { return a.overshoot < b.overshoot; });
    Trial low = *(best == trials.begin() ? best : best - 1);
    Trial high = *(best + 1 == trials.end() ? best : best + 1);
    while (high.seconds - low.seconds > Fixed{1 << 14}) {
      const Fixed third{(high.seconds - low.seconds).raw / 3};
      const Trial left = trial_at(low.seconds + third);
      const Trial right = trial_at(high.seconds - third);
      if (const Trial& peak = left.overshoot < right.overshoot ? right : left; is_over(peak)) {
        return shot_of(root_between(peak, aiming_.high_arc ? high : low));
      }
      if (left.overshoot < right.overshoot) {
        low = left;
      } else {
        high = right;
      }
    }
    return {high.direction, high.seconds,
            -high.overshoot <= kCloseEnough ? Fixed{} : -high.overshoot};
  }

  /// By false position, with every third try a halving so that neither end can stick.
  Trial root_between(Trial a, Trial b) {
    for (int round = 1; abs(a.seconds - b.seconds) > Fixed{1}; ++round) {
      const Unit share = round % 3 == 0
                             ? kHalf
                             : share_within(abs(a.overshoot), abs(a.overshoot) + abs(b.overshoot));
      const Trial next = trial_at(a.seconds + (b.seconds - a.seconds) * share);
      if (abs(next.overshoot) <= kCloseEnough) {
        return next;
      }
      (is_over(next) == is_over(a) ? a : b) = next;
    }
    return a;
  }

  Trial trial_at(Fixed seconds) {
    const Vec3 target = aiming_.target(to_seconds(seconds));
    Fixed radius = times(aiming_.speed, seconds);  // Of the sphere, until it has been measured.
    Vec3 miss = target - place_at(seconds, direction_);
    constexpr int kMostTurns = 40;
    for (int turn = 0; turn < kMostTurns; ++turn) {
      const bool is_behind = dot(miss, direction_) < -radius;
      if (!is_behind && length(flattened(miss, direction_)) <= kCloseEnough) {
        break;
      }
      const Direction next = normalize(direction_ * radius + miss).value_or(direction_);
      const Vec3 next_miss = target - place_at(seconds, next);
      if (const Fixed turned = length(next * kOne - direction_ * kOne); turned > Fixed{1 << 16}) {
        radius = std::min(quotient(length(miss - next_miss), turned), Fixed::whole(8'000'000));
      }
      direction_ = next;
      miss = next_miss;
    }
    return {seconds, direction_, -dot(miss, direction_), path_};
  }

  void count_step() {
    if (steps_left_ == 0) {
      throw Overspend{"steps"};
    }
    --steps_left_;
    ++steps_;
  }

  /// On the straight step that it is in at that time.
  Vec3 place_at(Fixed seconds, const Direction& direction) {
    const Tick steps = std::max(clock_.ticks(to_seconds(seconds)), Tick{1});
    const Kinematics launch{aiming_.muzzle, direction * aiming_.speed + aiming_.carry};
    const auto is_lost = [](const Kinematics& state) {
      return largest_part(state.position) > Fixed::whole(4'000'000) || is_too_fast(state.velocity);
    };
    Kinematics from = launch;
    Kinematics to = launch;
    path_ = {};
    const bool is_measured = aiming_.type.max_distance || flying_.gravity_after != Fixed{};
    // Gravity alone needs only the last step, unless it has left the range by then.
    const bool skips =
        is_plain(flying_) && flying_.step_order.empty() && !is_measured &&
        times(times(length(flying_.gravity), seconds) + aiming_.speed + length(aiming_.carry),
              seconds) < limits::kCoordinate;
    Tick age = skips ? steps - Tick{1} : Tick{};
    if (skips) {
      to = fly(flying_, conditions_for(flying_, scenario_.air, {}, {}), launch, clock_.seconds(age),
               {});
    }
    for (; age < steps && !is_lost(to); age = age + Tick{1}) {
      path_ = is_measured ? path_ + length(to.position - from.position) : path_;
      Conditions conditions = conditions_for(flying_, scenario_.air, age, path_);
      conditions.heading = direction;
      count_step();
      from = to;
      to = fly(flying_, conditions, from, clock_.step(), Unit::one());
    }
    const Unit share = Interval{clock_.seconds(steps - Tick{1}), clock_.seconds(steps)}.share_at(
        to_seconds(seconds));
    path_ = is_measured ? path_ + length(to.position - from.position) * share : path_;
    return lerp(from.position, to.position, share);
  }

  const Aiming& aiming_;
  const Scenario& scenario_;
  const Clock& clock_;
  std::uint64_t& steps_left_;
  Flying flying_;  ///< Any other movement is aimed as a straight flight.
  Direction direction_;
  Fixed path_;
  std::uint64_t steps_ = 0;  ///< In all trials so far.
};

}  // namespace

AimedShot solve_aim(const Aiming& aiming, const Scenario& scenario, const Clock& clock,
                    std::uint64_t& steps_left) {
  if (const auto* hitscan = std::get_if<Hitscan>(&aiming.type.movement)) {
    const Vec3 line = aiming.target({}) - aiming.muzzle;
    return {normalize(line).value_or(scenario.up),
            {},
            std::max(length(line) - hitscan->range, Fixed{})};
  }
  if (std::holds_alternative<Zigzag>(aiming.type.movement) ||
      std::holds_alternative<Gliding>(aiming.type.movement)) {  // These find their own way.
    return {normalize(aiming.target({}) - aiming.muzzle).value_or(scenario.up), {}, {}};
  }
  return Solver(aiming, scenario, clock, steps_left).solve();
}

}  // namespace projsim
