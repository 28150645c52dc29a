// Every launcher's actions, validated and compiled so that they can run. The table never changes.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "sim/weapons/actions/processor.h"

namespace projsim {

struct CompiledProcessor {
  const Processor* definition = nullptr;
  std::unique_ptr<ProcessorLogic> logic;  ///< Null if the kind is unknown.
  std::vector<On> on{};
  /// Keys the processor's random numbers: its kind, and how many of that kind come before it.
  std::string random_key{};

  bool runs_on(On trigger) const { return definition->active && has(on, trigger); }
};

struct CompiledAction {
  const Action* definition = nullptr;
  std::size_t index = 0;  ///< In the launcher's list.
  std::string key;
  std::vector<CompiledProcessor> processors{};
  bool updates = false;  ///< True if some processor runs on an update.
};

/// Compiles the actions of `validation.launcher`, and adds any faults to `validation.errors`.
std::vector<CompiledAction> compile_actions(const ValidationContext& validation);

class ActionTable {
 public:
  /// `scenario` must outlast the table. Throws `std::invalid_argument` if an action is invalid.
  ActionTable(const Scenario& scenario, const Clock& clock);

  const std::vector<CompiledAction>& actions(LauncherId launcher) const {
    return actions_[static_cast<std::size_t>(launcher)];
  }
  const CompiledAction& action(LauncherId launcher, std::string_view key) const;

  /// The launchers that have actions, in order of name.
  const std::vector<LauncherId>& with_actions() const { return with_actions_; }
  /// The owner's launchers, in order of name.
  const std::vector<LauncherId>& items_of(BodyId owner) const;

  /// Returns the scenario's own copy of a mark's name, to which an event may point.
  std::string_view mark_named(const std::string& name) const { return *marks_.find(name); }

 private:
  std::set<std::string_view> marks_;
  std::vector<std::vector<CompiledAction>> actions_;
  std::vector<LauncherId> with_actions_;
  std::map<BodyId, std::vector<LauncherId>> by_owner_;
};

}  // namespace projsim
