#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "io/scenario/projectile_types.h"

namespace projsim {

bool changes_only_speed(const v1::Projectile& modifier);

/// Adds the launchers to the scenario, and works out what each command has them fire.
class LauncherBuilder {
 public:
  /// `written` has the timeline.
  LauncherBuilder(const v1::Scenario& written, BuildContext& context);

  /// Nothing after an error.
  std::optional<FireCommand> build(const v1::Command::Fire& fire);

  /// After the commands, which say what launchers take part: loads those for their actions, and
  /// takes the actions away from the rest.
  void arm();

  /// Looks for errors in the definitions that no command has used, and in what spawns what.
  void check_unused();

  const std::vector<Place>& action_places(std::string_view launcher) const {
    return launchers_.at(launcher).action_places;
  }

 private:
  struct Entry {
    LauncherId id{};
    const v1::Launcher* written = nullptr;
    /// By the modifier without its speed, so that shots which differ only in that share a type.
    std::map<std::string, Load> loads{};
    std::vector<Place> action_places{};
  };

  Launcher& built(const Entry& launcher) const {
    return context_.scenario.launchers[static_cast<std::size_t>(launcher.id)];
  }
  bool is_for_a_game(const Entry& launcher) const;
  void load_for_actions(Entry& launcher);
  /// `other` is a projectile in place of the launcher's.
  std::optional<Load> load(Entry& launcher, const v1::Command::Fire& fire,
                           const std::string& other = {});
  /// With all that it spawns.
  ProjectileTypeId add_type(const v1::Projectile& shot, const Blame& blame);
  Blame blame_for(const v1::Projectile& written) const;
  std::optional<Aim> build_aim(const v1::Command::Fire& fire, const v1::Launcher& launcher) const;
  void check_homing(ProjectileTypeId type, const Entry& launcher, const Place& place) const;

  BuildContext& context_;
  const v1::Live* live_;  ///< Null if no game drives it.
  std::map<std::string_view, Entry> launchers_;
  std::set<std::string_view> aimers_;  ///< The actors that a command gives an aim.
  std::set<const v1::Projectile*> fired_;
  std::map<const v1::Projectile*, ProjectileTypeId> spawned_;
  std::vector<std::pair<ProjectileTypeId, Place>> spawners_;
};

}  // namespace projsim
