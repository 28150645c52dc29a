#include "sim/weapons/actions/action_table.h"

#include <algorithm>
#include <stdexcept>

namespace projsim {
namespace {

void check_requirements(const std::vector<Requirement>& requirements, ActionError error,
                        const ValidationContext& validation) {
  using Kind = Requirement::Kind;
  for (std::size_t i = 0; i < requirements.size(); ++i) {
    const auto& [kind, name, range, negate, only_at_start] = requirements[i];
    const auto report = [&](const char* message) -> ActionError& {
      return validation.errors.emplace_back(
          ActionError{error.action, error.processor, error.path, message});
    };
    error.path = "conditions[" + std::to_string(i) + "]";
    error.name = name;
    if (range.high < range.low) {
      report("max is less than min");
    } else if (kind == Kind::kStat) {
      validation.require_stat(error);
    } else if ((kind == Kind::kChamber || kind == Kind::kReserve || kind == Kind::kChamberFull) &&
               !validation.launcher.ammo) {
      report("this condition needs the launcher to have ammo");
    } else if (kind == Kind::kCharge && !error.processor) {
      report("an action starts with no charge, so this condition is for a processor");
    } else if (kind >= Kind::kHealth && kind <= Kind::kHasTarget && kind != Kind::kMode &&
               validation.owner() == nullptr) {
      report("this condition needs the launcher to have an owner").is_owners = true;
    }
  }
}

/// Returns the marks that the action's processors can receive: its own, and those of the modes it
/// plays.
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

void check_triggers(const CompiledProcessor& compiled, ActionError error,
                    const ValidationContext& validation) {
  const Action& action = validation.launcher.actions[error.action];
  const Processor& definition = *compiled.definition;
  const auto report = [&](const char* path, const char* message) {
    validation.errors.push_back({error.action, error.processor, path, message});
  };
  if ((has(definition.on, On::kTriggerEnter) || has(definition.on, On::kTriggerExit)) &&
      !action.trigger) {
    report("on", "it waits for a trigger, but the action has none");
  }
  if (!has(compiled.on, On::kAnimation)) {
    if (!definition.mark.empty()) {
      report("mark", "a mark needs on: ON_ANIMATION");
    }
    return;
  }
  error.choices = marks_for(action, validation.launcher);
  if (error.choices.empty()) {
    report("on", "it waits for a mark, but neither the action nor a mode that it plays has any");
  } else if (!definition.mark.empty()) {
    error.path = "mark";
    error.name = definition.mark;
    validation.require_known(std::move(error), "mark");
  }
}

CompiledProcessor compile_processor(const ValidationContext& validation, std::size_t action,
                                    std::size_t index) {
  const Processor& definition = validation.launcher.actions[action].processors[index];
  CompiledProcessor compiled{&definition, nullptr};
  const auto kind = processor_kinds().find(definition.kind);
  if (kind == processor_kinds().end()) {
    validation.errors.push_back(
        {action, index, {}, "this processor needs a kind, such as fire {}"});
    return compiled;
  }
  ProcessorSetup setup(validation, action, index);
  compiled.logic = kind->second(setup);
  setup.finish();
  compiled.on = definition.on.empty() ? compiled.logic->default_triggers() : definition.on;
  check_triggers(compiled, {action, index}, validation);
  check_requirements(definition.requirements, {action, index}, validation);
  return compiled;
}

}  // namespace

std::vector<CompiledAction> compile_actions(const ValidationContext& validation) {
  std::vector<CompiledAction> actions;
  std::set<std::string> keys;
  for (const Action& definition : validation.launcher.actions) {
    const std::size_t index = actions.size();
    CompiledAction& action =
        actions.emplace_back(CompiledAction{&definition, index, key_of(definition)});
    const auto report_if = [&](bool is_wrong, const char* path, const char* message) {
      if (is_wrong) {
        validation.errors.push_back({index, {}, path, message});
      }
    };
    const std::optional<TriggerShape>& shape = definition.trigger;
    report_if(definition.name.empty() || !keys.insert(action.key).second, "name",
              "each action needs a name of its own");
    report_if(definition.ignores_release && !definition.duration, "ignore_release",
              "ignore_release needs a duration");
    report_if(shape && shape->until && shape->until <= shape->from, "trigger.until",
              "until must be at least a tick after from");
    report_if(shape && definition.duration && shape->from >= definition.duration, "trigger.from",
              "the action is over before its trigger opens");
    check_requirements(definition.requirements, {index}, validation);
    std::map<std::string_view, int> seen;
    for (const Processor& processor : definition.processors) {
      CompiledProcessor& compiled = action.processors.emplace_back(
          compile_processor(validation, index, action.processors.size()));
      compiled.random_key = processor.kind + std::to_string(seen[processor.kind]++);
      action.updates = action.updates || compiled.runs_on(On::kUpdate);
    }
  }
  return actions;
}

ActionTable::ActionTable(const Scenario& scenario, const Clock& clock) {
  BodyNames bodies(scenario);
  std::map<std::string_view, LauncherId> by_name;
  const auto add_marks = [&](const auto& list) {
    for (const auto& animation : list) {
      for (const Mark& mark : animation.marks) {
        marks_.insert(mark.name);
      }
    }
  };
  for (const Launcher& launcher : scenario.launchers) {
    by_name.emplace(launcher.name, static_cast<LauncherId>(actions_.size()));
    std::vector<ActionError> errors;
    actions_.push_back(compile_actions({scenario, clock, bodies, launcher, errors}));
    add_marks(launcher.actions);
    add_marks(launcher.modes);
    if (!errors.empty()) {
      const ActionError& error = errors.front();
      throw std::invalid_argument(launcher.name + ", " + launcher.actions[error.action].name +
                                  ": " + error.message + (error.name.empty() ? "" : " ") +
                                  error.name);
    }
  }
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
