// The processors that block actions, holster items and switch bodies on and off.
#include "sim/weapons/actions/processor_context.h"

namespace projsim {
namespace {

/// Interrupts and blocks actions of the owner's other items, for a time or until its own action
/// ends.
class BlockActions : public ProcessorLogic {
 public:
  explicit BlockActions(ProcessorSetup& setup)
      : actions_(setup.texts("actions")), duration_(setup.duration("seconds")) {
    setup.require(duration_ != Tick{} || !has(setup.processor().on, On::kRelease), {},
                  "a block that starts on release needs seconds");
    if (setup.require_owner() == nullptr) {
      return;
    }
    std::vector<std::string> known;
    for (const Launcher* item : setup.other_items()) {
      const std::vector<std::string> names = names_of(item->actions);
      known.insert(known.end(), names.begin(), names.end());
    }
    setup.require_all_known("actions", "action of the owner's other items", known);
  }

  void summarise(SummaryWriter& out) const override {
    out << "block " << (actions_.empty() ? "every action" : "") << actions_
        << " on the owner's other items";
    out.add_if(duration_ != Tick{}, " for ", duration_);
  }

  bool reports_result() const override { return false; }

  void run(const ProcessorContext& context) const override {
    if (context.has_stored() || (duration_ == Tick{} && context.playing() == nullptr)) {
      return;
    }
    context.store();
    emit_blocks(context, "on");
    if (duration_ != Tick{}) {
      context.set_alarm(duration_);
    }
    for (const LauncherId other : context.inventory()) {
      if (other != context.launcher_id()) {
        context.runner().interrupt(other, "blocked",
                                   [&](const Action& action) { return blocks(action); });
      }
    }
  }

  void on_alarm(const ProcessorContext& context) const override {
    if (!context.take_stored().empty()) {
      emit_blocks(context, "off");
    }
  }

  void on_hook(Hook hook, const ProcessorContext& context) const override {
    if (hook == Hook::kActionExit && duration_ == Tick{}) {
      on_alarm(context);
    }
  }

  bool blocks(const Action& action) const override {
    return actions_.empty() || has(actions_, action.name);
  }

 private:
  void emit_blocks(const ProcessorContext& context, std::string_view state) const {
    if (actions_.empty()) {
      context.emit(events::Block{std::nullopt, state});
    }
    for (const std::string& name : actions_) {
      context.emit(events::Block{name, state});
    }
  }

  std::vector<std::string> actions_;
  Tick duration_;
};

class HolsterItems : public ProcessorLogic {
 public:
  explicit HolsterItems(ProcessorSetup& setup)
      : items_(setup.texts("items")), restores_(setup.flag("restore")) {
    if (setup.require_owner() == nullptr) {
      return;
    }
    std::vector<std::string> known{setup.launcher().name};
    for (const Launcher* item : setup.other_items()) {
      known.push_back(item->name);
    }
    setup.require_all_known("items", "item of the owner's", known);
    setup.require(!restores_ || !has(items_, setup.launcher().name), "restore",
                  "an item that holsters itself ends its action, and so cannot restore");
  }

  void summarise(SummaryWriter& out) const override {
    out << "holster " << (items_.empty() ? "the owner's other items" : "") << items_
        << (restores_ ? " until the action ends" : "");
  }

  void run(const ProcessorContext& context) const override {
    for (const LauncherId item : context.inventory()) {
      const std::string& name = context.scenario[item].name;
      const bool is_listed = items_.empty() ? item != context.launcher_id() : has(items_, name);
      if (is_listed && !context.items.is_holstered(item)) {
        if (restores_ && context.playing() != nullptr) {
          context.store(name);
        }
        context.runner().holster(item);
      }
    }
    context.complete();
  }

  void on_hook(Hook hook, const ProcessorContext& context) const override {
    if (hook != Hook::kActionExit) {
      return;
    }
    for (const LauncherId item : context.inventory()) {
      if (!context.take_stored(context.scenario[item].name).empty()) {
        context.runner().equip(item);
      }
    }
  }

 private:
  std::vector<std::string> items_;
  bool restores_;
};

class SetActive : public ProcessorLogic {
 public:
  explicit SetActive(ProcessorSetup& setup)
      : on_(setup.texts("on")), off_(setup.texts("off")), restores_(setup.flag("restore")) {
    for (const std::string& key : setup.keys_in("on")) {
      setup.require(!has(off_, setup.text(key)), key, "it is switched both on and off");
      switches_.push_back({setup.body(key).value_or(BodyId{}), true});
    }
    for (const std::string& key : setup.keys_in("off")) {
      switches_.push_back({setup.body(key).value_or(BodyId{}), false});
    }
    setup.require(!switches_.empty(), {}, "set_active needs something to switch on or off");
  }

  void summarise(SummaryWriter& out) const override {
    out << "switch" << (on_.empty() ? "" : " on ") << on_
        << (on_.empty() || off_.empty() ? "" : " and") << (off_.empty() ? "" : " off ") << off_
        << (restores_ ? " until the action ends" : "");
  }

  bool reports_result() const override { return false; }

  void run(const ProcessorContext& context) const override {
    for (const SwitchCommand& one : switches_) {
      const BodyId body = std::get<BodyId>(one.subject);
      if (restores_ && context.playing() != nullptr &&
          (context.actors.exists(body) != one.on || context.find_holder(context.name_of(body)))) {
        context.store(context.name_of(body));
      }
      context.runner().switch_body(context.source(), one);
    }
  }

  void on_hook(Hook hook, const ProcessorContext& context) const override {
    for (const auto& [subject, on] : switches_) {
      const std::string_view name = context.name_of(std::get<BodyId>(subject));
      if (hook == Hook::kActionExit && !context.take_stored(name).empty() &&
          !context.find_holder(name)) {
        context.runner().switch_body(context.source(), {subject, !on});
      }
    }
  }

 private:
  std::vector<std::string> on_;
  std::vector<std::string> off_;
  bool restores_;
  std::vector<SwitchCommand> switches_;
};

}  // namespace

void register_switches(ProcessorKinds& kinds) {
  kinds["block_actions"] = make_processor<BlockActions>;
  kinds["holster_items"] = make_processor<HolsterItems>;
  kinds["set_active"] = make_processor<SetActive>;
}

}  // namespace projsim
