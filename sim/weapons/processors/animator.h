#pragma once

#include "sim/weapons/actions/runner.h"

namespace projsim {

/// A processor that plays a mode. It completes when that ends, and is interrupted if that is.
class Animator : public Behaviour {
 public:
  void after_wait(ProcessorContext& turn) const override {
    turn.runner().end_mode(turn, {});
    turn.complete();
  }

  void on_cut_short(ProcessorContext& turn) const override {
    turn.runner().end_mode(turn, {.name = {}, .interrupted = true});
    turn.cut_short();
  }

 protected:
  static const Mode* read_mode(Setup& setup, const std::string& key) {
    setup.require_known(key, "mode", names_of(setup.launcher().modes));
    return find_mode(setup.launcher(), setup.text(key));
  }
};

}  // namespace projsim
