// Validates an action, and reads the settings of its processors.
#pragma once

#include <projsim/math/algebra.h>
#include <projsim/validation.h>

#include <algorithm>
#include <set>

namespace projsim {

/// Collects the errors in one of a launcher's actions, or in one processor of that action. Each
/// `path` names the field that is at fault. An empty path means the whole action or processor.
struct ActionValidator {
  const Scenario& scenario;
  const Clock& clock;
  BodyNames& bodies;
  const Launcher& launcher;
  std::vector<ActionError>& errors;
  std::size_t action_index = 0;
  std::optional<std::size_t> processor_index{};
  std::string path_prefix{};

  const Action& action() const { return launcher.actions[action_index]; }
  const Processor& processor() const { return action().processors[*processor_index]; }

  /// Returns the launcher's owner, or null unless that is an actor.
  const Actor* owner() const {
    return launcher.owner && scenario[*launcher.owner].actor ? &*scenario[*launcher.owner].actor
                                                             : nullptr;
  }

  ActionError& report(const std::string& path, const std::string& message) const {
    const char* dot = path_prefix.empty() || path.empty() ? "" : ".";
    return errors.emplace_back(
        ActionError{action_index, processor_index, path_prefix + dot + path, message});
  }

  void require(bool holds, const std::string& path, const std::string& message) const {
    if (!holds) {
      report(path, message);
    }
  }

  /// Works as `require` does, for an error that depends on which actor owns the launcher.
  void require_of_owner(bool holds, const std::string& path, const std::string& message) const {
    if (!holds) {
      report(path, message).depends_on_owner = true;
    }
  }

  /// Requires `name` to be one of `choices`, and returns its index among them.
  std::uint32_t require_known(const std::string& path, const std::string& name,
                              const std::string& noun,
                              const std::vector<std::string>& choices) const {
    const auto found = std::find(choices.begin(), choices.end(), name);
    if (found == choices.end()) {
      ActionError& error = report(path, "unknown " + noun);
      error.name = name;
      error.choices = choices;
    }
    return static_cast<std::uint32_t>(found - choices.begin());
  }

  /// Requires `name` to be a stat of the launcher or of its owner.
  void require_stat(const std::string& path, const std::string& name) const {
    std::vector<std::string> known;
    for (const Stats& stats : {launcher.stats, owner() != nullptr ? owner()->stats : Stats()}) {
      for (const auto& stat : stats) {
        known.push_back(stat.first);
      }
    }
    if (require_known(path, name, "stat", known) == known.size()) {
      errors.back().depends_on_owner = true;
    }
  }
};

/// Reads a processor's settings by their names in the schema. A bad setting is reported, and reads
/// as a harmless value. A processor with an error is never run.
class ProcessorSetup : public ActionValidator {
 public:
  explicit ProcessorSetup(const ActionValidator& validator) : ActionValidator(validator) {
    path_prefix = processor().kind;
  }

  bool has(const std::string& key) const { return processor().settings.contains(key); }
  bool flag(const std::string& key) { return get(key, false); }
  std::string text(const std::string& key) { return get(key, std::string()); }

  /// Reads a text that must not be empty.
  std::string name(const std::string& key) {
    std::string given = text(key);
    require(!given.empty(), key, processor().kind + " needs its " + key);
    return given;
  }

  Fixed number(const std::string& key, Fixed fallback = {},
               const Span& range = {{}, limits::kPoints}) {
    return get_within(key, fallback, range.low, range.high);
  }

  Unit fraction(const std::string& key, Unit fallback = {}) {
    return has(key) ? clamped_fraction(number(key, {}, {{}, kOne}), kOne) : fallback;
  }

  Tick duration(const std::string& key) {
    return get_within(key, Tick{}, Tick{}, clock.ticks(to_seconds(limits::kSeconds)));
  }

  /// Reads the settings KEY.min and KEY.max of a volume or a pitch, which is 1 by default.
  Span span(const std::string& key) {
    read_.insert(key);
    const Fixed low = number(key + ".min", std::min(kOne, number(key + ".max", kOne)));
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

  /// Reads a text that must be one of `choices`, and returns its index among them.
  std::uint32_t choice(const std::string& key, const std::string& noun,
                       const std::vector<std::string>& choices) {
    return require_known(key, text(key), noun, choices);
  }

  /// Does as `choice`, for things of the launcher's owner, which must exist.
  std::uint32_t owners_choice(const std::string& key, const std::string& noun,
                              const std::vector<std::string>& choices) {
    const std::uint32_t index = choice(key, noun, choices);
    if (index == choices.size()) {
      errors.back().message = "actor \"" + scenario[*launcher.owner].name + "\" has no " + noun;
    }
    return index;
  }

  void require_trigger() const {
    require(action().trigger.has_value(), {},
            processor().kind + " needs its action to have a trigger");
  }

  /// Returns the launcher's owner, or null after reporting that there is none.
  const Actor* require_owner() const {
    require_of_owner(owner() != nullptr, {},
                     processor().kind + " needs the launcher to have an owner");
    return owner();
  }

  /// Returns whether the action has an active processor of this kind, at index `first` or later.
  bool action_has(std::string_view kind, std::size_t first = 0) const {
    const std::vector<Processor>& all = action().processors;
    return std::any_of(all.begin() + static_cast<std::ptrdiff_t>(first), all.end(),
                       [&](const Processor& other) { return other.kind == kind && other.active; });
  }

  void report_unread_settings() const {
    for (const auto& [key, value] : processor().settings) {
      require(read_.contains(key), key, processor().kind + " has no setting " + key);
    }
  }

 private:
  template <class T>
  T get(const std::string& key, const T& fallback) {
    read_.insert(key);
    const T* value = has(key) ? std::get_if<T>(&processor().settings.at(key)) : &fallback;
    require(value != nullptr, key, key + " has the wrong type");
    return value != nullptr ? *value : fallback;
  }

  template <class T>
  T get_within(const std::string& key, T fallback, T low, T high) {
    const T value = get(key, fallback);
    require(low <= value && value <= high, key, key + " is out of range");
    return std::clamp(value, low, high);
  }

  std::set<std::string> read_;
};

}  // namespace projsim
