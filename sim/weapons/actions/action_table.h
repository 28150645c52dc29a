// Every launcher's actions, checked and made ready to run. Nothing here is state.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "sim/weapons/actions/behaviour.h"

namespace projsim {

struct ReadyProcessor {
  const Processor* given = nullptr;
  std::unique_ptr<Behaviour> behaviour;  ///< Null if its kind is unknown.
  std::vector<On> on{};
  /// Its kind, and how many of that are above it. It keys its random numbers.
  std::string purpose{};

  bool runs_on(On trigger) const { return given->active && has(on, trigger); }
};

struct ReadyAction {
  const Action* given = nullptr;
  std::string key;
  std::vector<ReadyProcessor> processors{};
  bool updates = false;  ///< Some processor runs on an update.
};

/// They point into the bench's launcher.
std::vector<ReadyAction> make_ready(const ValidationContext& validation);

/// When the processor runs, and what it does, in one line.
std::string summary_of(const ReadyProcessor& processor, const Clock& clock);
/// These leave out the processors.
std::string summary_of(const Action& action, const Clock& clock);
std::string summary_of(const TriggerShape& shape, const Clock& clock);
std::string summary_of(const Requirement& requirement, const Clock& clock);

class ActionTable {
 public:
  /// `scenario` must outlast this. Throws `std::invalid_argument` if an action has a flaw.
  ActionTable(const Scenario& scenario, const Clock& clock);

  const std::vector<ReadyAction>& actions(LauncherId launcher) const {
    return actions_[static_cast<std::size_t>(launcher)];
  }
  const ReadyAction& action(LauncherId launcher, std::string_view key) const;

  /// Each of these is in order of name.
  const std::vector<LauncherId>& with_actions() const { return with_actions_; }
  const std::vector<LauncherId>& items_of(BodyId owner) const;

  /// The same text, for as long as this lasts. It is the name of some mark.
  std::string_view mark_named(const std::string& name) const { return *marks_.find(name); }

 private:
  std::set<std::string_view> marks_;
  std::vector<std::vector<ReadyAction>> actions_;
  std::vector<LauncherId> with_actions_;
  std::map<BodyId, std::vector<LauncherId>> by_owner_;
};

}  // namespace projsim
