#include "sim/weapons/actions/behaviour.h"

namespace projsim {
namespace {

class Sound : public Behaviour {
 public:
  explicit Sound(Setup& setup)
      : clips_(setup.texts("clips")),
        volume_(setup.span("volume", kOne)),
        pitch_(setup.span("pitch", kOne)) {
    setup.require(!clips_.empty(), "clips", "sound needs clips");
  }

  void summarise(Phrase& out) const override {
    out << "play " << (clips_.size() > 1 ? "one of " : "") << clips_ << " at volume " << volume_
        << ", pitch " << pitch_;
  }

  bool signals() const override { return false; }

  void run(ProcessorContext& turn) const override {
    RandomStream random = turn.random();
    const Fixed volume = random.between(volume_.low, volume_.high);
    const Fixed pitch = random.between(pitch_.low, pitch_.high);
    turn.emit(events::Sound{clips_[random.pick(clips_.size())], volume, pitch});
  }

 private:
  std::vector<std::string> clips_;
  Span volume_;
  Span pitch_;
};

}  // namespace

std::unique_ptr<Behaviour> make_sound(Setup& setup) { return std::make_unique<Sound>(setup); }

}  // namespace projsim
