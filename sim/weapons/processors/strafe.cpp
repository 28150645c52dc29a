#include "sim/weapons/processors/owner_setter.h"

namespace projsim {
namespace {

class Strafe : public OwnerSetter {
 public:
  explicit Strafe(Setup& setup) : OwnerSetter(setup), is_on_(!setup.flag("off")) {
    setup.require_owner();
  }

  void summarise(Phrase& out) const override {
    out << "turn strafing " << state_word(is_on_) << how_long();
  }

 private:
  std::uint32_t wanted() const override { return is_on_ ? 1 : 0; }

  std::uint32_t current(const ProcessorContext& turn) const override {
    return turn.context().actors.changes_of(turn.owner()).overrides.strafing ? 1 : 0;
  }

  void set(const ProcessorContext& turn, std::uint32_t value) const override {
    if (value != current(turn)) {
      turn.context().actors.change(
          turn.owner(), [&](Actors::Changes& changes) { changes.overrides.strafing = value != 0; });
      turn.emit(events::Strafe{turn.name_of(turn.owner()), state_word(value != 0)});
    }
  }

  bool is_on_;
};

}  // namespace

std::unique_ptr<Behaviour> make_strafe(Setup& setup) { return std::make_unique<Strafe>(setup); }

}  // namespace projsim
