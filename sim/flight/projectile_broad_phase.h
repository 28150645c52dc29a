#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "sim/flight/step_context.h"

namespace projsim {

/// Projectiles that others may meet, as they are at the start of a step.
class ProjectileBroadPhase {
 public:
  struct One {
    Shot shot;
    Vec3 centre;
    Vec3 move;  ///< In the step, if it keeps its velocity.
    std::variant<Sphere, Box> shape;
    std::optional<BodyId> owner{};
  };

  struct Met {
    const One* one = nullptr;
    ShapeHit touch;
  };

  ProjectileBroadPhase() = default;
  /// Those that are stuck, which others may stick in.
  static ProjectileBroadPhase perches(const StepContext& context);
  /// Those that can be struck.
  static ProjectileBroadPhase targets(const StepContext& context);

  /// The first that `sweep` meets from outside, by time and then by id. The sweep is made between
  /// two shares of the step.
  std::optional<Met> cast(const Sweep& sweep, Unit start, Unit end,
                          const std::function<bool(const One&)>& counts) const;

 private:
  explicit ProjectileBroadPhase(std::vector<One> all);

  std::vector<One> all_;
  Tree tree_;
};

struct HittableProjectiles {
  ProjectileBroadPhase perches;
  ProjectileBroadPhase targets;
};

/// Nothing unless the projectile can be struck.
std::optional<ProjectileBroadPhase::One> as_target(const StepContext& context, std::size_t slot);

}  // namespace projsim
