#include "sim/weapons/actions/action_table.h"

#include <stdexcept>

namespace projsim {
namespace {

void check_requirements(const std::vector<Requirement>& requirements,
                        const ActionValidator& validator) {
  using Kind = Requirement::Kind;
  for (std::size_t i = 0; i < requirements.size(); ++i) {
    const auto& [kind, name, range, negate, only_at_start] = requirements[i];
    const std::string path = "conditions[" + std::to_string(i) + "]";
    if (range.high < range.low) {
      validator.report(path, "max is less than min");
    } else if (kind == Kind::kStat) {
      validator.require_stat(path, name);
    } else if (kind == Kind::kChamber || kind == Kind::kReserve || kind == Kind::kChamberFull) {
      validator.require(validator.launcher.ammo.has_value(), path,
                        "this condition needs the launcher to have ammo");
    } else if (kind == Kind::kCharge) {
      validator.require(validator.processor_index.has_value(), path,
                        "an action starts with no charge, so this condition is for a processor");
    } else if (kind != Kind::kComboStep && kind != Kind::kMode) {
      validator.require_of_owner(validator.owner() != nullptr, path,
                                 "this condition needs the launcher to have an owner");
    }
  }
}

/// Returns the names of the action's marks, and of the marks of the modes that it plays.
std::vector<std::string> marks_for(const Action& action, const Launcher& launcher) {
  std::vector<std::string> marks = names_of(action.marks);
  for (const Mode& mode : launcher.modes) {
    const auto starts_it = [&](const Processor& processor) {
      return std::any_of(processor.settings.begin(), processor.settings.end(),
                         [&](const auto& setting) { return setting.second == Setting(mode.name); });
    };
    for (const Mark& mark : mode.marks) {
      if (std::any_of(action.processors.begin(), action.processors.end(), starts_it)) {
        marks.push_back(mark.name);
      }
    }
  }
  return marks;
}

void check_triggers(const Processor& processor, const ActionValidator& validator) {
  const Action& action = validator.action();
  if (has(processor.on, On::kTriggerEnter) || has(processor.on, On::kTriggerExit)) {
    validator.require(action.trigger.has_value(), "on",
                      "this processor waits for a trigger, but the action has none");
  }
  if (!has(processor.on, On::kAnimation)) {
    validator.require(processor.mark.empty(), "mark", "a mark needs on: ON_ANIMATION");
  } else if (const auto marks = marks_for(action, validator.launcher); marks.empty()) {
    validator.report(
        "on",
        "this processor waits for a mark, but neither the action nor a mode that it plays has any");
  } else if (!processor.mark.empty()) {
    validator.require_known("mark", processor.mark, "mark", marks);
  }
}

CompiledProcessor compile_processor(ActionValidator validator, std::size_t index) {
  validator.processor_index = index;
  const Processor& definition = validator.processor();
  const auto kind = processor_kinds().find(definition.kind);
  if (kind == processor_kinds().end()) {
    validator.report({}, "this processor needs a kind, such as fire {}");
    return {.definition = definition, .summary = {validator.clock}, .on = {}};
  }
  CompiledProcessor compiled{definition, {validator.clock}};
  ProcessorSetup setup(validator);
  kind->second(setup, compiled);
  setup.report_unread_settings();
  compiled.on = definition.on.empty() ? compiled.on : definition.on;
  check_triggers(definition, validator);
  check_requirements(definition.requirements, validator);
  return compiled;
}

}  // namespace

std::vector<CompiledAction> compile_actions(ActionValidator validator) {
  std::vector<CompiledAction> actions;
  std::set<std::string> keys;
  for (const Action& definition : validator.launcher.actions) {
    validator.action_index = actions.size();
    CompiledAction action{definition, actions.size(), key_of(definition)};
    validator.require(!definition.name.empty() && keys.insert(action.key).second, "name",
                      "each action needs a name of its own");
    validator.require(!definition.ignores_release || definition.duration, "ignore_release",
                      "ignore_release needs a duration");
    if (const std::optional<TriggerShape>& shape = definition.trigger) {
      validator.require(!shape->until || shape->from < shape->until, "trigger.until",
                        "until must be at least a tick after from");
      validator.require(!definition.duration || shape->from < definition.duration, "trigger.from",
                        "the action is over before its trigger opens");
    }
    check_requirements(definition.requirements, validator);
    std::map<std::string_view, int> seen;
    for (const Processor& processor : definition.processors) {
      CompiledProcessor& compiled =
          action.processors.emplace_back(compile_processor(validator, action.processors.size()));
      compiled.random_key = processor.kind + std::to_string(seen[processor.kind]++);
      action.updates = action.updates || compiled.runs_on(On::kUpdate);
    }
    actions.push_back(std::move(action));
  }
  return actions;
}

ActionTable::ActionTable(const Scenario& scenario, const Clock& clock) {
  std::vector<LauncherId> all(scenario.launchers.size());
  for (std::uint32_t index = 0; index < all.size(); ++index) {
    all[index] = LauncherId{index};
  }
  replace(all, scenario, clock);
}

void ActionTable::replace(const std::vector<LauncherId>& launchers, const Scenario& scenario,
                          const Clock& clock) {
  BodyNames bodies(scenario);
  actions_.resize(scenario.launchers.size());
  for (const LauncherId id : launchers) {
    const Launcher& launcher = scenario[id];
    std::vector<ActionError> errors;
    actions_[static_cast<std::size_t>(id)] =
        compile_actions({scenario, clock, bodies, launcher, errors});
    if (!errors.empty()) {
      const ActionError& error = errors.front();
      throw std::invalid_argument(launcher.name + ", " + launcher.actions[error.action].name +
                                  ": " + error.message + (error.name.empty() ? "" : " ") +
                                  error.name);
    }
  }
  std::map<std::string_view, LauncherId> by_name;
  for (std::uint32_t index = 0; index < scenario.launchers.size(); ++index) {
    by_name.emplace(scenario.launchers[index].name, LauncherId{index});
  }
  with_actions_.clear();
  by_owner_.clear();
  for (const auto& [name, id] : by_name) {
    if (!scenario[id].actions.empty()) {
      with_actions_.push_back(id);
    }
    if (scenario[id].owner) {
      by_owner_[*scenario[id].owner].push_back(id);
    }
  }
}

const CompiledAction& ActionTable::action(LauncherId launcher, std::string_view key) const {
  const std::vector<CompiledAction>& all = actions(launcher);
  return *std::find_if(all.begin(), all.end(),
                       [&](const CompiledAction& one) { return one.key == key; });
}

const std::vector<LauncherId>& ActionTable::items_of(BodyId owner) const {
  static const std::vector<LauncherId> kNone;
  const auto entry = by_owner_.find(owner);
  return entry != by_owner_.end() ? entry->second : kNone;
}

}  // namespace projsim
