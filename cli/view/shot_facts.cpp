#include "cli/view/shot_facts.h"

#include <projsim/schedule.h>

#include <charconv>

namespace projsim {

ShotFacts::ShotFacts(const Scenario& scenario) {
  for (const ProjectileType& type : scenario.projectile_types) {
    types_.emplace(type.name, &type);
  }
  for (const Launcher& launcher : scenario.launchers) {
    launchers_.emplace(launcher.name, &launcher);
  }
  for (const Command& command : scenario.timeline) {
    if (const auto* fire = std::get_if<FireCommand>(&command.action);
        fire != nullptr && fire->rewind != scenario[fire->launcher].rewind) {
      rewinds_.insert(
          {{scenario[fire->launcher].name, command.times > 1 ? Tick{-1} : command.tick}, &command});
    }
  }
}

const ProjectileType* ShotFacts::type_named(std::string_view name) const {
  const auto found = types_.find(name);
  return found != types_.end() ? found->second : nullptr;
}

const Launcher* ShotFacts::launcher_named(std::string_view name) const {
  const auto found = launchers_.find(name);
  return found != launchers_.end() ? found->second : nullptr;
}

Fixed ShotFacts::rewind_of(std::string_view id) const {
  const std::string_view name = id.substr(0, id.rfind('@'));
  Tick fired;
  std::from_chars(id.data() + std::min(name.size() + 1, id.size()), id.data() + id.size(),
                  fired.count);
  for (const Tick key : {fired, Tick{-1}}) {
    for (auto [entry, end] = rewinds_.equal_range({name, key}); entry != end; ++entry) {
      if (runs_at(*entry->second, fired)) {
        return std::get<FireCommand>(entry->second->action).rewind;
      }
    }
  }
  const Launcher* launcher = launcher_named(name);
  return launcher != nullptr ? launcher->rewind : Fixed{};
}

void ShotFacts::finish_ray(Flown& flown, const LoggedEvent& last) const {
  const ProjectileType* type = type_named(flown.type);
  const auto* ray = type != nullptr ? std::get_if<Hitscan>(&type->movement) : nullptr;
  const std::vector<CurveKey>& keys = flown.curve.keys();
  if (ray == nullptr || keys.empty() || last.name == "impact" || last.name == "end" ||
      (last.name == "hit" && (!type->pierce || !last.field("missed").empty()))) {
    return;
  }
  double left = to_double(ray->range);
  for (std::size_t i = 1; i < keys.size(); ++i) {
    left -= keys[i].is_jump ? 0 : size_of(keys[i].position - keys[i - 1].position);
  }
  if (const CurveKey from = keys.back(); left > 0 && size_of(from.velocity) > 0) {
    flown.curve.add({.tick = from.tick,
                     .position = from.position + from.velocity * (left / size_of(from.velocity)),
                     .velocity = from.velocity,
                     .is_corner = true,
                     .is_open_end = true});
  }
}

}  // namespace projsim
