// The processor that deals melee damage, and those that modify its hits.
#include "sim/combat/combat.h"
#include "sim/weapons/actions/processor_context.h"

namespace projsim {
namespace {

/// Damages the actors that the trigger shape touches. It is interrupted if no hit lands.
class DoDamage : public ProcessorLogic {
 public:
  explicit DoDamage(ProcessorSetup& setup)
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

  void summarise(SummaryWriter& out) const override {
    out << (stat_.empty() ? "deal " : "deal the stat ") << stat_;
    out.add_if(!stat_.empty() && multiplier_ != kOne, " x ", multiplier_);
    if (stat_.empty() || amount_ != Fixed{}) {
      out << (stat_.empty() ? "" : " + ") << times(amount_, multiplier_);
    }
    out.add_if(push_ != Fixed{}, ", with an impulse of ", push_);
  }

  std::vector<On> default_triggers() const override { return {On::kTriggerEnter}; }

  void run(const ProcessorContext& context) const override {
    bool has_landed = false;
    const QueryTime seen{
        {QueryTime::earlier(context.instant(), to_fixed(context.clock.step())), context.instant()},
        context.launcher().rewind};
    for (const TriggerContact& contact : context.contacts()) {
      if (context.scenario[contact.body].actor && context.world.is_ever_there(contact.body, seen)) {
        has_landed = strike(context, contact) || has_landed;
      }
    }
    context.complete_if(has_landed);
  }

 private:
  Fixed damage(const ProcessorContext& context) const {
    const Fixed stat =
        stat_.empty() ? Fixed{} : find_stat(context, context.launcher_id(), stat_)->value;
    return times(std::max(stat + amount_, Fixed{}), multiplier_);
  }

  bool strike(const ProcessorContext& context, const TriggerContact& contact) const {
    const Body& body = context.scenario[contact.body];
    const auto part = std::find_if(body.parts.begin(), body.parts.end(),
                                   [&](const Part& one) { return one.name == contact.part; });
    MeleeHit hit;
    for (ProcessorRef ref{context.launcher_id(), context.ref().action};
         ref.index < context.ref().index; ++ref.index) {
      if (ref.processor().definition->active) {
        ref.processor().logic->modify_hit({context.runner(), ref, context.payload()}, contact.body,
                                          hit);
      }
    }
    // A hit comes from where the attacker stands, whichever way the blade is moving.
    const Profile* profile = profile_against(
        context, contact.body, -rewound_offset_to(context, context.launcher_id(), contact.body));
    const Fixed plain = as_taken(profile, std::string(hit.element),
                                 times(damage(context), part->damage_multiplier));
    const Fixed dealt = hit.missed ? Fixed{} : times(plain, hit.multiplier);
    harm(context, context.emitter(), contact.body, dealt, [&](std::optional<Fixed> health) {
      return events::Hit{body.name,
                         part->name,
                         dealt,
                         health,
                         contact.position,
                         contact.normal,
                         contact.velocity,
                         hit.critical && !hit.missed,
                         hit.missed,
                         hit.element.empty() ? std::nullopt : std::optional(hit.element)};
    });
    if (hit.missed) {
      return false;
    }
    if (const auto away = normalize(-contact.normal); away && body.actor->mass) {
      push(context, context.emitter(), contact.body, *away, quotient(push_, *body.actor->mass));
    }
    react(context, context.emitter(), contact.body, profile, hit.reaction);
    return true;
  }

  std::string stat_;
  Fixed amount_;
  Fixed multiplier_;
  Fixed push_;
};

/// The base of the processors that modify the hits of each later `do_damage`. Once one has run, it
/// applies to the body that triggered it, or to any body if none did, until the action starts
/// again.
class HitModifier : public ProcessorLogic {
 public:
  explicit HitModifier(ProcessorSetup& setup) {
    setup.require_trigger();
    setup.require(setup.has_later("do_damage") || !setup.processor().active, {},
                  setup.processor().kind + " needs a do_damage below it");
  }

  std::vector<On> default_triggers() const override { return {On::kTriggerEnter}; }

  bool reports_result() const override { return false; }

  void run(const ProcessorContext& context) const override { context.store(subject_of(context)); }

  void on_hook(Hook hook, const ProcessorContext& context) const override {
    if (hook == Hook::kActionStart) {
      context.take_stored();
    } else if (hook == Hook::kTriggerEnter) {
      context.take_stored(subject_of(context));
    }
  }

  void modify_hit(const ProcessorContext& context, BodyId target, MeleeHit& hit) const override {
    if (context.has_stored() || context.has_stored(context.name_of(target))) {
      modify(context, hit);
    }
  }

 private:
  virtual void modify(const ProcessorContext& context, MeleeHit& hit) const = 0;

  static std::string_view subject_of(const ProcessorContext& context) {
    return context.payload().contact ? context.name_of(context.payload().contact->body)
                                     : std::string_view();
  }
};

class AddElement : public HitModifier {
 public:
  explicit AddElement(ProcessorSetup& setup)
      : HitModifier(setup), element_(setup.name("element")) {}

  void summarise(SummaryWriter& out) const override { out << "add the element " << element_; }

 private:
  void modify(const ProcessorContext& /*context*/, MeleeHit& hit) const override {
    hit.element = element_;
  }

  std::string element_;
};

class CanMiss : public HitModifier {
 public:
  explicit CanMiss(ProcessorSetup& setup) : HitModifier(setup), chance_(setup.share("chance")) {
    setup.require(setup.has("chance"), {}, "can_miss needs its chance");
  }

  void summarise(SummaryWriter& out) const override { out << chance_ << " chance to miss"; }

 private:
  void modify(const ProcessorContext& context, MeleeHit& hit) const override {
    hit.missed = context.random().chance(chance_) || hit.missed;
  }

  Unit chance_;
};

class Critical : public HitModifier {
 public:
  explicit Critical(ProcessorSetup& setup)
      : HitModifier(setup),
        chance_(setup.share("chance", Unit::one())),
        multiplier_(setup.number("multiplier", Fixed::whole(2))) {}

  void summarise(SummaryWriter& out) const override {
    out << chance_ << " chance of a critical hit, x " << multiplier_;
  }

 private:
  void modify(const ProcessorContext& context, MeleeHit& hit) const override {
    if (context.random().chance(chance_)) {
      hit.critical = true;
      hit.multiplier = times(hit.multiplier, multiplier_);
    }
  }

  Unit chance_;
  Fixed multiplier_;
};

class OverrideHitReaction : public HitModifier {
 public:
  explicit OverrideHitReaction(ProcessorSetup& setup)
      : HitModifier(setup), reaction_(setup.name("reaction")) {}

  void summarise(SummaryWriter& out) const override {
    out << "make the target react with " << reaction_;
  }

 private:
  void modify(const ProcessorContext& /*context*/, MeleeHit& hit) const override {
    hit.reaction = reaction_;
  }

  std::string reaction_;
};

}  // namespace

void register_melee(ProcessorKinds& kinds) {
  kinds["do_damage"] = make_processor<DoDamage>;
  kinds["add_element"] = make_processor<AddElement>;
  kinds["can_miss"] = make_processor<CanMiss>;
  kinds["critical"] = make_processor<Critical>;
  kinds["override_hit_reaction"] = make_processor<OverrideHitReaction>;
}

}  // namespace projsim
