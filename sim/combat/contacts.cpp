// What a projectile's contact does to the body that it hits, and the events that tell of it.
#include "sim/combat/combat.h"

namespace projsim {
namespace {

Fixed after_falloff(const Falloff& falloff, Fixed damage, Fixed travelled) {
  if (falloff.steps.empty()) {
    const auto& [near, far] = falloff.distance;
    const Unit fallen = clamped_fraction(travelled - near, far - near);
    return falloff.least_amount
               ? damage - std::max(damage - *falloff.least_amount, Fixed{}) * fallen
               : damage * (Unit::one() - (Unit::one() - falloff.least) * fallen);
  }
  // A path that rounding has left just short of a step has reached it.
  const auto step = std::find_if(
      falloff.steps.rbegin(), falloff.steps.rend(),
      [&](const FalloffStep& one) { return one.from <= travelled + limits::kSmallestSize; });
  return step != falloff.steps.rend() ? times(step->amount.value_or(damage), step->share) : damage;
}

/// Applies one contact.
struct ContactEffects {
  const StepContext& context;
  const Outcome& outcome;
  const ContactRecord& record;
  const ProjectileType& type = context.scenario[outcome.shot().type];
  const Body& body = context.scenario[record.body];
  Vec3 normal = record.normal * kOne;
  // Callbacks report the part and the damage once those are known.
  std::optional<std::string_view> part_hit{};
  std::optional<Fixed> damage_dealt{};
  ContactResult result = ContactResult::kOther;

  ContactResult run() {
    if (record.kind != ContactRecord::Kind::kOther) {
      call(Callback::When::kContact);
      if (!context.world.is_solid(record.body) && body.actor &&
          record.kind != ContactRecord::Kind::kGround) {
        hit();
      } else {
        emit(events::Impact{
            body.name, record.at.position, normal, record.at.velocity,
            context.world.is_voxels(record.body) ? block_name(body, record.block) : std::nullopt});
        damage_dealt = type.damage;
        call(Callback::When::kImpact);
      }
    }
    if (!record.missed) {
      interact();
      show_surface();
    }
    return result;
  }

  void hit() {
    const Strike& strike = type.strike;
    const Profile* profile =
        profile_against(context, record.body, strike.ignores_shields ? Vec3{} : to_source());
    const bool is_blocked = profile != nullptr && hit_damage_taken(profile, kOne) == Fixed{};
    const bool critical = !record.missed && record.may_be_critical &&
                          strike.critical_chance != Unit{} &&
                          random("critical").chance(strike.critical_chance);
    const Fixed damage = record.missed ? Fixed{} : damage_of(profile, critical);
    const bool is_felt =
        !record.missed && !is_blocked && (damage != Fixed{} || !body.actor->ignores_harmless_hits);
    const auto element =
        strike.element.empty() ? std::nullopt : std::optional<std::string_view>(strike.element);
    const auto emitter = emitter_for(context, outcome);
    const Wound wound = deal_damage(
        context, emitter, record.body, damage,
        [&](Fixed dealt, std::optional<Fixed> health) {
          return events::Hit{
              body.name, record.part->name,  dealt,    health,        record.at.position,
              normal,    record.at.velocity, critical, record.missed, element};
        },
        is_felt && strike.knockback, strike.armour_penetration);
    part_hit = record.part->name;
    damage_dealt = wound.damage;
    if (record.missed) {
      call(Callback::When::kMiss);
      return;
    }
    call(record.kind == ContactRecord::Kind::kSideHit ? Callback::When::kSideHit
                                                      : Callback::When::kHit);
    if (critical) {
      call(Callback::When::kCritical);
    }
    if (record.may_rebound && (is_blocked || wound.is_refused())) {
      result = ContactResult::kRebound;
      emit(events::Bounce{body.name, record.at.position, normal,
                          -(record.at.velocity * *strike.refused_rebound)});
    } else if (!wound.is_refused()) {
      result = ContactResult::kHit;
      affect_actor(profile, is_felt, wound);
    }
  }

  /// Applies all that a hit does besides its damage.
  void affect_actor(const Profile* profile, bool is_felt, const Wound& wound) const {
    const Strike& strike = type.strike;
    const auto emitter = emitter_for(context, outcome);
    if (is_felt && strike.knockback && body.actor->mass) {
      add_push(context, emitter, record.body,
               knockback_of(context, record.body, *strike.knockback, record.at.velocity,
                            wound.was_immune));
    }
    if (is_felt && strike.ignite && !record.is_doused &&
        ignite(context, record.body, *strike.ignite)) {
      emit(events::Ignite{body.name, to_fixed(context.clock.seconds(strike.ignite->duration))});
    }
    if (const auto direction = normalize(record.at.velocity);
        direction && strike.push && body.actor->mass) {
      push(context, emitter, record.body, *direction, speed_given(*strike.push, *body.actor->mass));
    }
    emit_reaction(context, emitter, record.body, profile, strike.reaction);
    if (strike.hit_stop && outcome.owner) {
      emit(events::HitStop{context.scenario[*outcome.owner].name, strike.hit_stop->seconds,
                           strike.hit_stop->speed});
    }
  }

  /// Points back along the travel, or along the normal if an actor walks into a still projectile.
  Vec3 to_source() const { return record.at.velocity != Vec3{} ? -record.at.velocity : normal; }

  /// Returns the damage of a direct hit, scaled by `profile`, which may be null.
  Fixed hit_damage_taken(const Profile* profile, Fixed damage) const {
    return profile != nullptr
               ? times(damage_taken(profile, type.strike.element, damage), profile->hit_multiplier)
               : damage;
  }

  /// Products saturate only above any actor's health.
  Fixed damage_of(const Profile* profile, bool is_critical) const {
    const Strike& strike = type.strike;
    Fixed amount = type.damage;
    if (Fixed per_speed = strike.damage_per_speed; per_speed != Fixed{}) {
      if (strike.per_speed_noise != Fixed{}) {
        const Unit noise = context.random(outcome.shot(), "per_speed").triangular();
        per_speed = std::max(per_speed + strike.per_speed_noise * noise, Fixed{});
      }
      amount = amount + times(per_speed, record.step_speed.value_or(length(record.at.velocity)));
    }
    if (strike.rounds_up) {
      // Damage that is over a whole number only by the rounding of its inputs is that number.
      constexpr std::int64_t kNoise = kOne.raw >> 20;
      amount.raw = (amount.raw - kNoise + kOne.raw) / kOne.raw * kOne.raw;
    }
    amount = damage_against(strike.against, body).value_or(amount);
    if (outcome.is_deflected) {
      amount = damage_against(type.when_struck->against, body).value_or(amount);
    }
    if (is_critical && strike.critical_roll) {
      amount = std::min(amount, limits::kPoints);
      const auto most =
          static_cast<std::size_t>((amount * strike.critical_roll->share).raw / kOne.raw) +
          strike.critical_roll->plus;
      amount =
          amount + as_fixed(static_cast<std::uint32_t>(random("critical_roll").pick(most + 1)));
    }
    if (strike.falloff) {
      amount = after_falloff(*strike.falloff, amount, record.travelled);
    }
    amount = times(amount, kOne - outcome.weakness);
    const auto own = strike.part_multipliers.find(record.part->name);
    amount = hit_damage_taken(profile, times(amount, own != strike.part_multipliers.end()
                                                         ? own->second
                                                         : record.part->damage_multiplier));
    return is_critical && !strike.critical_roll ? times(amount, strike.critical_multiplier)
                                                : amount;
  }

  /// Returns the speed that a push gives. A force or an acceleration acts for one tick.
  Fixed speed_given(const Push& rule, Fixed mass) const {
    const Fixed force = random("push").between(rule.force.low, rule.force.high);
    const bool acts_for_a_tick =
        rule.mode == Push::Mode::kForce || rule.mode == Push::Mode::kAcceleration;
    const bool uses_mass = rule.mode == Push::Mode::kForce || rule.mode == Push::Mode::kImpulse;
    return quotient(quotient(force, uses_mass ? mass : kOne),
                    acts_for_a_tick ? context.scenario.tick_rate : kOne);
  }

  void interact() const {
    const std::optional<std::int32_t>& interactor = type.strike.interactor;
    if (interactor && accepts_interactor(body, *interactor)) {
      emit(events::Interact{body.name, Fixed::whole(*interactor)});
      call(Callback::When::kInteract);
    }
  }

  void show_surface() const {
    if (type.effects.empty()) {
      return;
    }
    const std::uint32_t entry = effect_for(body, record.block, type.effects);
    const SurfaceEffect& surface = type.effects[entry];
    emit_surface_effect(surface, emitter_for(context, outcome), record.at.position, normal,
                        random("sound"));
    if (!surface.effect.empty() && surface.duration != Tick{}) {
      context.effects.insert({context.now + surface.duration, outcome.shot(), entry});
    }
  }

  RandomStream random(std::string_view purpose) const {
    return context.random(outcome.shot(), purpose).about(body.name).about(context.now);
  }
  void emit(const auto& details) const { context.emit(outcome.time, outcome.shot(), details); }
  void call(Callback::When when) const {
    if (!type.callbacks.empty()) {
      emit_callbacks(context, outcome.shot(), outcome.time, when,
                     {.name = {},
                      .target = body.name,
                      .part = part_hit,
                      .damage = damage_dealt,
                      .position = record.at.position,
                      .normal = normal},
                     &body);
    }
  }
};

}  // namespace

ContactResult apply_contact(const StepContext& context, const Outcome& outcome,
                            const ContactRecord& record) {
  return ContactEffects{context, outcome, record}.run();
}

void emit_callbacks(const StepContext& context, const Shot& shot, Fixed time, Callback::When when,
                    events::Callback values, const Body* target) {
  for (const Callback& callback : context.scenario[shot.type].callbacks) {
    const bool has_tag = !callback.tag || (target != nullptr && has(target->tags, *callback.tag));
    if (callback.when == when && has_tag) {
      values.name = callback.name;
      context.emit(time, shot, values);
    }
  }
}

}  // namespace projsim
