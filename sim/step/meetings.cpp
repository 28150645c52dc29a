// What a contact does to what was met, and what a game would show of it.
#include <algorithm>

#include "sim/step/harm.h"

namespace projsim {
namespace {

class Encounter {
 public:
  Encounter(const Context& context, const Outcome& outcome, const Meeting& meeting)
      : context_(context),
        outcome_(outcome),
        meeting_(meeting),
        type_(context.scenario[outcome.shot.type]),
        body_(context.scenario[meeting.body]),
        normal_(meeting.normal * kOne) {}

  void run() {
    if (meeting_.kind != Meeting::Kind::kOther) {
      call(Callback::When::kContact);
      if (!context_.shortcuts.is_solid(meeting_.body) && body_.actor &&
          meeting_.kind != Meeting::Kind::kGround) {
        hit();
      } else {
        emit(events::Impact{
            body_.name, meeting_.at.position, normal_, meeting_.at.velocity,
            context_.shortcuts.any_voxels ? block_name(body_, meeting_.block) : std::nullopt});
        damage_ = type_.damage;
        call(Callback::When::kImpact);
      }
    }
    if (!meeting_.missed) {
      interact();
      show_surface();
    }
  }

 private:
  void hit() {
    const Strike& strike = type_.strike;
    const Profile* profile = profile_against(context_, meeting_.body, to_source());
    const bool critical = !meeting_.missed && strike.critical_chance != Unit{} &&
                          dice("critical").chance(strike.critical_chance);
    const Fixed dealt = meeting_.missed
                            ? Fixed{}
                            : times(damage(profile), critical ? strike.critical_multiplier : kOne);
    harm(context_, emitter_for(context_, outcome_), meeting_.body, dealt,
         [&](std::optional<Fixed> health) {
           return events::Hit{body_.name,
                              meeting_.part->name,
                              dealt,
                              health,
                              meeting_.at.position,
                              normal_,
                              meeting_.at.velocity,
                              critical,
                              meeting_.missed,
                              strike.element.empty()
                                  ? std::nullopt
                                  : std::optional<std::string_view>(strike.element)};
         });
    part_ = meeting_.part->name;
    damage_ = dealt;
    if (meeting_.missed) {
      call(Callback::When::kMiss);
      return;
    }
    call(meeting_.kind == Meeting::Kind::kSideHit ? Callback::When::kSideHit
                                                  : Callback::When::kHit);
    if (critical) {
      call(Callback::When::kCritical);
    }
    if (const auto direction = normalize(meeting_.at.velocity);
        direction && strike.push && body_.actor->mass) {
      push(context_, emitter_for(context_, outcome_), meeting_.body, *direction,
           speed_given(*strike.push, *body_.actor->mass));
    }
    react(context_, emitter_for(context_, outcome_), meeting_.body, profile, strike.reaction);
    if (strike.hit_stop && outcome_.owner) {
      emit(events::HitStop{context_.scenario[*outcome_.owner].name, strike.hit_stop->seconds,
                           strike.hit_stop->speed});
    }
  }

  /// Back along its travel. An actor may also walk into a projectile that hangs still.
  Vec3 to_source() const {
    return meeting_.at.velocity != Vec3{} ? -meeting_.at.velocity : normal_;
  }

  /// No actor has more health than the cap on a product, so that changes no outcome.
  Fixed damage(const Profile* profile) const {
    const Strike& strike = type_.strike;
    Fixed amount = type_.damage;
    if (strike.damage_per_speed != Fixed{}) {
      amount = amount +
               times(strike.damage_per_speed, meeting_.pace.value_or(length(meeting_.at.velocity)));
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
                                           share_within(meeting_.travelled - near, far - near));
    }
    amount = times(amount, kOne - outcome_.weakness);
    return as_taken(profile, strike.element, times(amount, meeting_.part->damage_multiplier));
  }

  /// A force or an acceleration acts for one tick.
  Fixed speed_given(const Push& rule, Fixed mass) const {
    const Fixed force = dice("push").between(rule.force.low, rule.force.high);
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
    const std::uint32_t entry = effect_for(body_, meeting_.block, type_.effects);
    const SurfaceEffect& surface = type_.effects[entry];
    show(surface, emitter_for(context_, outcome_), meeting_.at.position, normal_, dice("sound"));
    if (!surface.effect.empty() && surface.duration != Tick{}) {
      context_.state.effects.insert({context_.now + surface.duration, outcome_.shot, entry});
    }
  }

  Dice dice(std::string_view purpose) const {
    return context_.dice(outcome_.shot, purpose).about(body_.name).about(context_.now);
  }
  void emit(const auto& details) const { context_.emit(outcome_.time, outcome_.shot, details); }
  void call(Callback::When when) const {
    if (!type_.callbacks.empty()) {
      call_back(context_, outcome_.shot, outcome_.time, when,
                {.name = {},
                 .target = body_.name,
                 .part = part_,
                 .damage = damage_,
                 .position = meeting_.at.position,
                 .normal = normal_},
                &body_);
    }
  }

  const Context& context_;
  const Outcome& outcome_;
  const Meeting& meeting_;
  const ProjectileType& type_;
  const Body& body_;
  Vec3 normal_;
  // For callbacks, once they are known.
  std::optional<std::string_view> part_;
  std::optional<Fixed> damage_;
};

}  // namespace

void apply_meeting(const Context& context, const Outcome& outcome, const Meeting& meeting) {
  Encounter(context, outcome, meeting).run();
}

}  // namespace projsim
