// The processors that only emit events, for a game to show or to act on.
#include "sim/combat/combat.h"
#include "sim/weapons/actions/processor_context.h"

namespace projsim {
namespace {

/// Emits a named event, as a Unity Event does: when it is triggered, or at the hooks that it lists.
class Signal : public ProcessorLogic {
 public:
  explicit Signal(ProcessorSetup& setup) : name_(setup.name("name")), hooks_(setup.texts("hooks")) {
    setup.require_all_known("hooks", "hook", {kHookNames.begin(), kHookNames.end()});
  }

  void summarise(SummaryWriter& out) const override {
    out << "signal " << name_ << (hooks_.empty() ? "" : " at ") << hooks_;
  }

  std::vector<On> default_triggers() const override {
    return hooks_.empty() ? std::vector{On::kStart} : std::vector<On>();
  }

  bool reports_result() const override { return false; }

  void run(const ProcessorContext& context) const override { raise(context, std::nullopt); }

  void on_hook(Hook hook, const ProcessorContext& context) const override {
    if (const std::string_view name = kHookNames.at(static_cast<std::size_t>(hook));
        has(hooks_, std::string(name))) {
      context.runner().note_run(context.ref());
      raise(context, name);
    }
  }

 private:
  void raise(const ProcessorContext& context, std::optional<std::string_view> hook) const {
    const std::optional<TriggerContact>& contact = context.payload().contact;
    context.emit(events::Signal{
        name_, contact ? std::optional(context.name_of(contact->body)) : std::nullopt,
        context.payload().elapsed, hook});
  }

  std::string name_;
  std::vector<std::string> hooks_;
};

class Sound : public ProcessorLogic {
 public:
  explicit Sound(ProcessorSetup& setup)
      : clips_(setup.texts("clips")),
        volume_(setup.span("volume", kOne)),
        pitch_(setup.span("pitch", kOne)) {
    setup.require(!clips_.empty(), "clips", "sound needs clips");
  }

  void summarise(SummaryWriter& out) const override {
    out << "play " << (clips_.size() > 1 ? "one of " : "") << clips_ << " at volume " << volume_
        << ", pitch " << pitch_;
  }

  bool reports_result() const override { return false; }

  void run(const ProcessorContext& context) const override {
    RandomStream random = context.random();
    const Fixed volume = random.between(volume_.low, volume_.high);
    const Fixed pitch = random.between(pitch_.low, pitch_.high);
    context.emit(events::Sound{clips_[random.pick(clips_.size())], volume, pitch});
  }

 private:
  std::vector<std::string> clips_;
  Span volume_;
  Span pitch_;
};

class ReactionsList : public ProcessorLogic {
 public:
  explicit ReactionsList(ProcessorSetup& setup)
      : reactions_(setup.texts("reactions")), is_on_target_(setup.flag("on_target")) {
    setup.require(!reactions_.empty(), "reactions", "reactions_list needs reactions");
    if (!is_on_target_ || !setup.action().trigger) {
      setup.require_owner();
    }
  }

  void summarise(SummaryWriter& out) const override {
    out << "make the " << (is_on_target_ ? "target" : "owner") << " react with " << reactions_;
  }

  bool reports_result() const override { return false; }

  void run(const ProcessorContext& context) const override {
    for (const BodyId actor : is_on_target_ ? context.targets() : std::vector{context.owner()}) {
      for (const std::string& reaction : reactions_) {
        context.emit(events::Reaction{context.name_of(actor), reaction});
      }
    }
  }

 private:
  std::vector<std::string> reactions_;
  bool is_on_target_;
};

/// Shows the effect and plays the sound for the material that the trigger shape touches.
class SurfaceHit : public ProcessorLogic {
 public:
  explicit SurfaceHit(ProcessorSetup& setup) {
    setup.require_trigger();
    const std::vector<std::string> materials = names_of(setup.scenario().materials);
    for (const std::string& key : setup.keys_in("effects")) {
      SurfaceEffect& entry = effects_.emplace_back(
          SurfaceEffect{std::nullopt, setup.text(key + ".effect"),
                        setup.duration(key + ".duration"), setup.text(key + ".sound"),
                        setup.span(key + ".volume", kOne), setup.span(key + ".pitch", kOne)});
      if (!setup.text(key + ".material").empty()) {
        entry.material = MaterialId{setup.require_known(key + ".material", "material", materials)};
      }
    }
    setup.require(!effects_.empty(), "effects", "surface_hit needs effects");
  }

  void summarise(SummaryWriter& out) const override {
    out << "show the surface's effect";
    for (const SurfaceEffect& surface : effects_) {
      out << (&surface == effects_.data() ? ": " : ", ")
          << (surface.effect.empty() ? surface.sound : surface.effect);
    }
  }

  std::vector<On> default_triggers() const override { return {On::kTriggerEnter}; }

  bool reports_result() const override { return false; }

  void run(const ProcessorContext& context) const override {
    for (const TriggerContact& contact : context.contacts()) {
      const SurfaceEffect& surface = effect_on(context, contact);
      show(surface, context.emitter(), contact.position, contact.normal, context.random());
      if (!surface.effect.empty() && surface.duration != Tick{}) {
        ProcessorContext(context.runner(), context.ref(), {contact}).set_alarm(surface.duration);
      }
    }
  }

  void on_alarm(const ProcessorContext& context) const override {
    context.emit(events::EffectEnd{effect_on(context, *context.payload().contact).effect});
  }

 private:
  const SurfaceEffect& effect_on(const ProcessorContext& context,
                                 const TriggerContact& contact) const {
    return effects_[effect_for(context.scenario[contact.body], contact.block, effects_)];
  }

  std::vector<SurfaceEffect> effects_;
};

}  // namespace

void register_feedback(ProcessorKinds& kinds) {
  kinds["signal"] = make_processor<Signal>;
  kinds["sound"] = make_processor<Sound>;
  kinds["reactions_list"] = make_processor<ReactionsList>;
  kinds["surface_hit"] = make_processor<SurfaceHit>;
}

}  // namespace projsim
