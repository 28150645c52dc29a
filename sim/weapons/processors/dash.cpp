// The processor that pushes the owner, as a trident with Riptide does.
#include "sim/weapons/actions/processor_context.h"

namespace projsim {
namespace {

void build_dash(ProcessorSetup& setup, CompiledProcessor& processor) {
  const Fixed speed = setup.number("speed", {}, {{}, limits::kSpeed});
  setup.require(setup.has("speed"), {}, "dash needs a speed");
  if (const Actor* owner = setup.require_owner()) {
    setup.require_of_owner(owner->mass.has_value(), {}, "dash needs the owner to have a mass");
  }
  processor.summary << "push the owner at " << speed;

  processor.run = [=](const ProcessorContext& context) {
    const Launcher& launcher = context.launcher();
    const Rotation turn = context.world.pose_of(context.owner(), context.instant()).rotation;
    push(context, context.emitter(), context.owner(),
         launcher.top ? launcher.direction : turn.apply(launcher.direction), speed, true);
    context.complete();
  };
}

}  // namespace

void register_dash(ProcessorKinds& kinds) { kinds["dash"] = build_dash; }

}  // namespace projsim
