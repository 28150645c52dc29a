#pragma once

#include "sim/weapons/actions/behaviour.h"

namespace projsim {

/// Gives something of the owner's a value until its action ends. With `keep`, or once the action
/// has ended, the value stays. When several overlap, the last to end brings back what was there
/// before the first.
class OwnerSetter : public Behaviour {
 public:
  explicit OwnerSetter(Setup& setup) : keeps_(setup.flag("keep")) {}

  bool signals() const override { return false; }

  void run(ProcessorContext& turn) const override {
    if (!keeps_ && turn.playing() != nullptr) {
      const auto held = turn.holder_of();
      turn.remember({}, held ? held->second.value : as_fixed(current(turn)));
    }
    impose(turn, std::nullopt);
  }

  void on_hook(Hook hook, ProcessorContext& turn) const override {
    if (hook != Hook::kActionExit) {
      return;
    }
    for (const Memo& memo : turn.forget()) {
      const auto original = static_cast<std::uint32_t>(memo.value.raw >> Fixed::kFractionBits);
      if (const auto held = turn.holder_of()) {
        static_cast<const OwnerSetter&>(held->first.behaviour()).impose(turn, original);
      } else {
        set(turn, original);
      }
    }
  }

 protected:
  std::string_view how_long() const { return keeps_ ? "" : " until the action ends"; }

 private:
  virtual std::uint32_t wanted() const = 0;
  virtual std::uint32_t current(const ProcessorContext& turn) const = 0;
  virtual void set(const ProcessorContext& turn, std::uint32_t value) const = 0;
  /// Sets the wanted value: over the current one; or over `original`, once another has let go.
  virtual void impose(const ProcessorContext& turn,
                      std::optional<std::uint32_t> /*original*/) const {
    set(turn, wanted());
  }

  bool keeps_;
};

}  // namespace projsim
