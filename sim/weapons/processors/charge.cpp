#include "sim/weapons/actions/behaviour.h"

namespace projsim {
namespace {

class Charge : public Behaviour {
 public:
  explicit Charge(Setup& setup) : length_(setup.duration("seconds")) {}

  void summarise(Phrase& out) const override { out << "charge over " << length_; }

  void run(ProcessorContext& turn) const override {
    Playing* playing = turn.playing();
    const Tick now = turn.context().now;
    if (playing == nullptr) {
      turn.cut_short();
    } else if (!playing->charge_from || now >= playing->charge_full) {
      playing->charge_from = now;
      playing->charge_full = now + length_;
      turn.wait(length_);
    }
  }

  void after_wait(ProcessorContext& turn) const override {
    turn.emit(events::Charge{kOne});
    turn.complete();
  }

  void on_cut_short(ProcessorContext& turn) const override {
    turn.emit(events::Charge{turn.charge()});
    turn.cut_short();
  }

  void on_hook(Hook hook, ProcessorContext& turn) const override {
    if (hook == Hook::kActionRelease) {
      turn.stop_waiting();
    }
  }

 private:
  Tick length_;
};

}  // namespace

std::unique_ptr<Behaviour> make_charge(Setup& setup) { return std::make_unique<Charge>(setup); }

}  // namespace projsim
