// The processors that override a property of the owner until their action ends. The value stays if
// `keep` is set, or if the action has already ended. When several overlap, the last to end restores
// the value from before the first.
#include "sim/weapons/actions/processor_context.h"

namespace projsim {
namespace {

/// Sets up what the overrides have in common. `get` and `set` reach the owner's property. The
/// caller supplies `apply_override`, which sets the value that the processor wants. When another
/// override has just ended, `apply_override` is also given the value from before that one.
void build_override(ProcessorSetup& setup, CompiledProcessor& processor,
                    std::uint32_t (*get)(const ProcessorContext&),
                    void (*set)(const ProcessorContext&, std::uint32_t)) {
  const bool keeps = setup.flag("keep");
  processor.summary.add_if(!keeps, " until the action ends");
  processor.reports_result = false;

  processor.run = [=](const ProcessorContext& context) {
    if (!keeps && context.playing() != nullptr) {
      const auto other = context.find_same_kind();
      context.store({}, other ? other->value : as_fixed(get(context)));
    }
    context.ref.processor().apply_override(context, std::nullopt);
  };
  processor.hooks[Hook::kActionExit] = [=](const ProcessorContext& context) {
    for (const StoredValue& original : context.take_stored()) {
      if (const auto other = context.find_same_kind()) {
        other->ref.processor().apply_override(context, to_count(original.value));
      } else {
        set(context, to_count(original.value));
      }
    }
  };
}

std::uint32_t owners_profile(const ProcessorContext& context) {
  return context.actors.changes_of(context.owner()).profile;
}

/// Gives the owner another damage profile, either all round or as a shield over an arc in front.
void build_damageable(ProcessorSetup& setup, CompiledProcessor& processor) {
  static constexpr Fixed kAllRound = Fixed::whole(360);
  const std::string name = setup.name("profile");
  const Fixed arc = setup.number("arc", kAllRound, {{}, kAllRound});
  std::uint32_t profile = 0;
  if (const Actor* owner = setup.require_owner()) {
    profile = setup.owners_choice("profile", "damage profile", names_of(owner->profiles));
  }
  processor.summary << "take damage as " << name;
  processor.summary.add_if(arc != kAllRound, " in an arc of ", arc, " degrees");

  processor.apply_override = [=](const ProcessorContext& context, auto original) {
    const BodyId owner = context.owner();
    const std::optional<Shield> old = context.actors.changes_of(owner).shield;
    const auto behind = original.value_or(old ? old->profile_behind : owners_profile(context));
    const bool shields =
        arc != kAllRound && behind < context.scenario[owner].actor->profiles.size();
    set_profile(context, context.source(), owner, profile,
                shields ? std::optional(Shield{arc, behind}) : std::nullopt);
  };
  const auto restore = [](const ProcessorContext& context, std::uint32_t original) {
    set_profile(context, context.source(), context.owner(), original);
  };
  build_override(setup, processor, owners_profile, restore);
}

std::uint32_t owners_strafing(const ProcessorContext& context) {
  return context.actors.changes_of(context.owner()).overrides.strafing ? 1 : 0;
}

void set_owners_strafing(const ProcessorContext& context, std::uint32_t value) {
  if (value != owners_strafing(context)) {
    context.actors.change(context.owner(), [&](Actors::Changes& changes) {
      changes.overrides.strafing = value != 0;
    });
    context.emit(events::Strafe{context.name_of(context.owner()), on_or_off(value != 0)});
  }
}

void build_strafe(ProcessorSetup& setup, CompiledProcessor& processor) {
  const bool is_on = !setup.flag("off");
  setup.require_owner();
  processor.summary << "turn strafing " << on_or_off(is_on);
  processor.apply_override = [=](const ProcessorContext& context, auto /*original*/) {
    set_owners_strafing(context, is_on ? 1 : 0);
  };
  build_override(setup, processor, owners_strafing, set_owners_strafing);
}

}  // namespace

void register_owner_overrides(ProcessorKinds& kinds) {
  kinds["damageable"] = build_damageable;
  kinds["strafe"] = build_strafe;
}

}  // namespace projsim
