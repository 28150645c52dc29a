#include "sim/weapons/actions/runner.h"

namespace projsim {
namespace {

/// It completes when it fires, and is interrupted when it cannot.
class Fire : public Behaviour {
 public:
  explicit Fire(Setup& setup)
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

  void summarise(Phrase& out) const override {
    out << "fire " << (projectile_.empty() ? "the launcher's projectile" : projectile_);
    if (count_ != kOne) {
      out << " x " << count_;
    }
    if (uncharged_speed_) {
      out << ", at speed " << *uncharged_speed_ << " when uncharged";
    }
    if (uncharged_damage_ != Unit::one()) {
      out << ", with " << uncharged_damage_ << " damage when uncharged";
    }
    if (curve_ != Unit{}) {
      out << ", on a curve of " << curve_;
    }
  }

  void run(ProcessorContext& turn) const override {
    const auto load = launcher_.loads.find(projectile_);
    const auto count = static_cast<std::uint32_t>(count_.raw >> Fixed::kFractionBits);
    if (!turn.runner().may_fire(turn.station().launcher, count)) {
      return;
    }
    const Unit held = share_within(turn.charge(), kOne);
    const Unit charge = held - (held - held * held) * curve_;
    const Fixed least = uncharged_speed_.value_or(load->second.speed);
    const FireCommand fire{.launcher = turn.station().launcher,
                           .type = load->second.type,
                           .speed = least + (load->second.speed - least) * charge,
                           .aim = launcher_.aim,
                           .rewind = launcher_.rewind,
                           .count = count};
    turn.complete_if(fire_volley(
        turn.context(),
        {fire, turn.author().action, is_scaled_ ? std::optional(turn.charge()) : std::nullopt,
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

}  // namespace

std::unique_ptr<Behaviour> make_fire(Setup& setup) { return std::make_unique<Fire>(setup); }

}  // namespace projsim
