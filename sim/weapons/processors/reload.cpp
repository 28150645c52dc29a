#include "sim/weapons/actions/behaviour.h"

namespace projsim {
namespace {

class Reload : public Behaviour {
 public:
  explicit Reload(Setup& setup)
      : most_(setup.number("rounds", limits::kPoints, {kOne, limits::kPoints})),
        when_full_(setup.flag("when_full")) {
    setup.require(setup.launcher().ammo.has_value(), {}, "reload needs the launcher to have ammo");
  }

  void summarise(Phrase& out) const override {
    out << "reload";
    if (most_ < limits::kPoints) {
      out << " up to " << most_;
    }
    out << (when_full_ ? ", even when full" : "");
  }

  void run(ProcessorContext& turn) const override {
    const Items& items = turn.context().items;
    const std::uint32_t chamber = *items.chamber(turn.station().launcher);
    const std::optional<std::uint32_t> reserve = items.reserve(turn.station().launcher);
    const std::uint32_t room = turn.launcher().ammo->chamber - chamber;
    if (room == 0 && !when_full_) {
      return;
    }
    const std::uint32_t taken =
        std::min({room, reserve.value_or(room),
                  static_cast<std::uint32_t>(most_.raw >> Fixed::kFractionBits)});
    turn.item().chamber = chamber + taken;
    turn.item().reserve = reserve ? std::optional(*reserve - taken) : std::nullopt;
    turn.emit(events::Reload{as_fixed(chamber + taken),
                             reserve ? std::optional(as_fixed(*reserve - taken)) : std::nullopt});
    turn.complete();
  }

 private:
  Fixed most_;
  bool when_full_;
};

}  // namespace

std::unique_ptr<Behaviour> make_reload(Setup& setup) { return std::make_unique<Reload>(setup); }

}  // namespace projsim
