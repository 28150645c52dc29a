// Casts against other projectiles, which a projectile may stick in or strike.
#pragma once

#include <functional>
#include <optional>
#include <variant>
#include <vector>

#include "sim/flight/step_context.h"

namespace projsim {

/// Some projectiles as they are at the start of a step, indexed for casts.
class ProjectileBroadPhase {
 public:
  /// One projectile and its shape.
  struct Proxy {
    Projectile* projectile = nullptr;
    Vec3 centre;
    Vec3 move;  ///< How far it goes in the step, if it keeps its velocity.
    std::variant<Sphere, Box> shape;
    std::optional<BodyId> owner{};

    /// Returns the bounds of the shape through the whole step.
    CoarseBounds bounds() const;
  };

  struct Hit {
    const Proxy* one = nullptr;
    ShapeHit touch;
  };

  ProjectileBroadPhase() = default;
  explicit ProjectileBroadPhase(std::vector<Proxy> all);

  /// Returns the first projectile that `sweep` hits from outside. Ties go by id. The sweep lasts
  /// from the fraction `start` of the step to the fraction `end`.
  std::optional<Hit> cast(const Sweep& sweep, Unit start, Unit end,
                          const std::function<bool(const Proxy&)>& filter) const;

 private:
  std::vector<Proxy> all_;
  Tree tree_;
};

struct HittableProjectiles {
  ProjectileBroadPhase hosts;    ///< The stuck projectiles, which others may stick in.
  ProjectileBroadPhase targets;  ///< The projectiles that can be struck.
};

HittableProjectiles find_hittable_projectiles(const StepContext& context);

/// Returns the projectile's hit box, or nothing if it cannot be struck.
std::optional<ProjectileBroadPhase::Proxy> as_target(const StepContext& context,
                                                     Projectile& projectile);

}  // namespace projsim
