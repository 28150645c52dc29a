#include "sim/combat/damage.h"
#include "sim/weapons/actions/behaviour.h"
#include "sim/weapons/weapon_context.h"

namespace projsim {
namespace {

class SurfaceHit : public Behaviour {
 public:
  explicit SurfaceHit(Setup& setup) {
    setup.require_trigger();
    const std::vector<std::string> materials = names_of(setup.scenario().materials);
    for (const std::string& key : setup.keys_in("effects")) {
      SurfaceEffect& entry = effects_.emplace_back(
          SurfaceEffect{std::nullopt, setup.text(key + ".effect"),
                        setup.duration(key + ".duration"), setup.text(key + ".sound"),
                        setup.span(key + ".volume", kOne), setup.span(key + ".pitch", kOne)});
      if (const std::string material = setup.text(key + ".material"); !material.empty()) {
        setup.require_known(key + ".material", "material", materials);
        entry.material = static_cast<MaterialId>(
            std::find(materials.begin(), materials.end(), material) - materials.begin());
      }
    }
    setup.require(!effects_.empty(), "effects", "surface_hit needs effects");
  }

  void summarise(Phrase& out) const override {
    out << "show the surface's effect";
    for (const SurfaceEffect& surface : effects_) {
      out << (&surface == effects_.data() ? ": " : ", ")
          << (surface.effect.empty() ? surface.sound : surface.effect);
    }
  }

  std::vector<On> default_triggers() const override { return {On::kTriggerEnter}; }

  bool signals() const override { return false; }

  void run(ProcessorContext& turn) const override {
    for (const Touched& touched : turn.touched()) {
      const SurfaceEffect& surface = effect_on(turn, touched);
      show(surface, turn.emitter(), touched.position, touched.normal, turn.random());
      if (!surface.effect.empty() && surface.duration != Tick{}) {
        ProcessorContext(turn.runner(), turn.station(), {touched}).remind(surface.duration);
      }
    }
  }

  void on_reminder(ProcessorContext& turn) const override {
    turn.emit(events::EffectEnd{effect_on(turn, *turn.cause().touched).effect});
  }

 private:
  const SurfaceEffect& effect_on(const ProcessorContext& turn, const Touched& touched) const {
    return effects_[effect_for(turn.context().scenario[touched.body], touched.block, effects_)];
  }

  std::vector<SurfaceEffect> effects_;
};

}  // namespace

std::unique_ptr<Behaviour> make_surface_hit(Setup& setup) {
  return std::make_unique<SurfaceHit>(setup);
}

}  // namespace projsim
