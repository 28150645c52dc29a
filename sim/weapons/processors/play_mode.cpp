#include "sim/weapons/processors/animator.h"

namespace projsim {
namespace {

class PlayMode : public Animator {
 public:
  explicit PlayMode(Setup& setup) : name_(setup.text("name")), mode_(read_mode(setup, "name")) {}

  void summarise(Phrase& out) const override { out << "play the mode " << name_; }
  void run(ProcessorContext& turn) const override { turn.runner().start_mode(turn, *mode_); }

 private:
  std::string name_;
  const Mode* mode_;
};

}  // namespace

std::unique_ptr<Behaviour> make_play_mode(Setup& setup) {
  return std::make_unique<PlayMode>(setup);
}

}  // namespace projsim
