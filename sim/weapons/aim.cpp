// At any time of flight T, the places that a shot can reach form roughly a sphere, and under
// gravity alone exactly a sphere. For each T, the solver turns the shot until it misses the target
// only along the launch direction. That signed miss is the overshoot. The low arc is the first T at
// which the overshoot is zero, and the high arc is the next. If it is never zero, the T with the
// least shortfall gives the nearest shot.
//
// That search takes a hundred flights or more. A short flight is flown tick by tick each time. For
// a long one the search runs on a cheap estimate, which one or two real flights then correct.
#include "sim/weapons/aim.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "sim/weapons/trial_flight.h"

namespace projsim {
namespace {

constexpr Fixed kRootTolerance{1 << 12};  // 0.000001.
constexpr Fixed kHitTolerance{kOne.raw / 1000};

/// The best direction for one time of flight, and how far that shot passes the target.
struct Trial {
  Fixed seconds;
  Direction direction;
  Fixed overshoot;
  Fixed path;   ///< The length flown, if the projectile's type has a limit on that.
  Fixed error;  ///< How far the shot passes from the target, if the search did not converge.
  Fixed gap{};  ///< How far the shot misses a frozen target that jumps past it.
};

/// Returns where a shot in a direction is after a number of seconds.
using FlightModel = std::function<TrialEnd(Fixed, const Direction&)>;

/// What each trial takes as its first guess at the radius of the sphere.
enum class RadiusGuess : std::uint8_t {
  kWithoutDrag,
  kLastMeasured,  ///< After a long flight through drag, the sphere is far smaller than without.
};

/// Searches the times of flight up to `last` for the arc that was asked for.
class ArcSearch {
 public:
  ArcSearch(const AimProblem& problem, const Direction& up, const Clock& clock, FlightModel model,
            Fixed last, RadiusGuess guess)
      : problem_(problem),
        clock_(clock),
        model_(std::move(model)),
        last_(last),
        guess_(guess),
        direction_(normalize(problem.target({}) - problem.muzzle).value_or(up)) {
    trials_.push_back(trial_at({}));
  }

  Fixed searched_until() const { return trials_.back().seconds; }
  /// Each time of flight that the search tries is a third longer than the one before.
  Fixed next_time() const {
    const Fixed time = searched_until();
    return std::min(trials_.size() == 1 ? to_fixed(clock_.step()) : time + Fixed{time.raw / 3},
                    last_);
  }
  bool has_root() const { return !roots_.empty(); }
  bool has_found_arc() const { return roots_.size() >= (problem_.high_arc ? 2U : 1U); }
  bool is_finished() const {
    return has_found_arc() || (trials_.size() > 1 && searched_until() == last_);
  }

  /// How far short of the target the latest trial fell.
  Fixed shortfall() const { return -trials_.back().overshoot; }
  Fixed first_shortfall() const { return -trials_.front().overshoot; }
  bool is_falling_behind() const {
    return trials_.size() > 1 && trials_.back().overshoot < trials_[trials_.size() - 2].overshoot;
  }

  void try_next_time() {
    trials_.push_back(trial_at(next_time()));
    const Trial& before = trials_[trials_.size() - 2];
    if (overshoots(before) != overshoots(trials_.back())) {
      roots_.push_back(root_between(before, trials_.back()));
    }
  }

  /// Returns the best shot among the times that have been searched.
  AimedShot best_shot() {
    if (roots_.empty()) {
      return nearest_approach();
    }
    const Trial& latest = roots_.back();
    AimedShot shot = shot_of(misses_target(latest) ? roots_.front() : latest);
    shot.is_only_arc = problem_.high_arc && roots_.size() == 1;
    has_converged_ = has_converged_ && !misses_target(latest);
    return shot;
  }

  /// False if `best_shot` found an arc but could not turn the shot onto the target.
  bool has_converged() const { return has_converged_; }

 private:
  static bool overshoots(const Trial& trial) {
    return trial.overshoot >= Fixed{} && trial.seconds > Fixed{};
  }
  bool is_too_far(const Trial& trial) const {
    return trial.path > problem_.type.max_distance.value_or(trial.path);
  }

  static bool misses_target(const Trial& root) { return root.error > kHitTolerance; }

  AimedShot shot_of(const Trial& root) {
    has_converged_ = !misses_target(root);
    const Fixed miss = has_converged_ ? root.gap : root.error;
    return {root.direction, root.seconds,
            is_too_far(root) ? root.path - *problem_.type.max_distance : miss};
  }

  /// Finds the overshoot's peak by ternary search, since both roots may lie between two trials.
  AimedShot nearest_approach() {
    const auto best =
        std::max_element(trials_.begin(), trials_.end(),
                         [](const Trial& a, const Trial& b) { return a.overshoot < b.overshoot; });
    Trial low = *(best == trials_.begin() ? best : best - 1);
    Trial high = *(best + 1 == trials_.end() ? best : best + 1);
    constexpr Fixed kTimeTolerance{1 << 14};  // 0.000004 s.
    while (high.seconds - low.seconds > kTimeTolerance) {
      const Fixed third{(high.seconds - low.seconds).raw / 3};
      const Trial left = trial_at(low.seconds + third);
      const Trial right = trial_at(high.seconds - third);
      if (const Trial& peak = left.overshoot < right.overshoot ? right : left; overshoots(peak)) {
        return shot_of(root_between(peak, problem_.high_arc ? high : low));
      }
      if (left.overshoot < right.overshoot) {
        low = left;
      } else {
        high = right;
      }
    }
    return {high.direction, high.seconds,
            -high.overshoot <= kRootTolerance ? Fixed{} : -high.overshoot};
  }

  /// Finds a root by false position. Every third try is a bisection, so that neither end can stick.
  Trial root_between(Trial a, Trial b) {
    for (int round = 1; abs(a.seconds - b.seconds) > Fixed{1}; ++round) {
      const Unit fraction =
          round % 3 == 0 ? kHalf
                         : clamped_fraction(abs(a.overshoot), abs(a.overshoot) + abs(b.overshoot));
      const Trial next = trial_at(a.seconds + (b.seconds - a.seconds) * fraction);
      if (abs(next.overshoot) <= kRootTolerance) {
        return next;
      }
      (overshoots(next) == overshoots(a) ? a : b) = next;
    }
    const Vec3 jump =
        problem_.target(to_seconds(a.seconds)) - problem_.target(to_seconds(b.seconds));
    if (length(jump) <= kHitTolerance) {  // The target is steady, so the flight itself jumps.
      a.error = std::max(a.error, abs(a.overshoot));
      return a;
    }
    return problem_.meets_frozen_target ? root_across_jump(a, b) : a;
  }

  /// A frozen target stands still within each step, so it can jump past the shot between two steps.
  /// `a` and `b` aim at it on either side of that jump. Returns one that hits, or else the nearer.
  Trial root_across_jump(const Trial& a, const Trial& b) const {
    const Tick before = std::max(clock_.ticks(to_seconds(std::min(a.seconds, b.seconds))), Tick{1});
    for (const Trial& trial : {a, b}) {
      const auto place = [&](Tick age) {
        return model_(to_fixed(clock_.seconds(age)), trial.direction).position;
      };
      for (const Tick step : {before, before + Tick{1}}) {
        if (problem_.meets_frozen_target(place(step - Tick{1}), place(step), step)) {
          return trial;
        }
      }
    }
    Trial nearer = abs(b.overshoot) < abs(a.overshoot) ? b : a;
    nearer.gap = abs(nearer.overshoot);
    return nearer;
  }

  /// Turns the shot until, after `seconds`, it misses the target only along its launch direction.
  Trial trial_at(Fixed seconds) {
    const Vec3 target = problem_.target(to_seconds(seconds));
    Fixed radius = times(problem_.speed, seconds);  // A guess at the sphere's radius.
    if (guess_ == RadiusGuess::kLastMeasured) {
      radius = radius * radius_fraction_;
    }
    TrialEnd end = model_(seconds, direction_);
    Vec3 miss = target - end.position;
    constexpr int kMostTurns = 40;
    constexpr Fixed kLeastMeasurableTurn{1 << 16};  // 0.000015 radians.
    for (int turn = 0; turn < kMostTurns; ++turn) {
      const bool is_behind = dot(miss, direction_) < -radius;
      if (!is_behind && length(project_on_plane(miss, direction_)) <= kRootTolerance) {
        break;
      }
      const Direction next = normalize(direction_ * radius + miss).value_or(direction_);
      end = model_(seconds, next);
      const Vec3 next_miss = target - end.position;
      if (const Fixed turned = length(next * kOne - direction_ * kOne);
          turned > kLeastMeasurableTurn) {
        radius = std::min(quotient(length(miss - next_miss), turned), Fixed::whole(8'000'000));
        radius_fraction_ = clamped_fraction(radius, times(problem_.speed, seconds));
      }
      direction_ = next;
      miss = next_miss;
    }
    return {seconds, direction_, -dot(miss, direction_), end.path,
            length(project_on_plane(miss, direction_))};
  }

  const AimProblem& problem_;
  const Clock& clock_;
  FlightModel model_;
  Fixed last_;
  RadiusGuess guess_;
  Direction direction_;                 ///< The latest trial's, from which the next one starts.
  Unit radius_fraction_ = Unit::one();  ///< The radius last measured, over the one without drag.
  bool has_converged_ = true;
  std::vector<Trial> trials_;
  std::vector<Trial> roots_;
};

/// Chooses between the exact search and the estimate.
class AimSolver {
 public:
  AimSolver(const AimProblem& problem, const Scenario& scenario, const Clock& clock,
            std::uint64_t& steps_left)
      : problem_(problem),
        up_(scenario.up),
        clock_(clock),
        flights_(problem, scenario.air, clock, steps_left) {}

  AimedShot solve() {
    ArcSearch exact = exact_search([&](Fixed seconds, const Direction& direction) {
      return flights_.exact(seconds, direction);
    });
    const auto should_continue = [&] { return !exact.is_finished() && !is_unpromising(exact); };
    const Fixed lifetime = seconds_of(problem_.type.lifetime);
    // Most aims are settled by trials that cost less than an estimate.
    while (should_continue() && (is_short(lifetime) || is_within(kCheapTrial, exact.next_time()))) {
      exact.try_next_time();
    }

    std::optional<AimedShot> estimate;
    if (!exact.has_found_arc() && exact.searched_until() < lifetime) {
      // Longer trials are costly, so the estimate says first whether they are worth flying.
      estimate = solve_estimate(1, {}, {});
      if (!is_short(estimate->seconds) && !is_exact_search_cheap()) {
        return refined(*estimate);
      }
      // An arc that is the only one within the lifetime needs no trials long after it.
      while (
          should_continue() &&
          !(exact.has_root() && exact.searched_until() > estimate->seconds + estimate->seconds)) {
        exact.try_next_time();
      }
      if (exact.searched_until() < estimate->seconds) {
        return refined(*estimate);
      }
    }
    const AimedShot shot = exact.best_shot();
    return exact.has_converged() ? shot : refined(estimate ? *estimate : solve_estimate(1, {}, {}));
  }

 private:
  // These choose between the exact search and the estimate, whose results differ in their last
  // bits. So changing any of them changes the golden logs.
  static constexpr Tick kCheapTrial{300};
  static constexpr Tick kShortFlight{1200};
  static constexpr Tick kCheapSearch{300'000};
  static constexpr Tick kLongestExactTrial{100'000};
  static constexpr std::uint64_t kManySteps = 200'000;

  Fixed seconds_of(Tick ticks) const { return to_fixed(clock_.seconds(ticks)); }

  ArcSearch exact_search(FlightModel model) const {
    const Fixed last = seconds_of(std::min(problem_.type.lifetime, kLongestExactTrial));
    return {problem_, up_, clock_, std::move(model), last, RadiusGuess::kWithoutDrag};
  }

  /// Whether an exact trial of this time takes at most `steps` steps.
  bool is_within(Tick steps, Fixed seconds) const {
    return seconds <= seconds_of(steps) || flights_.has_closed_form(seconds);
  }
  bool is_short(Fixed seconds) const { return is_within(kShortFlight, seconds); }

  /// Predicts the cost of the exact search, by running it on the estimate and counting its ticks.
  bool is_exact_search_cheap() {
    Tick steps;
    ArcSearch search = exact_search([&](Fixed seconds, const Direction& direction) {
      steps =
          steps + (flights_.has_closed_form(seconds) ? Tick{1} : clock_.ticks(to_seconds(seconds)));
      return steps <= kCheapSearch ? flights_.estimate(seconds, direction, 1) : TrialEnd{};
    });
    while (!search.is_finished() && steps <= kCheapSearch) {
      search.try_next_time();
    }
    search.best_shot();
    return steps <= kCheapSearch;
  }

  /// Whether to spend no more exact trials on longer flights. The estimate still searches those.
  bool is_unpromising(const ArcSearch& exact) const {
    return (exact.searched_until() > Fixed{} && exact.shortfall() > limits::kCoordinate) ||
           (flights_.exact_steps() > kManySteps && exact.is_falling_behind() &&
            exact.shortfall() > exact.first_shortfall() + exact.first_shortfall());
  }

  /// Searches the whole lifetime by the estimate, which is known to err by `error` at `time`.
  AimedShot solve_estimate(int fineness, const TrialEnd& error, Fixed time) {
    constexpr Fixed kLongestFlight = Fixed::whole(1'000'000);
    const auto corrected = [&](Fixed seconds, const Direction& direction) {
      const TrialEnd end = flights_.estimate(seconds, direction, fineness);
      const Unit fraction = clamped_fraction(seconds, time);
      return TrialEnd{end.position + error.position * fraction, end.path + error.path * fraction};
    };
    ArcSearch search(problem_, up_, clock_, corrected,
                     std::min(seconds_of(problem_.type.lifetime), kLongestFlight),
                     RadiusGuess::kLastMeasured);
    // The search stops once the shot has fallen away from the target by more than `kCoordinate`.
    while (!search.is_finished() &&
           (search.shortfall() <= limits::kCoordinate || !search.is_falling_behind() ||
            search.shortfall() <= search.first_shortfall())) {
      search.try_next_time();
    }
    return search.best_shot();
  }

  /// Refines a shot by defect correction: measure the estimate's error at the last solution, and
  /// solve again with that error added. The first two measurements are finer estimates, and the
  /// rest are real flights.
  AimedShot refined(AimedShot shot) {
    constexpr int kMostRounds = 12;
    constexpr int kFinest = 64;
    constexpr Fixed kTolerance{1 << 16};  // 0.000015.
    for (int round = 0; round < kMostRounds; ++round) {
      const bool is_real = round >= 2;
      const TrialEnd better =
          is_real ? flights_.exact(shot.seconds, shot.direction)
                  : flights_.estimate(shot.seconds, shot.direction, round == 0 ? 8 : kFinest);
      // At the very limit of reach a small error moves the solution far, and the rounds converge
      // only if the estimate is finer.
      const int fineness = round < 4 ? 1 : round < 6 ? 8 : kFinest;
      const TrialEnd rough = flights_.estimate(shot.seconds, shot.direction, fineness);
      const TrialEnd error{better.position - rough.position, better.path - rough.path};
      const AimedShot last = std::exchange(shot, solve_estimate(fineness, error, shot.seconds));

      const Fixed size = length(error.position) + abs(error.path);
      const bool misses_widely = !flights_.has_step_order() &&
                                 shot.miss.raw > length(better.position - problem_.muzzle).raw / 16;
      // The error changes by about its own size over a radian, or over the whole time of flight.
      const Fixed shift = length(shot.direction * size - last.direction * size) +
                          size * clamped_fraction(abs(shot.seconds - last.seconds), last.seconds);
      if (misses_widely || (is_real && (shift <= kTolerance || shot.miss > size))) {
        break;
      }
    }
    return shot;
  }

  const AimProblem& problem_;
  Direction up_;
  const Clock& clock_;
  TrialFlights flights_;
};

/// Returns the high arc of a projectile that ends before it comes down, if there is such an arc.
/// Its miss is how far from the target the projectile ends.
std::optional<AimedShot> high_arc_past_lifetime(const AimProblem& problem, const Scenario& scenario,
                                                const Clock& clock, std::uint64_t& steps_left) {
  constexpr Fixed kLongestLob = Fixed::whole(1000);
  ProjectileType lasting = problem.type;
  lasting.lifetime = clock.ticks(to_seconds(kLongestLob));
  if (lasting.lifetime <= problem.type.lifetime) {
    return std::nullopt;
  }
  const AimProblem lob{lasting,        problem.speed, problem.muzzle,
                       problem.target, true,          problem.inherited_velocity};
  AimedShot shot = AimSolver(lob, scenario, clock, steps_left).solve();
  const Seconds lifetime = clock.seconds(problem.type.lifetime);
  if (shot.is_only_arc || shot.seconds <= to_fixed(lifetime)) {
    return std::nullopt;
  }
  const TrialEnd end = TrialFlights(lob, scenario.air, clock, steps_left)
                           .estimate(to_fixed(lifetime), shot.direction, 1);
  shot.miss = std::max(length(end.position - problem.target(lifetime)), Fixed{1});
  return shot;
}

}  // namespace

AimedShot solve_aim(const AimProblem& problem, const Scenario& scenario, const Clock& clock,
                    std::uint64_t& steps_left) {
  const Movement& movement = problem.type.movement;
  const auto* hitscan = std::get_if<Hitscan>(&movement);
  // These are aimed straight at the target: they take no time, or they steer themselves.
  if (hitscan != nullptr || std::holds_alternative<Zigzag>(movement) ||
      std::holds_alternative<Gliding>(movement)) {
    const Vec3 line = problem.target({}) - problem.muzzle;
    const Fixed miss = hitscan != nullptr ? length(line) - hitscan->range : Fixed{};
    return {normalize(line).value_or(scenario.up), {}, std::max(miss, Fixed{})};
  }
  const AimedShot shot = AimSolver(problem, scenario, clock, steps_left).solve();
  const auto* flying = std::get_if<Flying>(&movement);
  return shot.is_only_arc && flying != nullptr && flying->gravity != Vec3{}
             ? high_arc_past_lifetime(problem, scenario, clock, steps_left).value_or(shot)
             : shot;
}

}  // namespace projsim
