// What a contact does to what was met, and what a game would show of it.
#include <algorithm>

#include "sim/combat/damage.h"

namespace projsim {
namespace {

class Encounter {
 public:
  Encounter(const StepContext& context, const Outcome& outcome, const ContactRecord& record)
      : context_(context),
        outcome_(outcome),
        record_(record),
        type_(context.scenario[outcome.shot.type]),
        body_(context.scenario[record.body]),
        normal_(record.normal * kOne) {}

  void run() {
    if (record_.kind != ContactRecord::Kind::kOther) {
      call(Callback::When::kContact);
      if (!context_.fast_paths.is_solid(record_.body) && body_.actor &&
          record_.kind != ContactRecord::Kind::kGround) {
        hit();
      } else {
        emit(events::Impact{
            body_.name, record_.at.position, normal_, record_.at.velocity,
            context_.fast_paths.any_voxels ? block_name(body_, record_.block) : std::nullopt});
        damage_ = type_.damage;
        call(Callback::When::kImpact);
      }
    }
    if (!record_.missed) {
      interact();
      show_surface();
    }
  }

 private:
  void hit() {
    const Strike& strike = type_.strike;
    const Profile* profile = profile_against(context_, record_.body, to_source());
    const bool critical = !record_.missed && strike.critical_chance != Unit{} &&
                          random("critical").chance(strike.critical_chance);
    const Fixed dealt = record_.missed
                            ? Fixed{}
                            : times(damage(profile), critical ? strike.critical_multiplier : kOne);
    harm(context_, emitter_for(context_, outcome_), record_.body, dealt,
         [&](std::optional<Fixed> health) {
           return events::Hit{body_.name,
                              record_.part->name,
                              dealt,
                              health,
                              record_.at.position,
                              normal_,
                              record_.at.velocity,
                              critical,
                              record_.missed,
                              strike.element.empty()
                                  ? std::nullopt
                                  : std::optional<std::string_view>(strike.element)};
         });
    part_ = record_.part->name;
    damage_ = dealt;
    if (record_.missed) {
      call(Callback::When::kMiss);
      return;
    }
    call(record_.kind == ContactRecord::Kind::kSideHit ? Callback::When::kSideHit
                                                       : Callback::When::kHit);
    if (critical) {
      call(Callback::When::kCritical);
    }
    if (const auto direction = normalize(record_.at.velocity);
        direction && strike.push && body_.actor->mass) {
      push(context_, emitter_for(context_, outcome_), record_.body, *direction,
           speed_given(*strike.push, *body_.actor->mass));
    }
    react(context_, emitter_for(context_, outcome_), record_.body, profile, strike.reaction);
    if (strike.hit_stop && outcome_.owner) {
      emit(events::HitStop{context_.scenario[*outcome_.owner].name, strike.hit_stop->seconds,
                           strike.hit_stop->speed});
    }
  }

  /// Back along its travel. An actor may also walk into a projectile that hangs still.
  Vec3 to_source() const { return record_.at.velocity != Vec3{} ? -record_.at.velocity : normal_; }

  /// No actor has more health than the cap on a product, so that changes no outcome.
  Fixed damage(const Profile* profile) const {
    const Strike& strike = type_.strike;
    Fixed amount = type_.damage;
    if (strike.damage_per_speed != Fixed{}) {
      amount = amount +
               times(strike.damage_per_speed, record_.pace.value_or(length(record_.at.velocity)));
    }
    if (strike.rounds_up) {
      // What is over a whole number only by the rounding of its inputs is that number.
      constexpr std::int64_t kNoise = kOne.raw >> 20;
      amount.raw = (amount.raw - kNoise + kOne.raw) / kOne.raw * kOne.raw;
    }
    amount = damage_against(strike.against, body_).value_or(amount);
    if (outcome_.is_deflected) {
      amount = damage_against(type_.when_struck->against, body_).value_or(amount);
    }
    if (const auto& falloff = strike.falloff) {
      const auto& [near, far] = falloff->distance;
      amount = amount * (Unit::one() - (Unit::one() - falloff->least) *
                                           share_within(record_.travelled - near, far - near));
    }
    amount = times(amount, kOne - outcome_.weakness);
    return as_taken(profile, strike.element, times(amount, record_.part->damage_multiplier));
  }

  /// A force or an acceleration acts for one tick.
  Fixed speed_given(const Push& rule, Fixed mass) const {
    const Fixed force = random("push").between(rule.force.low, rule.force.high);
    const bool lasts = rule.mode == Push::Mode::kForce || rule.mode == Push::Mode::kAcceleration;
    const bool is_shared = rule.mode == Push::Mode::kForce || rule.mode == Push::Mode::kImpulse;
    return quotient(quotient(force, is_shared ? mass : kOne),
                    lasts ? context_.scenario.tick_rate : kOne);
  }

  void interact() const {
    const std::optional<std::int32_t>& interactor = type_.strike.interactor;
    if (interactor && answers(body_, *interactor)) {
      emit(events::Interact{body_.name, Fixed::whole(*interactor)});
      call(Callback::When::kInteract);
    }
  }

  void show_surface() const {
    if (type_.effects.empty()) {
      return;
    }
    const std::uint32_t entry = effect_for(body_, record_.block, type_.effects);
    const SurfaceEffect& surface = type_.effects[entry];
    show(surface, emitter_for(context_, outcome_), record_.at.position, normal_, random("sound"));
    if (!surface.effect.empty() && surface.duration != Tick{}) {
      context_.effects.insert({context_.now + surface.duration, outcome_.shot, entry});
    }
  }

  RandomStream random(std::string_view purpose) const {
    return context_.random(outcome_.shot, purpose).about(body_.name).about(context_.now);
  }
  void emit(const auto& details) const { context_.emit(outcome_.time, outcome_.shot, details); }
  void call(Callback::When when) const {
    if (!type_.callbacks.empty()) {
      call_back(context_, outcome_.shot, outcome_.time, when,
                {.name = {},
                 .target = body_.name,
                 .part = part_,
                 .damage = damage_,
                 .position = record_.at.position,
                 .normal = normal_},
                &body_);
    }
  }

  const StepContext& context_;
  const Outcome& outcome_;
  const ContactRecord& record_;
  const ProjectileType& type_;
  const Body& body_;
  Vec3 normal_;
  // For callbacks, once they are known.
  std::optional<std::string_view> part_;
  std::optional<Fixed> damage_;
};

}  // namespace

void apply_contact(const StepContext& context, const Outcome& outcome,
                   const ContactRecord& record) {
  Encounter(context, outcome, record).run();
}

void call_back(const StepContext& context, const Shot& shot, Fixed time, Callback::When when,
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
