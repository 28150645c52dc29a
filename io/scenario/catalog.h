// A scenario's files as they are written, and the definitions in them by name.
#pragma once

#include <projsim/rows.h>

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "io/file/files.h"
#include "io/scenario/diagnostics.h"

namespace projsim {

struct Level;

struct Documents {
  /// The scenario first, and then each file that it imports at any depth, once.
  std::vector<std::unique_ptr<Document>> all;
  /// When this is false, a name that seems undefined may be in the import that was not read.
  bool all_imports_read = true;
};

/// Reads a scenario and its imports, and rewrites their paths to lead from the working folder.
/// Throws `FileError` if the scenario itself cannot be read. Defined in imports.cpp.
Documents read_with_imports(const Path& path, const ReadFile& read, Diagnostics& diagnostics);

/// Gives each spreadsheet the up and the unit of length that the other files set. Defined in
/// imports.cpp.
void fit_sheets_to_world(Documents& documents, Diagnostics& diagnostics);

/// Changes one field for one run. `path` is such as "projectiles.arrow.damage.amount". An item of a
/// list goes by its name, its index, or its kind if no other item has that; `list[name]` is for a
/// name with a dot in it. `value` is as in a text scenario, but text needs no quotes. Throws
/// `std::runtime_error`, which says what is wrong with either. Defined in assignments.cpp.
void assign(Documents& documents, const std::string& path, const std::string& value);

/// Makes the actor of each spawn command the owner of that command's launchers.
void adopt_spawned_launchers(v1::Scenario& scenario, Diagnostics& diagnostics);

std::vector<std::string> keys_of(const auto& map) {
  std::vector<std::string> keys;
  keys.reserve(map.size());
  for (const auto& [key, value] : map) {
    keys.emplace_back(key);
  }
  return keys;
}

template <class Map>
std::optional<typename Map::mapped_type> look_up(const Map& map, const auto& key) {
  const auto found = map.find(key);
  return found != map.end() ? std::optional(found->second) : std::nullopt;
}

/// The definitions of one kind, in order of name.
template <class Definition>
using Named = std::map<std::string_view, const Definition*>;

/// Every definition of a scenario and its imports, as written. It points into the documents.
struct Catalog {
  /// Reports names that are missing or defined twice, and settings on which the files disagree.
  Catalog(const Documents& documents, Diagnostics& diagnostics);

  bool has(NameKind kind, std::string_view name) const;
  std::vector<std::string> names(NameKind kind) const;
  bool creates_actor(const v1::Command::Create& create) const;
  v1::Convention convention() const {
    return convention_from != nullptr ? convention_from->convention() : v1::GODOT;
  }
  /// Returns the name of the launcher that this one is a copy of, or else its own.
  std::string_view original_of(std::string_view launcher) const {
    return look_up(launcher_copies, launcher).value_or(launcher);
  }

  Named<v1::Projectile> projectiles;
  Named<v1::Launcher> launchers;
  Named<v1::Actor> actor_types;
  Named<v1::Actor> actors;
  Named<v1::Solid> solids;
  Named<v1::Volume> volumes;
  Named<v1::Material> materials;
  /// `read_level` adds each level, and the names of its solids.
  std::vector<std::pair<const v1::Level*, std::shared_ptr<const Level>>> levels;
  std::map<std::string, const v1::Level*, std::less<>> level_solids;
  /// What the timeline plays on each actor, or on a created copy of it.
  std::multimap<std::string_view, const v1::Animation*> animations;
  /// The actors that a command spawns. They and their launchers are in the maps above too.
  std::set<std::string_view> spawned;
  /// The bodies that a command creates. Neither they nor their launchers are in the maps above.
  Named<v1::Command::Create> created;
  /// For each launcher of a created body, the name of the launcher that it is a copy of.
  std::map<std::string, std::string_view, std::less<>> launcher_copies;
  /// For each setting, the first file that sets it, or null.
  const v1::Scenario* tick_rate_from = nullptr;
  const v1::World* up_from = nullptr;
  const v1::World* air_from = nullptr;
  const v1::World* history_from = nullptr;
  const v1::World* filter_from = nullptr;
  const v1::World* convention_from = nullptr;
  const v1::World* layers_from = nullptr;
  bool all_imports_read;
  bool is_external;  ///< The names in expectations are then the game's, which no file defines.
};

}  // namespace projsim
