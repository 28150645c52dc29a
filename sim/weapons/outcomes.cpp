// Applies the outcomes of the projectiles' steps to the world, in order of time.
#include <algorithm>

#include "sim/base/prefetch.h"
#include "sim/combat/combat.h"
#include "sim/flight/kinematics.h"
#include "sim/flight/step_context.h"
#include "sim/flight/step_outcomes.h"
#include "sim/weapons/actor_control.h"
#include "sim/weapons/muzzle.h"
#include "sim/weapons/weapon_context.h"

namespace projsim {
namespace {

Direction axis_of(const Spawn& spawn, const Burst& burst, const Direction& up) {
  const Direction normal = burst.normal.value_or(up);
  switch (spawn.toward) {
    case Spawn::Toward::kTravel:
      return normalize(burst.at.velocity).value_or(normal);
    case Spawn::Toward::kNormal:
      return normal;
    case Spawn::Toward::kReflection:
      return normalize(burst.normal ? reflected(burst.at.velocity, normal) : burst.at.velocity)
          .value_or(normal);
    case Spawn::Toward::kUp:
      break;
  }
  return up;
}

/// Children are numbered through all of the type's entries, so no entry renames another's.
void spawn_children(const WeaponContext& context, const Outcome& outcome, const Burst& burst,
                    Spawn::When when) {
  const Direction& up = context.scenario.up;
  std::uint32_t number = 0;
  for (const Spawn& spawn : context.scenario[outcome.shot.type].spawns) {
    for (std::uint32_t i = 1; spawn.when == when && i <= spawn.count; ++i) {
      Shot child = outcome.shot;
      *std::find(child.id.lineage.begin(), child.id.lineage.end(), 0) =
          static_cast<std::uint16_t>(number + i);
      child.type = spawn.type;
      child.key = hash_of(child.id);
      if (!context.random(child, "chance").chance(spawn.chance)) {
        continue;
      }
      const Direction direction =
          context.random(child, "spawn")
              .within(Frame::looking(axis_of(spawn, burst, up), up), spawn.cone);
      // A larger child would start inside the surface.
      const ProjectileType& type = context.scenario[spawn.type];
      const Fixed excess = type.radius - context.scenario[outcome.shot.type].radius;
      const Seconds time = std::min(to_seconds(outcome.time), context.instant());
      const Vec3 start = clamp_to_walls(
          type, context.world, query_time_at(type, burst.rewind, time), burst.clear,
          burst.clear + burst.normal.value_or(Direction{}) * std::max(excess, Fixed{}));
      launch(context, {child, time, start, Frame::looking(direction, up),
                       direction * spawn.speed + burst.at.velocity * spawn.inherit, burst.rewind});
    }
    number += spawn.count;
  }
}

void apply(const WeaponContext& context, const Outcome& outcome, const Event::Details& details) {
  context.emit(outcome.time, outcome.shot, details);
}

void apply(const WeaponContext& context, const Outcome& outcome, const ContactRecord& record) {
  apply_contact(context, outcome, record);
}

void emit_end(const WeaponContext& context, const Outcome& outcome, EndReason reason,
              const Vec3& position) {
  context.emit(outcome.time, outcome.shot, events::End{reason, position});
  if (!context.scenario[outcome.shot.type].callbacks.empty()) {
    call_back(context, outcome.shot, outcome.time, Callback::When::kEnd,
              {.name = {}, .position = position});
  }
}

void apply(const WeaponContext& context, const Outcome& outcome,
           const FinalContact& final_contact) {
  apply_contact(context, outcome, final_contact.record);
  emit_end(context, outcome, EndReason::kImpact, final_contact.record.at.position);
}

void apply(const WeaponContext& context, const Outcome& outcome, const Landing& landing) {
  spawn_children(context, outcome, landing.burst, Spawn::When::kImpact);
}

void apply(const WeaponContext& context, const Outcome& outcome, const RollEnd& end) {
  call_back(context, outcome.shot, outcome.time, Callback::When::kRollEnd,
            {.name = {}, .position = end.position, .completed = end.completed});
}

/// The step has already used the owner's old position, so the owner moves at the tick's own
/// instant.
void apply(const WeaponContext& context, const Outcome& outcome, const OwnerTeleport& teleport) {
  if (!outcome.owner || !context.scenario[*outcome.owner].actor ||
      !context.actors.is_in_play(*outcome.owner)) {
    return;
  }
  const std::string_view name = context.scenario[*outcome.owner].name;
  move_actor(context, {.actor = *outcome.owner, .position = teleport.place});
  context.world.prepare({std::min(to_seconds(outcome.time), context.instant()), context.instant()});
  context.emit(outcome.time, outcome.shot, events::Teleport{name, teleport.place});
  if (teleport.damage != Fixed{}) {
    const Fixed damage =
        as_taken(profile_against(context, *outcome.owner, {}), {}, teleport.damage);
    harm(context, emitter_for(context, outcome), *outcome.owner, damage,
         [&](std::optional<Fixed> health) {
           return events::Splash{name, damage, health};
         });
  }
}

void apply(const WeaponContext& context, const Outcome& outcome, const Dose& dose) {
  apply_dose(context, outcome, dose.actor);
}

void apply(const WeaponContext& context, const Outcome& outcome, const Collection& collection) {
  const Shot& shot = outcome.shot;
  context.emit(outcome.time, shot, events::Pickup{context.scenario[collection.actor].name});
  if (context.scenario[shot.launcher].owner == collection.actor) {
    context.items.give_round(shot.launcher);
  }
}

/// `apply_outcomes` applies interceptions last, once the projectiles that have ended are gone.
void apply(const WeaponContext& /*context*/, const Outcome& /*outcome*/,
           const Interception& /*later*/) {}

/// Returns whether a projectile that ends for this reason explodes and spawns its children.
bool bursts_at(EndReason reason) {
  return reason != EndReason::kBounds && reason != EndReason::kPortal &&
         reason != EndReason::kStruck && reason != EndReason::kPickup;
}

void apply(const WeaponContext& context, const Outcome& outcome, const Ending& ending) {
  const Shot& shot = outcome.shot;
  const ProjectileType& type = context.scenario[shot.type];
  const Vec3& position = ending.burst.at.position;
  const bool bursts = bursts_at(ending.reason);
  if (type.explosion && bursts &&
      (!type.explosion->only_on_impact || ending.reason == EndReason::kImpact)) {
    explode(context, outcome, ending);
  }
  if (!type.trail.empty()) {
    context.emit(outcome.time, shot, events::Trail{type.trail, ending.origin, ending.travelled});
  }
  if (outcome.slot) {
    emit_end(context, outcome, ending.reason, position);
  }
  if (ending.pool_slot != Fixed{}) {
    context.pools.all[{std::string(shot.id.launcher), type.name}].parked.push_back(
        to_count(ending.pool_slot));
    context.emit(outcome.time, shot, events::Park{ending.pool_slot, type.pool->parking});
  }
  if (bursts) {
    spawn_children(context, outcome, ending.burst, Spawn::When::kEnd);
  }
}

/// Counts the children that the outcomes are certain to spawn.
std::uint64_t count_children(const Scenario& scenario, std::span<const Outcome> outcomes) {
  std::uint64_t count = 0;
  for (const Outcome& outcome : outcomes) {
    const auto* ending = std::get_if<Ending>(&outcome.what);
    for (const Spawn& spawn : scenario[outcome.shot.type].spawns) {
      const bool is_due = spawn.when == Spawn::When::kEnd
                              ? ending != nullptr && bursts_at(ending->reason)
                              : std::holds_alternative<Landing>(outcome.what);
      count += is_due && spawn.chance == Unit::one() ? spawn.count : 0;
    }
  }
  return count;
}

/// Prefetches the coming outcomes and the bodies that they name, which are scattered in memory.
PROJSIM_INLINE void prefetch_outcomes(const WeaponContext& context,
                                      std::span<const Outcome> outcomes,
                                      std::span<const std::uint32_t> rest) {
  constexpr std::size_t kLead = 4;
  if (rest.size() <= 2 * kLead) {
    return;
  }
  prefetch(outcomes[rest[2 * kLead]]);
  const Outcome::What& what = outcomes[rest[kLead]].what;
  const auto* final_contact = std::get_if<FinalContact>(&what);
  if (const ContactRecord* record =
          final_contact != nullptr ? &final_contact->record : std::get_if<ContactRecord>(&what)) {
    prefetch(context.scenario[record->body].name);
  }
}

}  // namespace

void apply_outcomes(const WeaponContext& context, std::span<const Outcome> outcomes) {
  if (context.fast_paths.any_spawns) {
    context.budget.foresee(count_children(context.scenario, outcomes));
  }
  const std::vector<std::uint32_t> order = in_order(outcomes);
  std::vector<std::size_t> ended;
  bool has_interception = false;
  for (std::size_t i = 0; i < order.size(); ++i) {
    const Outcome& outcome = outcomes[order[i]];
    prefetch_outcomes(context, outcomes, std::span(order).subspan(i));
    has_interception = has_interception || std::holds_alternative<Interception>(outcome.what);
    std::visit([&](const auto& what) { apply(context, outcome, what); }, outcome.what);
    if (outcome.slot && (std::holds_alternative<Ending>(outcome.what) ||
                         std::holds_alternative<FinalContact>(outcome.what))) {
      ended.push_back(*outcome.slot);
    }
  }
  context.projectiles.remove_all(ended);
  for (std::size_t i = 0; has_interception && i < order.size(); ++i) {
    const Outcome& outcome = outcomes[order[i]];
    if (const auto* interception = std::get_if<Interception>(&outcome.what)) {
      intercept(context, outcome, *interception);
    }
  }
}

void release_effects(const WeaponContext& context) {
  Effects& effects = context.effects;
  while (!effects.empty() && effects.begin()->deadline <= context.now) {
    const auto& [deadline, shot, entry] = *effects.begin();
    context.emit(to_fixed(context.instant()), shot,
                 events::EffectEnd{context.scenario[shot.type].effects[entry].effect});
    effects.erase(effects.begin());
  }
}

}  // namespace projsim
