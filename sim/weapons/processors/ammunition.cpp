// The processors that charge, fire and reload a launcher.
#include "sim/weapons/actions/processor_context.h"

namespace projsim {
namespace {

/// Charges the action from 0 to 1. It completes when the charge is full, and a release interrupts
/// it.
class Charge : public ProcessorLogic {
 public:
  explicit Charge(ProcessorSetup& setup) : duration_(setup.duration("seconds")) {}

  void summarise(SummaryWriter& out) const override { out << "charge over " << duration_; }

  void run(const ProcessorContext& context) const override {
    ActiveAction* playing = context.playing();
    const Tick now = context.now;
    if (playing == nullptr) {
      context.report_interrupted();
    } else if (!playing->charge_from || now >= playing->charge_full) {
      playing->charge_from = now;
      playing->charge_full = now + duration_;
      context.wait(duration_);
    }
  }

  void on_wait_end(const ProcessorContext& context) const override {
    context.emit(events::Charge{kOne});
    context.complete();
  }

  void on_wait_cancelled(const ProcessorContext& context) const override {
    context.emit(events::Charge{context.charge()});
    context.report_interrupted();
  }

  void on_hook(Hook hook, const ProcessorContext& context) const override {
    if (hook == Hook::kActionRelease) {
      context.cancel_waits();
    }
  }

 private:
  Tick duration_;
};

/// Fires a volley, which the charge may scale. It is interrupted if the launcher cannot fire.
class Fire : public ProcessorLogic {
 public:
  explicit Fire(ProcessorSetup& setup)
      : launcher_(setup.launcher()),
        projectile_(setup.text("projectile")),
        count_(setup.number("count", as_fixed(launcher_.count), {kOne, as_fixed(limits::kCount)})),
        uncharged_damage_(setup.share("uncharged_damage", Unit::one())),
        curve_(setup.share("curve")),
        is_scaled_(setup.has("uncharged_speed") || setup.has("uncharged_damage")) {
    if (setup.has("uncharged_speed")) {
      uncharged_speed_ = setup.number("uncharged_speed", {}, {{}, limits::kSpeed});
    }
    setup.require(!is_scaled_ || setup.action_has("charge"), {},
                  "a shot that is scaled by charge needs a charge in its action");
    setup.require_of_owner(launcher_.loads.contains(projectile_), {},
                           "fire needs a projectile, of its own or the launcher's");
  }

  void summarise(SummaryWriter& out) const override {
    out << "fire " << (projectile_.empty() ? "the launcher's projectile" : projectile_);
    out.add_if(count_ != kOne, " x ", count_);
    if (uncharged_speed_) {
      out << ", at speed " << *uncharged_speed_ << " when uncharged";
    }
    out.add_if(uncharged_damage_ != Unit::one(), ", with ", uncharged_damage_,
               " damage when uncharged");
    out.add_if(curve_ != Unit{}, ", on a curve of ", curve_);
  }

  void run(const ProcessorContext& context) const override {
    const auto load = launcher_.loads.find(projectile_);
    const auto count = to_count(count_);
    if (!context.runner().may_fire(context.launcher_id(), count)) {
      return;
    }
    const Unit held = share_within(context.charge(), kOne);
    const Unit charge = held - (held - held * held) * curve_;
    const Fixed least = uncharged_speed_.value_or(load->second.speed);
    const FireCommand fire{.launcher = context.launcher_id(),
                           .type = load->second.type,
                           .speed = least + (load->second.speed - least) * charge,
                           .aim = launcher_.aim,
                           .rewind = launcher_.rewind,
                           .count = count};
    context.complete_if(fire_volley(
        context,
        {fire, context.source().action, is_scaled_ ? std::optional(context.charge()) : std::nullopt,
         kOne * (Unit::one() - uncharged_damage_) * (Unit::one() - charge)}));
  }

 private:
  const Launcher& launcher_;
  std::string projectile_;
  Fixed count_;
  Unit uncharged_damage_;
  Unit curve_;
  bool is_scaled_;
  std::optional<Fixed> uncharged_speed_;
};

/// Moves rounds from the reserve to the chamber. By default it does nothing if the chamber is full.
class Reload : public ProcessorLogic {
 public:
  explicit Reload(ProcessorSetup& setup)
      : most_(setup.number("rounds", limits::kPoints, {kOne, limits::kPoints})),
        when_full_(setup.flag("when_full")) {
    setup.require(setup.launcher().ammo.has_value(), {}, "reload needs the launcher to have ammo");
  }

  void summarise(SummaryWriter& out) const override {
    out << "reload";
    out.add_if(most_ < limits::kPoints, " up to ", most_);
    out << (when_full_ ? ", even when full" : "");
  }

  void run(const ProcessorContext& context) const override {
    const Items& items = context.items;
    const std::uint32_t chamber = *items.chamber(context.launcher_id());
    const std::optional<std::uint32_t> reserve = items.reserve(context.launcher_id());
    const std::uint32_t room = context.launcher().ammo->chamber - chamber;
    if (room == 0 && !when_full_) {
      return;
    }
    const std::uint32_t taken = std::min({room, reserve.value_or(room), to_count(most_)});
    context.item().chamber = chamber + taken;
    context.item().reserve = reserve ? std::optional(*reserve - taken) : std::nullopt;
    context.emit(
        events::Reload{as_fixed(chamber + taken),
                       reserve ? std::optional(as_fixed(*reserve - taken)) : std::nullopt});
    context.complete();
  }

 private:
  Fixed most_;
  bool when_full_;
};

}  // namespace

void register_ammunition(ProcessorKinds& kinds) {
  kinds["charge"] = make_processor<Charge>;
  kinds["fire"] = make_processor<Fire>;
  kinds["reload"] = make_processor<Reload>;
}

}  // namespace projsim
