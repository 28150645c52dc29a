#pragma once

#include <projsim/math/clock.h>
#include <projsim/queries.h>
#include <projsim/scenario.h>
#include <projsim/validation.h>

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace projsim {

/// What an action is checked against.
struct ValidationContext {
  const Scenario& scenario;
  const Clock& clock;
  BodyNames& bodies;
  const Launcher& launcher;
  std::vector<ActionError>& errors;

  /// Null if it has none.
  const Actor* owner() const;
  /// Notes `error` unless its name is among its choices.
  void require_known(ActionError error, std::string_view noun) const;
  void require_stat(ActionError error) const;
};

/// Gives a new processor its settings, and takes its complaints. After a complaint it is never run.
class Setup {
 public:
  Setup(const ValidationContext& validation, std::size_t action, std::size_t processor);

  bool has(const std::string& key) const { return processor().settings.contains(key); }
  bool flag(const std::string& key, bool fallback = false) { return get(key, fallback); }
  std::string text(const std::string& key) { return get(key, std::string()); }
  /// The same, for one that must be given.
  std::string name(const std::string& key);
  Fixed number(const std::string& key, Fixed fallback = {},
               const Span& range = {{}, limits::kPoints});
  Unit share(const std::string& key, Unit fallback = {});
  Tick duration(const std::string& key);
  /// From KEY.min and KEY.max.
  Span span(const std::string& key, Fixed fallback);
  /// "KEY[0]", "KEY[1]" and so on.
  std::vector<std::string> keys_in(const std::string& list);
  std::vector<std::string> texts(const std::string& list);
  std::optional<BodyId> body(const std::string& key);

  void require(bool holds, const std::string& key, const std::string& message);
  /// That the text of `key` is one of `choices`.
  void require_known(const std::string& key, std::string_view noun,
                     std::vector<std::string> choices);
  void require_stat(const std::string& key);
  void require_trigger();
  /// Null if there is none.
  const Actor* require_owner();
  void require_of_owner(bool holds, const std::string& key, const std::string& message);

  const Scenario& scenario() const { return validation_.scenario; }
  const Launcher& launcher() const { return validation_.launcher; }
  const Action& action() const { return launcher().actions[action_]; }
  const Processor& processor() const { return action().processors[processor_]; }
  /// Those that are active.
  bool action_has(std::string_view kind) const { return has_from(0, kind); }
  bool has_below(std::string_view kind) const { return has_from(processor_ + 1, kind); }
  /// The owner's other launchers.
  std::vector<const Launcher*> other_items() const;

  /// Complains of each setting that was not asked for.
  void finish();

 private:
  template <class T>
  T get(const std::string& key, const T& fallback) {
    asked_.insert(key);
    const auto entry = processor().settings.find(key);
    const T* value =
        entry != processor().settings.end() ? std::get_if<T>(&entry->second) : &fallback;
    require(value != nullptr, key, key + " has the wrong type");
    return value != nullptr ? *value : fallback;
  }

  ActionError error_at(const std::string& key, const std::string& message = {}) const;
  bool has_from(std::size_t first, std::string_view kind) const;

  const ValidationContext& validation_;
  std::size_t action_;
  std::size_t processor_;
  std::set<std::string> asked_;
};

}  // namespace projsim
