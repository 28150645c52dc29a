// What hits, explosions and melee attacks do to the bodies that they reach.
#pragma once

#include <projsim/debug_shapes.h>
#include <projsim/queries.h>

#include <algorithm>

#include "sim/flight/step_context.h"

namespace projsim {

enum class ContactResult : std::uint8_t {
  kOther,
  kHit,      ///< An actor has taken the hit.
  kRebound,  ///< An actor has refused the hit, and the projectile rebounds instead of ending.
};

/// Applies a contact's damage and push, and emits its events.
ContactResult apply_contact(const StepContext& context, const Outcome& outcome,
                            const ContactRecord& record);
/// Damages and pushes the actors that an ending projectile's explosion reaches.
void explode(const StepContext& context, const Outcome& outcome, const Blast& blast);
/// Says what an explosion that has not yet acted will do to each actor near it, and why.
BlastShape explain_blast(const StepContext& context, const Outcome& outcome, const Blast& blast);
/// Applies a cloud's damage to one actor.
void apply_cloud_hit(const StepContext& context, const Outcome& outcome, BodyId actor);
/// Emits the type's callbacks of one kind. `values` holds every field but the name.
void emit_callbacks(const StepContext& context, const Shot& shot, Fixed time, Callback::When when,
                    events::Callback values, const Body* target = nullptr);
/// Moves each actor that is being knocked back through the step that ends now.
void move_pushed_actors(const StepContext& context);

/// Returns the change of velocity that a hit along `travel` gives an actor, which must have mass.
Vec3 knockback_of(const StepContext& context, BodyId actor, const HitKnockback& rule,
                  const Vec3& travel, bool was_immune);

/// What is left of some damage after an actor's immunity.
struct Wound {
  Fixed damage;
  bool was_immune = false;

  bool is_refused() const { return was_immune && damage == Fixed{}; }
};

/// Applies the immunity of an actor that has one, and starts it if it is not running.
Wound pass_immunity(const StepContext& context, BodyId actor, Fixed damage);
/// Takes the armour's share of `damage` out of an actor's armour, and returns the event for that.
/// The fraction `penetration` of the damage passes the armour.
events::Armour wear_armour(const StepContext& context, BodyId actor, Fixed damage,
                           Unit penetration);
/// Sets an actor alight, and returns true, unless fire does it no harm.
bool ignite(const StepContext& context, BodyId actor, const Ignite& rule);
/// Deals the burns that are due, and puts out the actors that are in water.
void burn_actors(const StepContext& context);
std::optional<Tick> next_burn(const Actors& actors);
bool stands_in_water(const StepContext& context, BodyId actor);

// The weapons' processors share the functions below. Each `emit` is a function that takes an event.

inline auto emitter_for(const StepContext& context, const Outcome& outcome) {
  return
      [&](const Event::Details& details) { context.emit(outcome.time, outcome.shot(), details); };
}

/// Returns the profile that applies to damage from the side `to_source`, or null if the actor has
/// no profiles. A shield does not block damage that has no horizontal direction.
inline const Profile* profile_against(const StepContext& context, BodyId actor,
                                      const Vec3& to_source) {
  if (const std::optional<Shield>& shield = context.actors.changes_of(actor).shield) {
    const Direction& up = context.scenario.up;
    const Vec3 facing = context.world.pose_of(actor, context.instant())
                            .rotation.apply(perpendicular_to(up, {.z = Unit::one()}) * kOne);
    const std::optional<Direction> ahead = normalize(project_on_plane(facing, up));
    const std::optional<Direction> side = normalize(project_on_plane(to_source, up));
    // A blow at exactly the edge is within the arc, however its direction was rounded.
    constexpr Unit kRounding{Unit::one().raw >> 28};
    const bool is_in_arc =
        ahead && side && dot(*ahead, *side) + kRounding >= sin_cos({shield->arc * kHalf}).cos;
    if (context.shield_tests != nullptr && side) {
      context.shield_tests->push_back({actor, is_in_arc});
    }
    if (!is_in_arc) {
      return &context.scenario[actor].actor->profiles[shield->profile_behind];
    }
  }
  return context.actors.profile(actor);
}

/// Returns `damage` of this element, scaled by `profile`, which may be null.
inline Fixed damage_taken(const Profile* profile, const std::string& element, Fixed damage) {
  if (profile == nullptr) {
    return damage;
  }
  const auto entry = profile->elements.find(element);
  return times(times(damage, profile->multiplier),
               entry != profile->elements.end() ? entry->second : kOne);
}

/// Damages `actor` and emits `event(dealt, health)`, and then a `kill` if that was the last of its
/// health. Damage of zero meets the actor's immunity only if `always_counts`.
Wound deal_damage(const StepContext& context, const auto& emit, BodyId actor, Fixed damage,
                  const auto& event, bool always_counts = false, Unit armour_penetration = {}) {
  Actors& actors = context.actors;
  const Body& body = context.scenario[actor];
  const Wound wound = body.actor->immunity != Tick{} && (always_counts || damage != Fixed{})
                          ? pass_immunity(context, actor, damage)
                          : Wound{damage};
  if (wound.was_immune) {
    emit(events::Immune{body.name, damage - wound.damage});
  }
  Fixed to_health = wound.damage;
  if (body.actor->armour != Fixed{}) {
    if (const events::Armour worn = wear_armour(context, actor, wound.damage, armour_penetration);
        worn.amount != Fixed{}) {
      emit(worn);
      to_health = to_health - worn.amount;
    }
  }
  const bool was_alive = actors.is_alive(actor);
  actors.deal(actor, to_health);
  emit(event(wound.damage, actors.health(actor)));
  if (was_alive && !actors.is_alive(actor)) {
    emit(events::Kill{body.name});
  }
  return wound;
}

/// Adds to the velocity of an actor, which must have mass. The actor starts to move only at the end
/// of the tick, since the step has already seen it where it was.
void add_push(const StepContext& context, const auto& emit, BodyId body, const Vec3& velocity) {
  if (velocity == Vec3{} || !context.actors.is_alive(body)) {
    return;
  }
  context.actors.change(body, [&](Actors::Changes& changes) {
    changes.knockback.add(velocity, to_fixed(context.instant()),
                          context.scenario[body].actor->friction, context.memory());
  });
  emit(events::Push{context.scenario[body].name, velocity});
}

/// As `add_push`, but an actor that is `on_ground` gets no vertical part, unless the push `lifts`
/// and is upward or finds it in the air.
void push(const StepContext& context, const auto& emit, BodyId body, const Direction& direction,
          Fixed speed, bool lifts = false) {
  const Direction& up = context.scenario.up;
  const Vec3 given = direction * std::min(speed, limits::kSpeed);
  const bool is_whole =
      !context.scenario[body].actor->on_ground ||
      (lifts && (dot(given, up) > Fixed{} || context.actors.changes_of(body).overrides.falling));
  add_push(context, emit, body, is_whole ? given : project_on_plane(given, up));
}

/// Emits the first reaction that is set: `forced`, the profile's, or the actor's own.
void emit_reaction(const StepContext& context, const auto& emit, BodyId actor,
                   const Profile* profile, std::string_view forced) {
  const Body& body = context.scenario[actor];
  for (const std::string_view name :
       {forced, profile != nullptr ? profile->reaction : std::string_view(),
        std::string_view(body.actor->reaction)}) {
    if (!name.empty()) {
      emit(events::Reaction{body.name, name});
      return;
    }
  }
}

/// Whether `body` is interactable, and accepts this interactor.
inline bool accepts_interactor(const Body& body, std::int32_t interactor) {
  return body.interactable && body.interactable->interactor.value_or(interactor) == interactor;
}

/// Returns the index of the effect for the body's material, or else 0.
inline std::uint32_t effect_for(const Body& body, BlockId block,
                                const std::vector<SurfaceEffect>& effects) {
  const auto found = std::find_if(effects.begin(), effects.end(), [&](const SurfaceEffect& one) {
    return one.material && one.material == material_of(body, block);
  });
  return static_cast<std::uint32_t>(found != effects.end() ? found - effects.begin() : 0);
}

/// Emits a surface's effect and sound.
void emit_surface_effect(const SurfaceEffect& surface, const auto& emit, const Vec3& position,
                         const Vec3& normal, RandomStream random) {
  if (!surface.effect.empty()) {
    emit(events::Effect{surface.effect, position, normal});
  }
  if (!surface.sound.empty()) {
    emit(events::Sound{surface.sound, random.between(surface.volume.low, surface.volume.high),
                       random.between(surface.pitch.low, surface.pitch.high)});
  }
}

}  // namespace projsim
