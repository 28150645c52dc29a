#include "sim/weapons/processors/blow_changer.h"

namespace projsim {
namespace {

class Critical : public BlowChanger {
 public:
  explicit Critical(Setup& setup)
      : BlowChanger(setup),
        chance_(setup.share("chance", Unit::one())),
        multiplier_(setup.number("multiplier", Fixed::whole(2))) {}

  void summarise(Phrase& out) const override {
    out << chance_ << " chance of a critical hit, x " << multiplier_;
  }

 private:
  void change(ProcessorContext& turn, Blow& blow) const override {
    if (turn.random().chance(chance_)) {
      blow.critical = true;
      blow.multiplier = times(blow.multiplier, multiplier_);
    }
  }

  Unit chance_;
  Fixed multiplier_;
};

}  // namespace

std::unique_ptr<Behaviour> make_critical(Setup& setup) { return std::make_unique<Critical>(setup); }

}  // namespace projsim
