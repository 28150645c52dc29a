// The flights that aiming tries: through the world's air, with nothing in the way.
#pragma once

#include "sim/flight/flying.h"
#include "sim/weapons/aim.h"

namespace projsim {

/// Where a trial flight is at the time that was asked for.
struct TrialEnd {
  Vec3 position;
  Fixed path;  ///< The length flown. It is measured only if the projectile has a use for it.
};

/// Each flight takes its steps from `steps_left`, and throws `Overspend` if they are too few.
class TrialFlights {
 public:
  /// The arguments must outlast the object.
  TrialFlights(const Aiming& aiming, const Air& air, const Clock& clock, std::uint64_t& steps_left);

  /// Flies tick by tick, as the projectile will.
  TrialEnd exact(Fixed seconds, const Direction& direction);

  /// Flies in steps of many ticks: about 100 × `fineness` of them, whatever the tick rate. At a
  /// fineness of 1 it errs by about a thousandth of the distance. The result changes smoothly with
  /// the time and the direction, and so does its error.
  TrialEnd estimate(Fixed seconds, const Direction& direction, int fineness);

  /// Whether `exact` finds this flight by formula, in one step.
  bool has_closed_form(Fixed seconds) const;
  bool has_step_order() const { return !flying_.step_order.empty(); }
  /// In all the exact flights so far.
  std::uint64_t exact_steps() const { return exact_steps_; }

 private:
  Kinematics launch_along(const Direction& direction) const;
  Fixed length_if_measured(const Vec3& travel) const;
  void count_step();

  const Aiming& aiming_;
  const Air& air_;
  const Clock& clock_;
  std::uint64_t& steps_left_;
  Flying flying_;      ///< Any other movement is aimed as a straight flight.
  Flying continuous_;  ///< The true motion that is nearest to `flying_`.
  bool measures_path_ = false;
  std::uint64_t exact_steps_ = 0;
};

}  // namespace projsim
