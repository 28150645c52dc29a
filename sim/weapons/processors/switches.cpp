// The processors that block actions, holster items and switch bodies on and off.
#include "sim/weapons/actions/processor_context.h"

namespace projsim {
namespace {

/// Requires the launcher to have an owner, and each text in `list` to be among `known` or among the
/// `names(item)` of the owner's other items.
void require_in_inventory(ProcessorSetup& setup, const std::string& list, const std::string& noun,
                          std::vector<std::string> known, const auto& names) {
  if (setup.require_owner() == nullptr) {
    return;
  }
  for (const Launcher& item : setup.scenario.launchers) {
    if (item.owner == setup.launcher.owner && item.name != setup.launcher.name) {
      const std::vector<std::string> more = names(item);
      known.insert(known.end(), more.begin(), more.end());
    }
  }
  for (const std::string& key : setup.keys_in(list)) {
    setup.owners_choice(key, noun, known);
  }
}

/// Interrupts and blocks actions of the owner's other items, for a time or until its action ends.
void build_block_actions(ProcessorSetup& setup, CompiledProcessor& processor) {
  const std::vector<std::string> actions = setup.texts("actions");
  const Tick duration = setup.duration("seconds");
  const bool is_timed = duration != Tick{};
  setup.require(is_timed || !has(setup.processor().on, On::kRelease), {},
                "a block that starts on release needs seconds");
  require_in_inventory(setup, "actions", "other item with the action", {},
                       [](const Launcher& item) { return names_of(item.actions); });
  processor.summary << "block " << (actions.empty() ? "every action" : "") << actions
                    << " on the owner's other items";
  processor.summary.add_if(is_timed, " for ", duration);
  processor.reports_result = false;

  const auto emit_blocks = [=](const ProcessorContext& context, std::string_view state) {
    if (actions.empty()) {
      context.emit(events::Block{std::nullopt, state});
    }
    for (const std::string& name : actions) {
      context.emit(events::Block{name, state});
    }
  };
  processor.blocks = [=](const Action& one) { return actions.empty() || has(actions, one.name); };
  processor.run = [=](const ProcessorContext& context) {
    if (context.has_stored() || (!is_timed && context.playing() == nullptr)) {
      return;
    }
    context.store();
    emit_blocks(context, "on");
    if (is_timed) {
      context.runner.schedule(context.ref, Timer::Kind::kAlarm, duration, context.payload);
    }
    for (const LauncherId other : context.inventory()) {
      if (other != context.ref.launcher) {
        context.runner.interrupt(other, "blocked", context.ref.processor().blocks);
      }
    }
  };
  processor.on_alarm = [=](const ProcessorContext& context) {
    if (!context.take_stored().empty()) {
      emit_blocks(context, "off");
    }
  };
  if (!is_timed) {
    processor.hooks[Hook::kActionExit] = processor.on_alarm;
  }
}

/// Holsters the owner's items. With `restore`, it equips them again when its action ends.
void build_holster_items(ProcessorSetup& setup, CompiledProcessor& processor) {
  const std::vector<std::string> items = setup.texts("items");
  const bool restores = setup.flag("restore");
  require_in_inventory(setup, "items", "item", {setup.launcher.name},
                       [](const Launcher& item) { return std::vector{item.name}; });
  setup.require(!restores || !has(items, setup.launcher.name) || setup.owner() == nullptr,
                "restore", "an item that holsters itself ends its action, and so cannot restore");
  processor.summary << "holster " << (items.empty() ? "the owner's other items" : "") << items;
  processor.summary.add_if(restores, " until the action ends");

  processor.run = [=](const ProcessorContext& context) {
    for (const LauncherId item : context.inventory()) {
      const std::string& name = context.scenario[item].name;
      const bool is_listed = items.empty() ? item != context.ref.launcher : has(items, name);
      if (is_listed && !context.items.is_holstered(item)) {
        if (restores && context.playing() != nullptr) {
          context.store(name);
        }
        context.runner.holster(item);
      }
    }
    context.complete();
  };
  processor.hooks[Hook::kActionExit] = [](const ProcessorContext& context) {
    for (const LauncherId item : context.inventory()) {
      if (!context.take_stored(context.scenario[item].name).empty()) {
        context.runner.equip(item);
      }
    }
  };
}

/// Switches bodies on and off. With `restore`, it switches them back when its action ends.
void build_set_active(ProcessorSetup& setup, CompiledProcessor& processor) {
  const std::vector<std::string> on = setup.texts("on");
  const std::vector<std::string> off = setup.texts("off");
  const bool restores = setup.flag("restore");
  std::vector<std::pair<BodyId, bool>> switches;
  for (const bool is_on : {true, false}) {
    for (const std::string& key : setup.keys_in(is_on ? "on" : "off")) {
      setup.require(!is_on || !has(off, setup.text(key)), key,
                    "this name is switched both on and off");
      const std::optional<BodyId> body = setup.bodies.find(setup.text(key));
      setup.require(body.has_value(), key, key + " names no solid or actor");
      switches.emplace_back(body.value_or(BodyId{}), is_on);
    }
  }
  setup.require(!switches.empty(), {}, "set_active needs something to switch on or off");
  processor.summary << "switch";
  processor.summary.add_if(!on.empty(), " on ", on);
  processor.summary.add_if(!off.empty(), on.empty() ? " off " : " and off ", off);
  processor.summary.add_if(restores, " until the action ends");
  processor.reports_result = false;

  processor.run = [=](const ProcessorContext& context) {
    for (const auto& [body, is_on] : switches) {
      if (restores && context.playing() != nullptr &&
          (context.actors.exists(body) != is_on || context.find_same_kind(context.name_of(body)))) {
        context.store(context.name_of(body));
      }
      context.runner.switch_body(context.source(), {body, is_on});
    }
  };
  processor.hooks[Hook::kActionExit] = [=](const ProcessorContext& context) {
    for (const auto& [body, is_on] : switches) {
      const std::string_view name = context.name_of(body);
      if (!context.take_stored(name).empty() && !context.find_same_kind(name)) {
        context.runner.switch_body(context.source(), {body, !is_on});
      }
    }
  };
}

}  // namespace

void register_switches(ProcessorKinds& kinds) {
  kinds["block_actions"] = build_block_actions;
  kinds["holster_items"] = build_holster_items;
  kinds["set_active"] = build_set_active;
}

}  // namespace projsim
