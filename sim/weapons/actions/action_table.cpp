#include "sim/weapons/actions/action_table.h"

#include <algorithm>
#include <stdexcept>

namespace projsim {
namespace {

void check(const std::vector<Requirement>& requirements, ActionError error,
           const ValidationContext& validation) {
  using Kind = Requirement::Kind;
  for (std::size_t i = 0; i < requirements.size(); ++i) {
    const auto& [kind, name, range, negate, only_at_start] = requirements[i];
    const auto complain = [&](const char* message) -> ActionError& {
      return validation.errors.emplace_back(
          ActionError{error.action, error.processor, error.path, message});
    };
    error.path = "conditions[" + std::to_string(i) + "]";
    error.name = name;
    if (range.high < range.low) {
      complain("max is less than min");
    } else if (kind == Kind::kStat) {
      validation.require_stat(error);
    } else if ((kind == Kind::kChamber || kind == Kind::kReserve || kind == Kind::kChamberFull) &&
               !validation.launcher.ammo) {
      complain("this condition needs the launcher to have ammo");
    } else if (kind == Kind::kCharge && !error.processor) {
      complain("an action starts with no charge, so this condition is for a processor");
    } else if (kind >= Kind::kHealth && kind <= Kind::kHasTarget && kind != Kind::kMode &&
               validation.owner() == nullptr) {
      complain("this condition needs the launcher to have an owner").is_owners = true;
    }
  }
}

/// Those that can come while the action's processors listen.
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

void check_triggers(const ReadyProcessor& ready, ActionError error,
                    const ValidationContext& validation) {
  const Action& action = validation.launcher.actions[error.action];
  const Processor& given = *ready.given;
  const auto complain = [&](const char* path, const char* message) {
    validation.errors.push_back({error.action, error.processor, path, message});
  };
  if ((has(given.on, On::kTriggerEnter) || has(given.on, On::kTriggerExit)) && !action.trigger) {
    complain("on", "it waits for a trigger, but the action has none");
  }
  if (!has(ready.on, On::kAnimation)) {
    if (!given.mark.empty()) {
      complain("mark", "a mark needs on: ON_ANIMATION");
    }
    return;
  }
  error.choices = marks_for(action, validation.launcher);
  if (error.choices.empty()) {
    complain("on", "it waits for a mark, but neither the action nor a mode that it plays has any");
  } else if (!given.mark.empty()) {
    error.path = "mark";
    error.name = given.mark;
    validation.require_known(std::move(error), "mark");
  }
}

ReadyProcessor make_ready(const ValidationContext& validation, std::size_t action,
                          std::size_t index) {
  const std::vector<Processor>& all = validation.launcher.actions[action].processors;
  const Processor& given = all[index];
  ReadyProcessor ready{&given, nullptr};
  const auto kinds = processor_kinds();
  const auto kind = std::find_if(kinds.begin(), kinds.end(),
                                 [&](const ProcessorKind& one) { return one.name == given.kind; });
  if (kind == kinds.end()) {
    validation.errors.push_back(
        {action, index, {}, "this processor needs a kind, such as fire {}"});
    return ready;
  }
  Setup setup(validation, action, index);
  ready.behaviour = kind->make(setup);
  setup.finish();
  ready.on = given.on.empty() ? ready.behaviour->default_triggers() : given.on;
  check_triggers(ready, {action, index}, validation);
  check(given.requirements, {action, index}, validation);
  return ready;
}

}  // namespace

std::vector<ReadyAction> make_ready(const ValidationContext& validation) {
  std::vector<ReadyAction> actions;
  std::set<std::string> keys;
  for (const Action& given : validation.launcher.actions) {
    const std::size_t index = actions.size();
    ReadyAction& action = actions.emplace_back(ReadyAction{&given, key_of(given)});
    if (given.name.empty() || !keys.insert(action.key).second) {
      validation.errors.push_back({index, {}, "name", "each action needs a name of its own"});
    }
    if (given.ignores_release && !given.duration) {
      validation.errors.push_back({index, {}, "ignore_release", "ignore_release needs a duration"});
    }
    if (given.trigger && given.trigger->until && given.trigger->until <= given.trigger->from) {
      validation.errors.push_back(
          {index, {}, "trigger.until", "until must be at least a tick after from"});
    }
    if (given.trigger && given.duration && given.trigger->from >= given.duration) {
      validation.errors.push_back(
          {index, {}, "trigger.from", "the action is over before its trigger opens"});
    }
    check(given.requirements, {index}, validation);
    std::map<std::string_view, int> seen;
    for (const Processor& processor : given.processors) {
      ReadyProcessor& ready =
          action.processors.emplace_back(make_ready(validation, index, action.processors.size()));
      ready.purpose = processor.kind + std::to_string(seen[processor.kind]++);
      action.updates = action.updates || ready.runs_on(On::kUpdate);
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
    actions_.push_back(make_ready({scenario, clock, bodies, launcher, errors}));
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

const ReadyAction& ActionTable::action(LauncherId launcher, std::string_view key) const {
  const std::vector<ReadyAction>& all = actions(launcher);
  return *std::find_if(all.begin(), all.end(),
                       [&](const ReadyAction& one) { return one.key == key; });
}

const std::vector<LauncherId>& ActionTable::items_of(BodyId owner) const {
  static const std::vector<LauncherId> kNone;
  const auto entry = by_owner_.find(owner);
  return entry != by_owner_.end() ? entry->second : kNone;
}

}  // namespace projsim
