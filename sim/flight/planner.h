// Plans where a projectile goes if nothing is in its way.
#pragma once

#include "sim/flight/step_context.h"

namespace projsim {

/// Returns the rule that applies after the first impact, or null if that is not a bounce.
const impacts::Bounce* bounce_rule_of(const ProjectileType& type, const ExtendedState& state);

/// A view of one projectile, which changes nothing. The arguments must outlast it.
class FlightPlanner {
 public:
  enum class Stages : std::uint8_t { kAll, kAfterMove };

  FlightPlanner(const StepContext& context, const ProjectileType& type, const Flight& flight,
                const ExtendedState& state)
      : context_(context), type_(type), flight_(flight), state_(state) {}

  /// Returns the path through a whole step of a projectile that is flying or loose.
  PROJSIM_INLINE Segment whole_step(const Interval& step) const {
    const Kinematics from{flight_.position, flight_.velocity};
    if (!is_undisturbed()) {
      return plan(
          {from.position, state_.is_loose() ? after_loose_drag(from.velocity) : from.velocity},
          step.start, step);
    }
    if (!flying_->step_order.empty()) {
      return {from, apply_step_order(*flying_, from, context_.clock.step()), step};
    }
    const ParabolaAge age(*flying_, context_.clock.seconds(context_.now - flight_.fired));
    return {from, on_parabola({flight_.origin, flight_.launch_velocity}, age), step};
  }

  /// Returns the path from `from`, at the time `start`, toward the end of `step`. `kAfterMove`,
  /// which is for a loose projectile, leaves out the stages before MOVE.
  Segment plan(const Kinematics& from, const Seconds& start, const Interval& step,
               Stages stages = Stages::kAll) const;

  /// Whether nothing but gravity and `keep_per_tick` has acted on the projectile since its launch.
  bool is_undisturbed() const {
    return flying_ != nullptr && !state_.off_parabola && state_.media.empty() &&
           is_gravity_only(*flying_);
  }
  bool follows_step_order() const;
  /// Returns the water or wind that acts on the projectile, if any.
  std::optional<Medium> medium() const;

 private:
  Vec3 after_loose_drag(Vec3 velocity) const;
  Unit keep_per_tick(const Flying& flying) const;
  void make_loose(Conditions& conditions, Stages stages) const;

  const StepContext& context_;
  const ProjectileType& type_;
  const Flight& flight_;
  const ExtendedState& state_;
  const Flying* flying_ = std::get_if<Flying>(&type_.movement);
};

}  // namespace projsim
