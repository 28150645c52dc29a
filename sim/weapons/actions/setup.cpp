#include "sim/weapons/actions/setup.h"

#include <projsim/math/algebra.h>
#include <projsim/queries.h>

#include <algorithm>

namespace projsim {

const Actor* ValidationContext::owner() const {
  return launcher.owner && scenario[*launcher.owner].actor ? &*scenario[*launcher.owner].actor
                                                           : nullptr;
}

void ValidationContext::require_known(ActionError error, std::string_view noun) const {
  if (!has(error.choices, error.name)) {
    error.message = "unknown " + std::string(noun);
    errors.push_back(std::move(error));
  }
}

void ValidationContext::require_stat(ActionError error) const {
  for (const Stats& stats : {launcher.stats, owner() != nullptr ? owner()->stats : Stats()}) {
    for (const auto& [name, value] : stats) {
      error.choices.push_back(name);
    }
  }
  error.is_owners = true;
  require_known(std::move(error), "stat");
}

Setup::Setup(const ValidationContext& validation, std::size_t action, std::size_t processor)
    : validation_(validation), action_(action), processor_(processor) {}

std::string Setup::name(const std::string& key) {
  std::string given = text(key);
  require(!given.empty(), key, processor().kind + " needs its " + key);
  return given;
}

Fixed Setup::number(const std::string& key, Fixed fallback, const Span& range) {
  const Fixed value = get(key, fallback);
  require(range.low <= value && value <= range.high, key, key + " is out of range");
  return std::clamp(value, range.low, range.high);
}

Unit Setup::share(const std::string& key, Unit fallback) {
  return has(key) ? share_within(number(key, {}, {{}, kOne}), kOne) : fallback;
}

Tick Setup::duration(const std::string& key) {
  const Tick value = get(key, Tick{});
  const Tick longest = validation_.clock.ticks(to_seconds(limits::kSeconds));
  require(Tick{} <= value && value <= longest, key, key + " is out of range");
  return std::clamp(value, {}, longest);
}

Span Setup::span(const std::string& key, Fixed fallback) {
  asked_.insert(key);
  const Fixed low = number(key + ".min", std::min(fallback, number(key + ".max", fallback)));
  const Fixed high = number(key + ".max", low);
  require(low <= high, key, "max is less than min");
  return {low, high};
}

std::vector<std::string> Setup::keys_in(const std::string& list) {
  std::vector<std::string> keys;
  const auto next = [&] { return list + '[' + std::to_string(keys.size()) + ']'; };
  while (has(next())) {
    asked_.insert(next());
    keys.push_back(next());
  }
  return keys;
}

std::vector<std::string> Setup::texts(const std::string& list) {
  std::vector<std::string> all = keys_in(list);
  for (std::string& key : all) {
    key = text(key);
  }
  return all;
}

std::optional<BodyId> Setup::body(const std::string& key) {
  const std::optional<BodyId> found = validation_.bodies.find(text(key));
  require(found.has_value(), key, key + " names no solid or actor");
  return found;
}

void Setup::require(bool holds, const std::string& key, const std::string& message) {
  if (!holds) {
    validation_.errors.push_back(error_at(key, message));
  }
}

void Setup::require_known(const std::string& key, std::string_view noun,
                          std::vector<std::string> choices) {
  ActionError error = error_at(key);
  error.name = text(key);
  error.choices = std::move(choices);
  validation_.require_known(std::move(error), noun);
}

void Setup::require_stat(const std::string& key) {
  ActionError error = error_at(key);
  error.name = name(key);
  validation_.require_stat(std::move(error));
}

void Setup::require_trigger() {
  require(action().trigger.has_value(), {},
          processor().kind + " needs its action to have a trigger");
}

const Actor* Setup::require_owner() {
  require_of_owner(validation_.owner() != nullptr, {},
                   processor().kind + " needs the launcher to have an owner");
  return validation_.owner();
}

void Setup::require_of_owner(bool holds, const std::string& key, const std::string& message) {
  if (!holds) {
    validation_.errors.emplace_back(error_at(key, message)).is_owners = true;
  }
}

std::vector<const Launcher*> Setup::other_items() const {
  std::vector<const Launcher*> others;
  for (const Launcher& other : scenario().launchers) {
    if (other.owner && other.owner == launcher().owner && other.name != launcher().name) {
      others.push_back(&other);
    }
  }
  return others;
}

void Setup::finish() {
  for (const auto& [key, value] : processor().settings) {
    require(asked_.contains(key), key, processor().kind + " has no setting " + key);
  }
}

ActionError Setup::error_at(const std::string& key, const std::string& message) const {
  return {action_, processor_, processor().kind + (key.empty() ? "" : ".") + key, message};
}

bool Setup::has_from(std::size_t first, std::string_view kind) const {
  const std::vector<Processor>& all = action().processors;
  return std::any_of(all.begin() + static_cast<std::ptrdiff_t>(first), all.end(),
                     [&](const Processor& other) { return other.kind == kind && other.active; });
}

}  // namespace projsim
