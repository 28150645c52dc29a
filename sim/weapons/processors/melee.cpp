// The processor that deals melee damage, and those that modify its hits.
#include "sim/weapons/actions/processor_context.h"

namespace projsim {
namespace {

/// Returns the hit on `target`, after applying the modifiers that precede the calling processor.
MeleeHit modified_hit(const ProcessorContext& context, std::string_view target) {
  MeleeHit hit;
  ProcessorContext earlier = context;
  for (earlier.ref.index = 0; earlier.ref.index < context.ref.index; ++earlier.ref.index) {
    const CompiledProcessor& modifier = earlier.ref.processor();
    if (modifier.modify_hit && modifier.definition.active &&
        (earlier.has_stored() || earlier.has_stored(target))) {
      modifier.modify_hit(earlier, hit);
    }
  }
  return hit;
}

/// Returns false if the hit misses.
bool deal_melee_hit(const ProcessorContext& context, const TriggerContact& contact, Fixed damage,
                    Fixed impulse) {
  const Body& body = context.scenario[contact.body];
  const Part& part = *find_by_name(body.parts, contact.part);
  const MeleeHit hit = modified_hit(context, body.name);
  // A hit comes from where the attacker stands, whichever way the blade is moving.
  const Profile* profile = profile_against(context, contact.body, -context.offset_to(contact.body));
  const Fixed plain =
      damage_taken(profile, std::string(hit.element), times(damage, part.damage_multiplier));
  const Fixed dealt = hit.missed ? Fixed{} : times(plain, hit.multiplier);
  const bool critical = hit.critical && !hit.missed;
  const auto element = hit.element.empty() ? std::nullopt : std::optional(hit.element);
  deal_damage(context, context.emitter(), contact.body, dealt,
              [&](Fixed taken, std::optional<Fixed> health) {
                return events::Hit{
                    body.name,      part.name,        taken,    health,     contact.position,
                    contact.normal, contact.velocity, critical, hit.missed, element};
              });
  if (hit.missed) {
    return false;
  }
  if (const auto away = normalize(-contact.normal); away && body.actor->mass) {
    push(context, context.emitter(), contact.body, *away, quotient(impulse, *body.actor->mass));
  }
  emit_reaction(context, context.emitter(), contact.body, profile, hit.reaction);
  return true;
}

/// Damages the actors that the trigger shape touches. It is interrupted if no hit lands.
void build_do_damage(ProcessorSetup& setup, CompiledProcessor& processor) {
  const std::string stat = setup.text("stat");
  const Fixed amount = setup.number("amount");
  const Fixed multiplier = setup.number("multiplier", kOne);
  const Fixed impulse = setup.number("push");
  setup.require_trigger();
  if (setup.has("stat")) {
    setup.require_stat("stat", setup.name("stat"));
  } else {
    setup.require(setup.has("amount"), {}, "do_damage needs a stat or an amount");
  }
  processor.summary << (stat.empty() ? "deal " : "deal the stat ") << stat;
  processor.summary.add_if(!stat.empty() && multiplier != kOne, " x ", multiplier);
  if (stat.empty() || amount != Fixed{}) {
    processor.summary << (stat.empty() ? "" : " + ") << times(amount, multiplier);
  }
  processor.summary.add_if(impulse != Fixed{}, ", with an impulse of ", impulse);
  processor.on = {On::kTriggerEnter};

  processor.run = [=](const ProcessorContext& context) {
    const Fixed base =
        stat.empty() ? Fixed{} : find_stat(context, context.ref.launcher, stat).value;
    const Fixed damage = times(std::max(base + amount, Fixed{}), multiplier);
    const QueryTime seen{
        {QueryTime::earlier(context.instant(), to_fixed(context.clock.step())), context.instant()},
        context.launcher().rewind};
    bool has_landed = false;
    for (const TriggerContact& contact : context.contacts()) {
      if (context.scenario[contact.body].actor && context.world.is_ever_there(contact.body, seen)) {
        has_landed = deal_melee_hit(context, contact, damage, impulse) || has_landed;
      }
    }
    context.complete_if(has_landed);
  };
}

/// Sets up what the modifiers of hits have in common. Once a modifier has run, it applies to the
/// body that triggered it, or to any body if none did, until the action starts again.
void build_hit_modifier(ProcessorSetup& setup, CompiledProcessor& processor) {
  setup.require_trigger();
  setup.require(setup.action_has("do_damage", *setup.processor_index) || !setup.processor().active,
                {}, setup.processor().kind + " needs a do_damage below it");
  processor.on = {On::kTriggerEnter};
  processor.reports_result = false;

  processor.run = [](const ProcessorContext& context) {
    const std::optional<TriggerContact>& contact = context.payload.contact;
    context.store(contact ? context.name_of(contact->body) : std::string_view());
  };
  processor.hooks[Hook::kActionStart] = [](const ProcessorContext& context) {
    context.take_stored();
  };
  processor.hooks[Hook::kTriggerEnter] = [](const ProcessorContext& context) {
    context.take_stored(context.name_of(context.payload.contact->body));
  };
}

void build_add_element(ProcessorSetup& setup, CompiledProcessor& processor) {
  build_hit_modifier(setup, processor);
  const std::string element = setup.name("element");
  processor.summary << "add the element " << element;
  processor.modify_hit = [=](const ProcessorContext&, MeleeHit& hit) { hit.element = element; };
}

void build_can_miss(ProcessorSetup& setup, CompiledProcessor& processor) {
  build_hit_modifier(setup, processor);
  const Unit chance = setup.fraction("chance");
  setup.require(setup.has("chance"), {}, "can_miss needs a chance");
  processor.summary << chance << " chance to miss";
  processor.modify_hit = [=](const ProcessorContext& context, MeleeHit& hit) {
    hit.missed = context.random().chance(chance) || hit.missed;
  };
}

void build_critical(ProcessorSetup& setup, CompiledProcessor& processor) {
  build_hit_modifier(setup, processor);
  const Unit chance = setup.fraction("chance", Unit::one());
  const Fixed multiplier = setup.number("multiplier", Fixed::whole(2));
  processor.summary << chance << " chance of a critical hit, x " << multiplier;
  processor.modify_hit = [=](const ProcessorContext& context, MeleeHit& hit) {
    if (context.random().chance(chance)) {
      hit.critical = true;
      hit.multiplier = times(hit.multiplier, multiplier);
    }
  };
}

void build_override_hit_reaction(ProcessorSetup& setup, CompiledProcessor& processor) {
  build_hit_modifier(setup, processor);
  const std::string reaction = setup.name("reaction");
  processor.summary << "make the target react with " << reaction;
  processor.modify_hit = [=](const ProcessorContext&, MeleeHit& hit) { hit.reaction = reaction; };
}

}  // namespace

void register_melee(ProcessorKinds& kinds) {
  kinds["do_damage"] = build_do_damage;
  kinds["add_element"] = build_add_element;
  kinds["can_miss"] = build_can_miss;
  kinds["critical"] = build_critical;
  kinds["override_hit_reaction"] = build_override_hit_reaction;
}

}  // namespace projsim
