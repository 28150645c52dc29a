#include "sim/weapons/actions/runner.h"

namespace projsim {
namespace {

/// Until its action ends, or for a time. It also interrupts what it blocks.
class BlockActions : public Behaviour {
 public:
  explicit BlockActions(Setup& setup)
      : actions_(setup.texts("actions")), length_(setup.duration("seconds")) {
    setup.require(length_ != Tick{} || !has(setup.processor().on, On::kRelease), {},
                  "a block that starts on release needs seconds");
    if (setup.require_owner() == nullptr) {
      return;
    }
    std::vector<std::string> known;
    for (const Launcher* item : setup.other_items()) {
      const std::vector<std::string> names = names_of(item->actions);
      known.insert(known.end(), names.begin(), names.end());
    }
    for (const std::string& key : setup.keys_in("actions")) {
      setup.require_known(key, "action of the owner's other items", known);
    }
  }

  void summarise(Phrase& out) const override {
    out << "block " << (actions_.empty() ? "every action" : "") << actions_
        << " on the owner's other items";
    if (length_ != Tick{}) {
      out << " for " << length_;
    }
  }

  bool signals() const override { return false; }

  void run(ProcessorContext& turn) const override {
    if (turn.remembers() || (length_ == Tick{} && turn.playing() == nullptr)) {
      return;
    }
    turn.remember();
    tell(turn, "on");
    if (length_ != Tick{}) {
      turn.remind(length_);
    }
    for (const LauncherId other : turn.runner().kit_of(turn.station().launcher)) {
      if (other != turn.station().launcher) {
        turn.runner().interrupt(other, "blocked",
                                [&](const Action& action) { return blocks(action); });
      }
    }
  }

  void on_reminder(ProcessorContext& turn) const override {
    if (!turn.forget().empty()) {
      tell(turn, "off");
    }
  }

  void on_hook(Hook hook, ProcessorContext& turn) const override {
    if (hook == Hook::kActionExit && length_ == Tick{}) {
      on_reminder(turn);
    }
  }

  bool blocks(const Action& action) const override {
    return actions_.empty() || has(actions_, action.name);
  }

 private:
  void tell(const ProcessorContext& turn, std::string_view state) const {
    if (actions_.empty()) {
      turn.emit(events::Block{std::nullopt, state});
    }
    for (const std::string& name : actions_) {
      turn.emit(events::Block{name, state});
    }
  }

  std::vector<std::string> actions_;
  Tick length_;
};

}  // namespace

std::unique_ptr<Behaviour> make_block_actions(Setup& setup) {
  return std::make_unique<BlockActions>(setup);
}

}  // namespace projsim
