// Applies the outcomes of the projectiles' steps to the world, in order of time.
#include <algorithm>

#include "sim/base/prefetch.h"
#include "sim/weapons/actor_control.h"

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

/// Launches the children that are due at `when`. Numbering runs through all of the type's spawns,
/// due or not, so a child's id does not depend on which other children are launched.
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

/// Returns whether a projectile that ends for this reason explodes and spawns its children.
bool bursts_at(EndReason reason) {
  return reason != EndReason::kBounds && reason != EndReason::kPortal &&
         reason != EndReason::kStruck && reason != EndReason::kPickup;
}

/// Has an `operator()` for each kind of outcome.
struct OutcomeApplier {
  const WeaponContext& context;
  const Outcome& outcome;

  void emit(const auto& details) const { context.emit(outcome.time, outcome.shot, details); }

  void emit_end(EndReason reason, const Vec3& position) const {
    emit(events::End{reason, position});
    if (!context.scenario[outcome.shot.type].callbacks.empty()) {
      emit_callbacks(context, outcome.shot, outcome.time, Callback::When::kEnd,
                     {.name = {}, .position = position});
    }
  }

  void operator()(const Event::Details& details) const { emit(details); }
  void operator()(const ContactRecord& record) const { apply_contact(context, outcome, record); }
  void operator()(const CloudHit& hit) const { apply_cloud_hit(context, outcome, hit.actor); }
  /// `apply_outcomes` applies interceptions last, once the projectiles that have ended are gone.
  void operator()(const Interception& /*later*/) const {}

  void operator()(const FinalContact& final_contact) const {
    apply_contact(context, outcome, final_contact.record);
    emit_end(EndReason::kImpact, final_contact.record.at.position);
  }

  void operator()(const FirstImpact& impact) const {
    spawn_children(context, outcome, impact.burst, Spawn::When::kImpact);
  }

  void operator()(const RollEnd& end) const {
    emit_callbacks(context, outcome.shot, outcome.time, Callback::When::kRollEnd,
                   {.name = {}, .position = end.position, .completed = end.completed});
  }

  /// The owner moves at the end of the step, since the step has already used its old position.
  void operator()(const OwnerTeleport& teleport) const {
    const std::optional<BodyId> owner = outcome.owner;
    if (!owner || !context.scenario[*owner].actor || !context.actors.is_in_play(*owner)) {
      return;
    }
    const Seconds now = context.instant();
    move_actor(context, {.actor = *owner, .position = teleport.place});
    context.world.prepare({std::min(to_seconds(outcome.time), now), now});
    emit(events::Teleport{context.name_of(*owner), teleport.place});
    if (teleport.damage != Fixed{}) {
      const Fixed damage = damage_taken(profile_against(context, *owner, {}), {}, teleport.damage);
      deal_damage(context, emitter_for(context, outcome), *owner, damage, [&](auto health) {
        return events::Splash{context.name_of(*owner), damage, health};
      });
    }
  }

  void operator()(const PickedUp& pickup) const {
    emit(events::Pickup{context.name_of(pickup.actor)});
    if (context.scenario[outcome.shot.launcher].owner == pickup.actor) {
      context.items.give_round(outcome.shot.launcher);
    }
  }

  void operator()(const Ending& ending) const {
    const ProjectileType& type = context.scenario[outcome.shot.type];
    if (type.explosion && bursts_at(ending.reason) &&
        (!type.explosion->only_on_impact || ending.reason == EndReason::kImpact)) {
      explode(context, outcome, ending);
    }
    if (!type.trail.empty()) {
      emit(events::Trail{type.trail, ending.origin, ending.travelled});
    }
    if (outcome.slot) {
      emit_end(ending.reason, ending.burst.at.position);
    }
    if (ending.pool_slot != Fixed{}) {
      Pools::Stock& stock = context.pools.all[{std::string(outcome.shot.id.launcher), type.name}];
      stock.parked.push_back(to_count(ending.pool_slot));
      emit(events::Park{ending.pool_slot, type.pool->parking});
    }
    if (bursts_at(ending.reason)) {
      spawn_children(context, outcome, ending.burst, Spawn::When::kEnd);
    }
  }
};

/// Counts the children that the outcomes are certain to spawn.
std::uint64_t count_children(const Scenario& scenario, std::span<const Outcome> outcomes) {
  std::uint64_t count = 0;
  for (const Outcome& outcome : outcomes) {
    const auto* ending = std::get_if<Ending>(&outcome.what);
    for (const Spawn& spawn : scenario[outcome.shot.type].spawns) {
      const bool is_due = spawn.when == Spawn::When::kEnd
                              ? ending != nullptr && bursts_at(ending->reason)
                              : std::holds_alternative<FirstImpact>(outcome.what);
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
    context.budget.check_live_count(count_children(context.scenario, outcomes));
  }
  const std::vector<std::uint32_t> order = in_order(outcomes);
  std::vector<std::size_t> ended;
  bool has_interception = false;
  for (std::size_t i = 0; i < order.size(); ++i) {
    const Outcome& outcome = outcomes[order[i]];
    prefetch_outcomes(context, outcomes, std::span(order).subspan(i));
    has_interception = has_interception || std::holds_alternative<Interception>(outcome.what);
    std::visit(OutcomeApplier{context, outcome}, outcome.what);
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
