#include "sim/weapons/actions/behaviour.h"

namespace projsim {
namespace {

class Wait : public Behaviour {
 public:
  explicit Wait(Setup& setup) : length_(setup.duration("seconds")) {}

  void summarise(Phrase& out) const override { out << "wait " << length_; }
  void run(ProcessorContext& turn) const override { turn.wait(length_); }

 private:
  Tick length_;
};

}  // namespace

std::unique_ptr<Behaviour> make_wait(Setup& setup) { return std::make_unique<Wait>(setup); }

}  // namespace projsim
