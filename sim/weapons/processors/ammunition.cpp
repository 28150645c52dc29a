// The processors that charge, fire and reload a launcher.
#include "sim/weapons/actions/processor_context.h"

namespace projsim {
namespace {

/// Charges the action from 0 to 1. It completes at full charge, and a release interrupts it.
void build_charge(ProcessorSetup& setup, CompiledProcessor& processor) {
  const Tick duration = setup.duration("seconds");
  processor.summary << "charge over " << duration;

  processor.run = [=](const ProcessorContext& context) {
    ActiveAction* playing = context.playing();
    if (playing == nullptr) {
      context.report_interrupted();
    } else if (!playing->charge_from || context.now >= playing->charge_full) {
      playing->charge_from = context.now;
      playing->charge_full = context.now + duration;
      context.wait(duration);
    }
  };
  processor.on_wait_end = [](const ProcessorContext& context, WaitEnd end) {
    context.emit(events::Charge{end == WaitEnd::kElapsed ? kOne : context.charge()});
  };
  processor.hooks[Hook::kActionRelease] = &ProcessorContext::cancel_waits;
}

/// Fires a volley, which the charge may scale. It is interrupted if the launcher cannot fire.
void build_fire(ProcessorSetup& setup, CompiledProcessor& processor) {
  const std::string projectile = setup.text("projectile");
  const Fixed count =
      setup.number("count", as_fixed(setup.launcher.count), {kOne, as_fixed(limits::kCount)});
  const Unit uncharged_damage = setup.fraction("uncharged_damage", Unit::one());
  const Unit curve = setup.fraction("curve");
  const Fixed uncharged_speed = setup.number("uncharged_speed", {}, {{}, limits::kSpeed});
  const bool scales_speed = setup.has("uncharged_speed");
  const bool is_scaled = scales_speed || setup.has("uncharged_damage");
  setup.require(!is_scaled || setup.action_has("charge"), {},
                "a shot that is scaled by charge needs a charge in its action");
  setup.require_of_owner(setup.launcher.loads.contains(projectile), {},
                         "fire needs a projectile, of its own or the launcher's");

  processor.summary << "fire " << (projectile.empty() ? "the launcher's projectile" : projectile);
  processor.summary.add_if(count != kOne, " x ", count);
  processor.summary.add_if(scales_speed, ", at speed ", uncharged_speed, " when uncharged");
  processor.summary.add_if(uncharged_damage != Unit::one(), ", with ", uncharged_damage,
                           " damage when uncharged");
  processor.summary.add_if(curve != Unit{}, ", on a curve of ", curve);

  processor.run = [=](const ProcessorContext& context) {
    if (!context.runner.may_fire(context.ref.launcher, to_count(count))) {
      return;
    }
    const Load& load = context.launcher().loads.at(projectile);
    const Unit held = clamped_fraction(context.charge(), kOne);
    // This is (1 - curve) × held + curve × held².
    const Unit charge = held - (held - held * held) * curve;
    const Fixed least_speed = scales_speed ? uncharged_speed : load.speed;
    const FireCommand fire{.launcher = context.ref.launcher,
                           .type = load.type,
                           .speed = least_speed + (load.speed - least_speed) * charge,
                           .aim = context.launcher().aim,
                           .rewind = context.launcher().rewind,
                           .count = to_count(count)};
    context.complete_if(fire_volley(
        context,
        {fire, context.source().action, is_scaled ? std::optional(context.charge()) : std::nullopt,
         kOne * (Unit::one() - uncharged_damage) * (Unit::one() - charge)}));
  };
}

/// Moves rounds from the reserve to the chamber. By default it does nothing if the chamber is full.
void build_reload(ProcessorSetup& setup, CompiledProcessor& processor) {
  const Fixed most = setup.number("rounds", limits::kPoints, {kOne, limits::kPoints});
  const bool when_full = setup.flag("when_full");
  setup.require(setup.launcher.ammo.has_value(), {}, "reload needs the launcher to have ammo");
  processor.summary << "reload";
  processor.summary.add_if(most < limits::kPoints, " up to ", most);
  processor.summary.add_if(when_full, ", even when full");

  processor.run = [=](const ProcessorContext& context) {
    const LauncherId launcher = context.ref.launcher;
    if (context.items.chamber(launcher) == context.launcher().ammo->chamber && !when_full) {
      return;
    }
    context.emit(context.items.reload(launcher, to_count(most)));
    context.complete();
  };
}

}  // namespace

void register_ammunition(ProcessorKinds& kinds) {
  kinds["charge"] = build_charge;
  kinds["fire"] = build_fire;
  kinds["reload"] = build_reload;
}

}  // namespace projsim
