#include "sim/weapons/actions/runner.h"

namespace projsim {
namespace {

class HolsterItems : public Behaviour {
 public:
  explicit HolsterItems(Setup& setup)
      : items_(setup.texts("items")), restores_(setup.flag("restore")) {
    if (setup.require_owner() == nullptr) {
      return;
    }
    std::vector<std::string> known{setup.launcher().name};
    for (const Launcher* item : setup.other_items()) {
      known.push_back(item->name);
    }
    for (const std::string& key : setup.keys_in("items")) {
      setup.require_known(key, "item of the owner's", known);
    }
    setup.require(!restores_ || !has(items_, setup.launcher().name), "restore",
                  "an item that holsters itself ends its action, and so cannot restore");
  }

  void summarise(Phrase& out) const override {
    out << "holster " << (items_.empty() ? "the owner's other items" : "") << items_
        << (restores_ ? " until the action ends" : "");
  }

  void run(ProcessorContext& turn) const override {
    for (const LauncherId item : turn.runner().kit_of(turn.station().launcher)) {
      const std::string& name = turn.context().scenario[item].name;
      const bool is_meant = items_.empty() ? item != turn.station().launcher : has(items_, name);
      if (is_meant && !turn.context().items.is_holstered(item)) {
        if (restores_ && turn.playing() != nullptr) {
          turn.remember(name);
        }
        turn.runner().holster(item);
      }
    }
    turn.complete();
  }

  void on_hook(Hook hook, ProcessorContext& turn) const override {
    if (hook != Hook::kActionExit) {
      return;
    }
    for (const LauncherId item : turn.runner().kit_of(turn.station().launcher)) {
      if (!turn.forget(turn.context().scenario[item].name).empty()) {
        turn.runner().equip(item);
      }
    }
  }

 private:
  std::vector<std::string> items_;
  bool restores_;
};

}  // namespace

std::unique_ptr<Behaviour> make_holster_items(Setup& setup) {
  return std::make_unique<HolsterItems>(setup);
}

}  // namespace projsim
