#include "io/log/tally.h"

#include <algorithm>
#include <type_traits>

#include "io/log/text_values.h"

namespace projsim {
namespace {

Totals& totals_for(Tally::ByName& all, std::string_view name) {
  const auto found = all.find(name);
  return found != all.end() ? found->second : all[std::string(name)];
}

}  // namespace

void Totals::add(const Totals& other) {
  shots += other.shots;
  impacts += other.impacts;
  hits += other.hits;
  kills += other.kills;
  damage = damage + std::clamp(other.damage, Fixed{}, Fixed{INT64_MAX} - damage);
}

std::optional<Fixed> Totals::time_to_kill() const {
  return killed && first_hit ? std::optional(killed->time - first_hit->time) : std::nullopt;
}

bool Tally::counts(std::string_view event) {
  return event == events::Fire::kName || event == events::Impact::kName ||
         event == events::Hit::kName || event == events::Splash::kName ||
         event == events::Kill::kName;
}

void Tally::add(const Entry& entry) {
  Totals one;
  one.shots = entry.event == events::Fire::kName ? 1 : 0;
  one.impacts = entry.event == events::Impact::kName ? 1 : 0;
  one.hits = entry.event == events::Hit::kName ? 1 : 0;
  one.kills = entry.event == events::Kill::kName ? 1 : 0;
  one.damage = entry.damage;
  totals_for(launchers, entry.launcher).add(one);
  if (entry.target.empty()) {
    return;
  }
  Totals& target = totals_for(targets, entry.target);
  target.add(one);
  if ((one.hits > 0 || entry.event == events::Splash::kName) && !target.first_hit) {
    target.first_hit = entry.when;
  }
  if (one.kills > 0 && !target.killed) {
    target.killed = entry.when;
  }
}

void Tally::add(const Event& event) {
  if (!counts(event.name())) {
    return;
  }
  std::string target;
  Fixed damage;
  event.fields([&]<class Value>(std::string_view name, const Value& value) {
    if constexpr (std::is_same_v<Value, std::string_view>) {
      if (name == "target") {
        target = to_text(value);
      }
    } else if constexpr (std::is_same_v<Value, Fixed>) {
      damage = name == "damage" ? value : damage;
    }
  });
  add({event.name(),
       {event.tick, event.time},
       to_text(event.projectile ? event.projectile->launcher : event.launcher),
       target,
       damage});
}

}  // namespace projsim
