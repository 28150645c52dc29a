// Reads and validates the settings of a processor.
#pragma once

#include <projsim/math/algebra.h>
#include <projsim/math/clock.h>
#include <projsim/queries.h>
#include <projsim/scenario.h>
#include <projsim/validation.h>

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace projsim {

/// What a launcher's actions are validated against, and where their errors go.
struct ValidationContext {
  const Scenario& scenario;
  const Clock& clock;
  BodyNames& bodies;
  const Launcher& launcher;
  std::vector<ActionError>& errors;

  /// Returns the launcher's owner, or null unless that is an actor.
  const Actor* owner() const {
    return launcher.owner && scenario[*launcher.owner].actor ? &*scenario[*launcher.owner].actor
                                                             : nullptr;
  }

  /// Reports `error` unless its `name` is among its `choices`.
  void require_known(ActionError error, std::string_view noun) const {
    if (!has(error.choices, error.name)) {
      error.message = "unknown " + std::string(noun);
      errors.push_back(std::move(error));
    }
  }

  /// Reports `error` unless its `name` is a stat of the launcher or of its owner.
  void require_stat(ActionError error) const {
    for (const Stats& stats : {launcher.stats, owner() != nullptr ? owner()->stats : Stats()}) {
      for (const auto& [name, value] : stats) {
        error.choices.push_back(name);
      }
    }
    error.is_owners = true;
    require_known(std::move(error), "stat");
  }
};

/// Gives a processor's constructor its settings, and collects the errors in them. A processor with
/// an error is never run.
class ProcessorSetup {
 public:
  ProcessorSetup(const ValidationContext& validation, std::size_t action, std::size_t processor)
      : validation_(validation), action_(action), processor_(processor) {}

  bool has(const std::string& key) const { return processor().settings.contains(key); }
  bool flag(const std::string& key, bool fallback = false) { return get(key, fallback); }
  std::string text(const std::string& key) { return get(key, std::string()); }
  /// Reads a text that must not be empty.
  std::string name(const std::string& key) {
    std::string given = text(key);
    require(!given.empty(), key, processor().kind + " needs its " + key);
    return given;
  }

  Fixed number(const std::string& key, Fixed fallback = {},
               const Span& range = {{}, limits::kPoints}) {
    const Fixed value = get(key, fallback);
    require(range.low <= value && value <= range.high, key, key + " is out of range");
    return std::clamp(value, range.low, range.high);
  }

  Unit share(const std::string& key, Unit fallback = {}) {
    return has(key) ? share_within(number(key, {}, {{}, kOne}), kOne) : fallback;
  }

  Tick duration(const std::string& key) {
    const Tick value = get(key, Tick{});
    const Tick longest = validation_.clock.ticks(to_seconds(limits::kSeconds));
    require(Tick{} <= value && value <= longest, key, key + " is out of range");
    return std::clamp(value, {}, longest);
  }

  /// Reads the settings KEY.min and KEY.max.
  Span span(const std::string& key, Fixed fallback) {
    read_.insert(key);
    const Fixed low = number(key + ".min", std::min(fallback, number(key + ".max", fallback)));
    const Fixed high = number(key + ".max", low);
    require(low <= high, key, "max is less than min");
    return {low, high};
  }

  /// Returns the keys of a list's elements: "LIST[0]", "LIST[1]" and so on.
  std::vector<std::string> keys_in(const std::string& list) {
    std::vector<std::string> keys;
    const auto next = [&] { return list + '[' + std::to_string(keys.size()) + ']'; };
    while (has(next())) {
      read_.insert(next());
      keys.push_back(next());
    }
    return keys;
  }

  std::vector<std::string> texts(const std::string& list) {
    std::vector<std::string> all = keys_in(list);
    for (std::string& key : all) {
      key = text(key);
    }
    return all;
  }

  std::optional<BodyId> body(const std::string& key) {
    const std::optional<BodyId> found = validation_.bodies.find(text(key));
    require(found.has_value(), key, key + " names no solid or actor");
    return found;
  }

  /// Reports `message` at the setting `key` unless `holds`. An empty key means the whole processor.
  void require(bool holds, const std::string& key, const std::string& message) {
    if (!holds) {
      validation_.errors.push_back(error_at(key, message));
    }
  }

  /// Requires the text of `key` to be one of `choices`, and returns its index among them.
  std::uint32_t require_known(const std::string& key, std::string_view noun,
                              const std::vector<std::string>& choices) {
    ActionError error = error_at(key);
    error.name = text(key);
    error.choices = choices;
    const auto index = std::find(choices.begin(), choices.end(), error.name) - choices.begin();
    validation_.require_known(std::move(error), noun);
    return static_cast<std::uint32_t>(index);
  }

  /// Requires each text in `list` to be one of `choices`.
  void require_all_known(const std::string& list, std::string_view noun,
                         const std::vector<std::string>& choices) {
    for (const std::string& key : keys_in(list)) {
      require_known(key, noun, choices);
    }
  }

  void require_stat(const std::string& key) {
    ActionError error = error_at(key);
    error.name = name(key);
    validation_.require_stat(std::move(error));
  }

  void require_trigger() {
    require(action().trigger.has_value(), {},
            processor().kind + " needs its action to have a trigger");
  }

  /// Returns the launcher's owner, or null after reporting that there is none.
  const Actor* require_owner() {
    require_of_owner(validation_.owner() != nullptr, {},
                     processor().kind + " needs the launcher to have an owner");
    return validation_.owner();
  }

  /// Works as `require` does, for an error that a different owner could put right.
  void require_of_owner(bool holds, const std::string& key, const std::string& message) {
    if (!holds) {
      validation_.errors.emplace_back(error_at(key, message)).is_owners = true;
    }
  }

  const Scenario& scenario() const { return validation_.scenario; }
  const Launcher& launcher() const { return validation_.launcher; }
  const Action& action() const { return launcher().actions[action_]; }
  const Processor& processor() const { return action().processors[processor_]; }
  /// These look for an active processor of a kind: anywhere in the action, or after this one.
  bool action_has(std::string_view kind) const { return has_from(0, kind); }
  bool has_later(std::string_view kind) const { return has_from(processor_ + 1, kind); }
  /// The owner's other launchers.
  std::vector<const Launcher*> other_items() const {
    std::vector<const Launcher*> others;
    for (const Launcher& other : scenario().launchers) {
      if (other.owner && other.owner == launcher().owner && other.name != launcher().name) {
        others.push_back(&other);
      }
    }
    return others;
  }

  /// Reports each setting that the constructor did not read.
  void finish() {
    for (const auto& [key, value] : processor().settings) {
      require(read_.contains(key), key, processor().kind + " has no setting " + key);
    }
  }

 private:
  template <class T>
  T get(const std::string& key, const T& fallback) {
    read_.insert(key);
    const auto entry = processor().settings.find(key);
    const T* value =
        entry != processor().settings.end() ? std::get_if<T>(&entry->second) : &fallback;
    require(value != nullptr, key, key + " has the wrong type");
    return value != nullptr ? *value : fallback;
  }

  ActionError error_at(const std::string& key, const std::string& message = {}) const {
    return {action_, processor_, processor().kind + (key.empty() ? "" : ".") + key, message};
  }

  bool has_from(std::size_t first, std::string_view kind) const {
    const std::vector<Processor>& all = action().processors;
    return std::any_of(all.begin() + static_cast<std::ptrdiff_t>(first), all.end(),
                       [&](const Processor& other) { return other.kind == kind && other.active; });
  }

  const ValidationContext& validation_;
  std::size_t action_;
  std::size_t processor_;
  std::set<std::string> read_;
};

}  // namespace projsim
