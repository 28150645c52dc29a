// The states that damage leaves an actor in for a time: immunity, and burning.
#include <algorithm>

#include "sim/combat/combat.h"

namespace projsim {
namespace {

constexpr std::string_view kFire = "fire";

Fixed burn_damage(const StepContext& context, BodyId actor, Fixed damage) {
  return damage_taken(profile_against(context, actor, {}), std::string(kFire), damage);
}

}  // namespace

Wound pass_immunity(const StepContext& context, BodyId actor, Fixed damage) {
  const BodyOverrides& state = context.actors.changes_of(actor).overrides;
  const bool is_immune = context.now < state.immune_until;
  const Wound wound{is_immune ? std::max(damage - state.immune_to, Fixed{}) : damage, is_immune};
  if (!wound.is_refused()) {
    const Tick until =
        is_immune ? state.immune_until : context.now + context.scenario[actor].actor->immunity;
    context.actors.change(actor, [&](Actors::Changes& changes) {
      changes.overrides.immune_until = until;
      changes.overrides.immune_to = damage;
    });
  }
  return wound;
}

bool ignite(const StepContext& context, BodyId actor, const Ignite& rule) {
  if (!context.actors.is_alive(actor) || burn_damage(context, actor, kOne) == Fixed{}) {
    return false;
  }
  context.actors.change(actor, [&](Actors::Changes& changes) {
    std::optional<Burning>& burning = changes.overrides.burning;
    const Tick last = context.now + rule.duration;
    if (!burning || burning->last < last) {
      burning = {context.now + Tick{1}, last, rule.interval, rule.damage};
    }
  });
  return true;
}

void burn_actors(const StepContext& context) {
  Actors& actors = context.actors;
  std::vector<BodyId> alight;
  std::copy_if(actors.burning().begin(), actors.burning().end(), std::back_inserter(alight),
               [&](BodyId actor) {
                 return actors.changes_of(actor).overrides.burning->next <= context.now;
               });
  std::sort(alight.begin(), alight.end(), [&](BodyId a, BodyId b) {
    return context.scenario[a].name < context.scenario[b].name;
  });
  for (const BodyId actor : alight) {
    Burning burning = *actors.changes_of(actor).overrides.burning;
    const bool burns = burning.next <= burning.last && actors.is_in_play(actor) &&
                       !stands_in_water(context, actor);
    burning.next = context.now + burning.interval;
    actors.change(actor, [&](Actors::Changes& changes) {
      changes.overrides.burning =
          burns && burning.next <= burning.last ? std::optional(burning) : std::nullopt;
    });
    if (burns) {
      deal_damage(
          context, [&](const Event::Details& details) { context.emit({}, details); }, actor,
          burn_damage(context, actor, burning.damage),
          [&](Fixed dealt, std::optional<Fixed> health) {
            return events::Damage{context.scenario[actor].name, dealt, health, kFire};
          });
    }
  }
}

std::optional<Tick> next_burn(const Actors& actors) {
  std::optional<Tick> first;
  for (const BodyId actor : actors.burning()) {
    const Tick next = actors.changes_of(actor).overrides.burning->next;
    first = std::min(first.value_or(next), next);
  }
  return first;
}

// The test is of the largest cube that fits at the bottom of the actor's bounds.
bool stands_in_water(const StepContext& context, BodyId actor) {
  if (!context.world.has_media()) {
    return false;
  }
  const QueryTime now = QueryTime::instant(context.instant());
  context.world.prepare(now.when);
  const Direction& up = context.scenario.up;
  const Bounds bounds = context.world.bounds_at(actor, now.when.end);
  const Vec3 size = bounds.high - bounds.low;
  const Vec3 foot = bounds.centre() - up * (bounds.size_along(up) * kHalf);
  const auto is_water = [&](BodyId body) {
    const auto* medium = volume_as<Medium>(context.scenario[body]);
    return medium == nullptr || medium->is_water;
  };
  return in_range(foot) &&
         !context.world
              .media_at(foot, std::min({size.x, size.y, size.z, limits::kProjectileSize}), now,
                        is_water)
              .empty();
}

}  // namespace projsim
