// Minecraft's rule for how a hit knocks an actor back.
#include <algorithm>

#include "sim/combat/combat.h"

namespace projsim {
namespace {

/// Whether the actor is said to be on the ground, or has a solid within a 20th of its height below.
bool is_on_ground(const StepContext& context, BodyId body) {
  const bool is_falling = context.actors.changes_of(body).overrides.falling;
  if (is_falling || context.scenario[body].actor->on_ground) {
    return !is_falling;
  }
  const Direction& up = context.scenario.up;
  const Bounds bounds = context.world.bounds_at(body, context.instant());
  const Fixed height = bounds.size_along(up);
  const Vec3 below = bounds.centre() - up * (height * kHalf + Fixed{height.raw / 20});
  return in_range(bounds.centre()) && in_range(below) &&
         !has_line_of_sight(context.world, bounds.centre(), below,
                            QueryTime::instant(context.instant()));
}

}  // namespace

Vec3 knockback_of(const StepContext& context, BodyId actor, const HitKnockback& rule,
                  const Vec3& travel, bool was_immune) {
  const Actor& target = *context.scenario[actor].actor;
  const Direction& up = context.scenario.up;
  const Direction ahead = direction_or_zero(project_on_plane(travel, up));
  const Unit felt = Unit::one() - target.knockback_resistance;
  Vec3 change;
  if (const Fixed speed = rule.speed * felt; speed != Fixed{} && !was_immune) {
    const Knockback* earlier = context.actors.knockback(actor);
    const Vec3 old =
        earlier != nullptr ? earlier->velocity_at(context.instant(), target.friction) : Vec3{};
    change = ahead * speed - project_on_plane(old, up) * (Unit::one() - rule.keep);
    if (is_on_ground(context, actor)) {
      const Fixed rising = dot(old, up);
      change = change + up * (std::min(rising * rule.keep + speed, rule.max_lift) - rising);
    }
  }
  if (const Vec3 extra = ahead * (rule.extra * felt); extra != Vec3{}) {
    change = change + extra + up * rule.extra_lift;
  }
  return change;
}

}  // namespace projsim
