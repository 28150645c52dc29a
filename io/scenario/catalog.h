#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "io/scenario/imports.h"

namespace projsim {

/// The named things of one kind, in order of name.
template <class Definition>
using Named = std::map<std::string_view, const Definition*>;

/// What a name in a field can stand for.
enum class NameKind : std::uint8_t { kProjectile, kLauncher, kActor, kBody, kActorBase, kMaterial };

/// Every definition of a scenario and its imports, as written. It points into the documents.
struct Catalog {
  /// Reports names that are missing or defined twice, and settings on which the files disagree.
  Catalog(const Documents& documents, Findings& findings);

  bool has(NameKind kind, std::string_view name) const;
  std::vector<std::string> names(NameKind kind) const;

  Named<v1::Projectile> projectiles;
  Named<v1::Launcher> launchers;
  Named<v1::Actor> actor_types;
  Named<v1::Actor> actors;
  Named<v1::Solid> solids;
  Named<v1::Volume> volumes;
  Named<v1::Material> materials;
  /// The actors that a command spawns. They and their launchers are in the maps above too.
  std::set<std::string_view> spawned;
  /// The first file that sets each; null if none does.
  const v1::Scenario* tick_rate_from = nullptr;
  const v1::World* up_from = nullptr;
  const v1::World* air_from = nullptr;
  const v1::World* history_from = nullptr;
  bool complete;
};

/// Gives each launcher in a spawn command its actor for an owner.
void adopt_spawned_launchers(v1::Scenario& scenario, Findings& findings);

}  // namespace projsim
