#include "sim/weapons/processors/animator.h"

namespace projsim {
namespace {

/// The item has one count of steps for all its branches, so a press can change branch in mid-combo.
class Combo : public Animator {
 public:
  explicit Combo(Setup& setup)
      : branch_(setup.has("branch") ? setup.name("branch") : setup.action().name),
        names_(setup.texts("steps")),
        window_(setup.duration("window")) {
    setup.require(!names_.empty(), "steps", "combo needs the modes that are its steps");
    for (const std::string& key : setup.keys_in("steps")) {
      steps_.push_back(read_mode(setup, key));
    }
  }

  void summarise(Phrase& out) const override {
    out << "advance the combo " << branch_ << " (" << names_ << "), within " << window_
        << " of the last step's end";
  }

  void run(ProcessorContext& turn) const override {
    Item& item = turn.item();
    const Tick now = turn.context().now;
    const std::uint32_t done = item.combo_step_at(now);
    item.combo_step = done < steps_.size() ? done + 1 : 1;
    const Mode& mode = *steps_[item.combo_step - 1];
    item.combo_until = now + mode.duration + window_;
    turn.emit(events::Combo{branch_, as_fixed(item.combo_step)});
    turn.runner().start_mode(turn, mode);
  }

 private:
  std::string branch_;
  std::vector<std::string> names_;
  Tick window_;
  std::vector<const Mode*> steps_;
};

}  // namespace

std::unique_ptr<Behaviour> make_combo(Setup& setup) { return std::make_unique<Combo>(setup); }

}  // namespace projsim
