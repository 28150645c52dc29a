// The processors that only emit events, for a game to show or to act on.
#include "sim/weapons/actions/processor_context.h"

namespace projsim {
namespace {

/// Emits a named event, as a Unity Event does: when it is triggered, or at the hooks that it lists.
void build_signal(ProcessorSetup& setup, CompiledProcessor& processor) {
  const std::string name = setup.name("name");
  const std::vector<std::string> hooks = setup.texts("hooks");
  processor.summary << "signal " << name << (hooks.empty() ? "" : " at ") << hooks;
  processor.reports_result = false;

  const auto raise = [=](const ProcessorContext& context, std::optional<std::string_view> hook) {
    const std::optional<TriggerContact>& contact = context.payload.contact;
    context.emit(
        events::Signal{name, contact ? std::optional(context.name_of(contact->body)) : std::nullopt,
                       context.payload.elapsed, hook});
  };
  processor.run = [=](const ProcessorContext& context) { raise(context, std::nullopt); };
  for (const std::string& key : setup.keys_in("hooks")) {
    const std::uint32_t hook = setup.choice(key, "hook", {kHookNames.begin(), kHookNames.end()});
    processor.on.clear();
    processor.hooks[static_cast<Hook>(hook)] = [=](const ProcessorContext& context) {
      context.runner.record_run(context.ref);
      raise(context, kHookNames.at(hook));
    };
  }
}

/// Plays one of its clips, at a random volume and pitch.
void build_sound(ProcessorSetup& setup, CompiledProcessor& processor) {
  const std::vector<std::string> clips = setup.texts("clips");
  const Span volumes = setup.span("volume");
  const Span pitches = setup.span("pitch");
  setup.require(!clips.empty(), "clips", "sound needs clips");
  processor.summary << "play " << (clips.size() > 1 ? "one of " : "") << clips << " at volume "
                    << volumes << ", pitch " << pitches;
  processor.reports_result = false;

  processor.run = [=](const ProcessorContext& context) {
    RandomStream random = context.random();
    const Fixed volume = random.between(volumes.low, volumes.high);
    const Fixed pitch = random.between(pitches.low, pitches.high);
    context.emit(events::Sound{clips[random.pick(clips.size())], volume, pitch});
  };
}

/// Emits each of its reactions for the owner, or for each target.
void build_reactions_list(ProcessorSetup& setup, CompiledProcessor& processor) {
  const std::vector<std::string> reactions = setup.texts("reactions");
  const bool on_target = setup.flag("on_target");
  setup.require(!reactions.empty(), "reactions", "reactions_list needs reactions");
  if (!on_target || !setup.action().trigger) {
    setup.require_owner();
  }
  processor.summary << (on_target ? "make the target" : "make the owner") << " react with "
                    << reactions;
  processor.reports_result = false;

  processor.run = [=](const ProcessorContext& context) {
    for (const BodyId actor : on_target ? context.targets() : std::vector{context.owner()}) {
      for (const std::string& reaction : reactions) {
        context.emit(events::Reaction{context.name_of(actor), reaction});
      }
    }
  };
}

/// Shows the effect and plays the sound for the material that the trigger shape touches.
void build_surface_hit(ProcessorSetup& setup, CompiledProcessor& processor) {
  setup.require_trigger();
  processor.summary << "show the surface's effect";
  std::vector<SurfaceEffect> effects;
  for (const std::string& key : setup.keys_in("effects")) {
    SurfaceEffect& entry = effects.emplace_back(SurfaceEffect{
        std::nullopt, setup.text(key + ".effect"), setup.duration(key + ".duration"),
        setup.text(key + ".sound"), setup.span(key + ".volume"), setup.span(key + ".pitch")});
    if (!setup.text(key + ".material").empty()) {
      entry.material = MaterialId{
          setup.choice(key + ".material", "material", names_of(setup.scenario.materials))};
    }
    processor.summary << (effects.size() == 1 ? ": " : ", ")
                      << (entry.effect.empty() ? entry.sound : entry.effect);
  }
  setup.require(!effects.empty(), "effects", "surface_hit needs effects");
  processor.on = {On::kTriggerEnter};
  processor.reports_result = false;

  processor.run = [=](const ProcessorContext& context) {
    for (const TriggerContact& contact : context.contacts()) {
      const SurfaceEffect& surface =
          effects[effect_for(context.scenario[contact.body], contact.block, effects)];
      emit_surface_effect(surface, context.emitter(), contact.position, contact.normal,
                          context.random());
      if (!surface.effect.empty() && surface.duration != Tick{}) {
        context.runner.schedule(context.ref, Timer::Kind::kAlarm, surface.duration, {contact});
      }
    }
  };
  processor.on_alarm = [=](const ProcessorContext& context) {
    if (const std::optional<TriggerContact>& contact = context.payload.contact) {
      context.emit(events::EffectEnd{
          effects[effect_for(context.scenario[contact->body], contact->block, effects)].effect});
    }
  };
}

}  // namespace

void register_feedback(ProcessorKinds& kinds) {
  kinds["signal"] = build_signal;
  kinds["sound"] = build_sound;
  kinds["reactions_list"] = build_reactions_list;
  kinds["surface_hit"] = build_surface_hit;
}

}  // namespace projsim
