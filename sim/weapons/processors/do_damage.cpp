#include "sim/combat/damage.h"
#include "sim/weapons/actions/behaviour.h"
#include "sim/weapons/weapon_context.h"

namespace projsim {
namespace {

/// It completes if it lands on an actor, and is interrupted if not.
class DoDamage : public Behaviour {
 public:
  explicit DoDamage(Setup& setup)
      : stat_(setup.text("stat")),
        amount_(setup.number("amount")),
        multiplier_(setup.number("multiplier", kOne)),
        push_(setup.number("push")) {
    setup.require_trigger();
    setup.require(setup.has("stat") || setup.has("amount"), {},
                  "do_damage needs a stat or an amount");
    if (setup.has("stat")) {
      setup.require_stat("stat");
    }
  }

  void summarise(Phrase& out) const override {
    out << (stat_.empty() ? "deal " : "deal the stat ") << stat_;
    if (!stat_.empty() && multiplier_ != kOne) {
      out << " x " << multiplier_;
    }
    if (stat_.empty() || amount_ != Fixed{}) {
      out << (stat_.empty() ? "" : " + ") << times(amount_, multiplier_);
    }
    if (push_ != Fixed{}) {
      out << ", with an impulse of " << push_;
    }
  }

  std::vector<On> default_triggers() const override { return {On::kTriggerEnter}; }

  void run(ProcessorContext& turn) const override {
    bool has_landed = false;
    const WeaponContext& context = turn.context();
    const QueryTime seen{
        {QueryTime::earlier(context.instant(), to_fixed(context.clock.step())), context.instant()},
        turn.launcher().rewind};
    for (const Touched& touched : turn.touched()) {
      if (context.scenario[touched.body].actor && context.world.is_ever_there(touched.body, seen)) {
        has_landed = strike(turn, touched) || has_landed;
      }
    }
    turn.complete_if(has_landed);
  }

 private:
  Fixed damage(const ProcessorContext& turn) const {
    const Fixed stat =
        stat_.empty() ? Fixed{} : find_stat(turn.context(), turn.station().launcher, stat_)->value;
    return times(std::max(stat + amount_, Fixed{}), multiplier_);
  }

  bool strike(const ProcessorContext& turn, const Touched& touched) const {
    const WeaponContext& context = turn.context();
    const Body& body = context.scenario[touched.body];
    const auto part = std::find_if(body.parts.begin(), body.parts.end(),
                                   [&](const Part& one) { return one.name == touched.part; });
    Blow blow;
    for (ProcessorContext& other : turn.above()) {
      other.behaviour().change_blow(other, touched.body, blow);
    }
    // A blow comes from where the attacker stands, whichever way the blade is moving.
    const Profile* profile = profile_against(
        context, touched.body, -seen_offset(context, turn.station().launcher, touched.body));
    const Fixed plain =
        as_taken(profile, std::string(blow.element), times(damage(turn), part->damage_multiplier));
    const Fixed dealt = blow.missed ? Fixed{} : times(plain, blow.multiplier);
    harm(context, turn.emitter(), touched.body, dealt, [&](std::optional<Fixed> health) {
      return events::Hit{body.name,
                         part->name,
                         dealt,
                         health,
                         touched.position,
                         touched.normal,
                         touched.velocity,
                         blow.critical && !blow.missed,
                         blow.missed,
                         blow.element.empty() ? std::nullopt : std::optional(blow.element)};
    });
    if (blow.missed) {
      return false;
    }
    if (const auto away = normalize(-touched.normal); away && body.actor->mass) {
      push(context, turn.emitter(), touched.body, *away, quotient(push_, *body.actor->mass));
    }
    react(context, turn.emitter(), touched.body, profile, blow.reaction);
    return true;
  }

  std::string stat_;
  Fixed amount_;
  Fixed multiplier_;
  Fixed push_;
};

}  // namespace

std::unique_ptr<Behaviour> make_do_damage(Setup& setup) {
  return std::make_unique<DoDamage>(setup);
}

}  // namespace projsim
