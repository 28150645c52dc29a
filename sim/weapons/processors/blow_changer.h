#pragma once

#include "sim/weapons/actions/behaviour.h"

namespace projsim {

/// Once it has run, it changes the hits of each `do_damage` below it: on the body that set it off,
/// or on any if none did. That lasts until the action starts again.
class BlowChanger : public Behaviour {
 public:
  explicit BlowChanger(Setup& setup) {
    setup.require_trigger();
    setup.require(setup.has_below("do_damage") || !setup.processor().active, {},
                  setup.processor().kind + " needs a do_damage below it");
  }

  std::vector<On> default_triggers() const override { return {On::kTriggerEnter}; }

  bool signals() const override { return false; }

  void run(ProcessorContext& turn) const override { turn.remember(subject_of(turn)); }

  void on_hook(Hook hook, ProcessorContext& turn) const override {
    if (hook == Hook::kActionStart) {
      turn.forget();
    } else if (hook == Hook::kTriggerEnter) {
      turn.forget(subject_of(turn));
    }
  }

  void change_blow(ProcessorContext& turn, BodyId target, Blow& blow) const override {
    if (turn.remembers() || turn.remembers(turn.name_of(target))) {
      change(turn, blow);
    }
  }

 private:
  virtual void change(ProcessorContext& turn, Blow& blow) const = 0;

  static std::string_view subject_of(const ProcessorContext& turn) {
    return turn.cause().touched ? turn.name_of(turn.cause().touched->body) : std::string_view();
  }
};

}  // namespace projsim
