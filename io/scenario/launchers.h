// Builds the launchers, and the types of projectile that commands and actions fire from them.
#pragma once

#include <utility>

#include "io/scenario/row_reader.h"

namespace projsim {

bool changes_only_speed(const v1::Projectile& modifier);

/// Returns the yaw and the pitch, which may be those of a side.
std::pair<double, double> angles_of(const v1::Facing& facing);
/// The direction that `facing` points in, and the up axis that goes with it.
std::pair<Direction, Direction> axes_of(const v1::Facing& facing);

class LauncherBuilder {
 public:
  /// Adds the launchers to the scenario.
  explicit LauncherBuilder(BuildContext& context);

  /// Builds a command of any kind, and any type that it fires. Returns nothing after an error.
  std::optional<Command::Action> build(const v1::Command& command);

  /// Builds what the launchers' actions fire, calls `check_actions`, and checks the definitions
  /// that nothing fires. Call it after the timeline is built, which decides the launchers in use.
  void finish();

 private:
  struct Entry {
    LauncherId id{};
    const v1::Launcher* written = nullptr;
    /// Keyed by the modifier without its speed, so shots that differ only in speed share a type.
    std::map<std::string, Load> loads{};
  };

  Launcher& built(const Entry& launcher) const {
    return context_.scenario.launchers[static_cast<std::size_t>(launcher.id)];
  }
  /// Gives the created bodies copies of their launchers, as those have been built so far.
  void copy_for_created_bodies();
  std::optional<FireCommand> build_fire(const v1::Command::Fire& fire);
  std::optional<Aim> build_aim(const v1::Command::Fire& fire, const v1::Launcher& launcher) const;
  void check_aimed_part(const v1::Aim& aim, std::optional<BodyId> actor, const Place& place) const;
  /// Finds or builds what `fire` shoots. Any `override_name` replaces the launcher's projectile.
  std::optional<Load> load(Entry& launcher, const v1::Command::Fire& fire,
                           const std::string& override_name = {});
  /// Adds a type, and every type that it spawns.
  ProjectileTypeId add_type(const Source& shot);
  void check_homing(ProjectileTypeId type, const Entry& launcher, const Source& shot) const;
  /// Decides whether a launcher is in use, and if so builds its aim and what it fires. Otherwise,
  /// if it is a base, removes its owner.
  void load_if_in_use(Entry& launcher);
  void check_slots() const;
  void check_spawns() const;
  void check_unfired() const;

  BuildContext& context_;
  std::map<std::string_view, Entry> launchers_;
  std::set<std::string_view> aimers_;  ///< The actors that a command gives an aim.
  std::set<const v1::Projectile*> fired_;
  std::map<const v1::Projectile*, ProjectileTypeId> spawned_;
  std::vector<std::pair<ProjectileTypeId, Place>> spawners_;
};

/// Adds the commands to the scenario, with the types that they fire. Defined in timeline.cpp.
void build_timeline(LauncherBuilder& launchers, BuildContext& context);

}  // namespace projsim
