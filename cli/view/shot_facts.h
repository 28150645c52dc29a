// What a log does not say of a shot, but its scenario does.
#pragma once

#include <projsim/scenario.h>

#include <map>
#include <string_view>

#include "cli/view/picture.h"

namespace projsim {

class ShotFacts {
 public:
  /// `scenario` must outlast this.
  explicit ShotFacts(const Scenario& scenario);

  /// Null if there is none. Of several, the first.
  const ProjectileType* type_named(std::string_view name) const;
  const Launcher* launcher_named(std::string_view name) const;

  /// In seconds, for the projectile with this id.
  Fixed rewind_of(std::string_view id) const;

  /// A hitscan shot has no event at its range. If `last` does not stop it, this takes it there.
  void finish_ray(Flown& flown, const LoggedEvent& last) const;

 private:
  std::map<std::string_view, const ProjectileType*> types_;
  std::map<std::string_view, const Launcher*> launchers_;
  /// The commands that fire with a rewind of their own. Those that repeat are under tick -1.
  std::multimap<std::pair<std::string_view, Tick>, const Command*> rewinds_;
};

}  // namespace projsim
