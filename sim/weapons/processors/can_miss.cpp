#include "sim/weapons/processors/blow_changer.h"

namespace projsim {
namespace {

class CanMiss : public BlowChanger {
 public:
  explicit CanMiss(Setup& setup) : BlowChanger(setup), chance_(setup.share("chance")) {
    setup.require(setup.has("chance"), {}, "can_miss needs its chance");
  }

  void summarise(Phrase& out) const override { out << chance_ << " chance to miss"; }

 private:
  void change(ProcessorContext& turn, Blow& blow) const override {
    blow.missed = turn.random().chance(chance_) || blow.missed;
  }

  Unit chance_;
};

}  // namespace

std::unique_ptr<Behaviour> make_can_miss(Setup& setup) { return std::make_unique<CanMiss>(setup); }

}  // namespace projsim
