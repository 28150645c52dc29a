// The state that the builders of a scenario's structs share, and the builders themselves.
#pragma once

#include <projsim/math/clock.h>
#include <projsim/queries.h>
#include <projsim/scenario.h>

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>

#include "io/message/numbers.h"
#include "io/scenario/inheritance.h"
#include "io/scenario/load.h"

namespace projsim {

/// Gives each distinct name a number.
struct Labels {
  std::uint32_t operator[](const std::string& name);
  /// In sorted order.
  std::vector<std::string> names() const;

  std::map<std::string, std::uint32_t> numbers;
};

/// The builders go on after an error, to find the rest. What they build is then thrown away.
struct BuildContext {
  struct SchematicFile {
    std::string bytes;
    std::optional<Voxels> voxels{};  ///< Unset if the file has a fault.
  };

  /// Rounds up to whole ticks. A duration that is not 0 is at least one tick.
  Tick ticks(double seconds) const;
  /// These return nothing for an unknown name, which `check_fields` has reported.
  std::optional<MaterialId> material(std::string_view name) const;
  std::optional<BodyId> body(std::string_view name) const;
  std::optional<LauncherId> launcher(std::string_view name) const;

  const Catalog& catalog;
  const LoadOptions& options;
  Diagnostics& diagnostics;
  Scenario& scenario;
  Clock clock{scenario.tick_rate};

  Inheritance<v1::Projectile> projectiles{{&catalog.projectiles}, diagnostics};
  Inheritance<v1::Launcher> launchers{{&catalog.launchers}, diagnostics};
  Inheritance<v1::Actor> actors{{&catalog.actor_types, &catalog.actors}, diagnostics};

  std::unordered_map<std::string_view, BodyId> body_ids{};
  std::map<std::string_view, MaterialId> material_ids{};
  std::map<std::string_view, LauncherId> launcher_ids{};
  Labels layers{};
  Labels tags{};
  Labels teams{};
  Labels kinds{};
  /// The layers and tags that some body has, sorted.
  std::vector<std::string> layers_in_world{};
  std::vector<std::string> tags_in_world{};

  /// The launchers that a command names, that an actor carries, or that a game may use.
  std::set<std::string_view> launchers_in_use{};
  /// For each launcher, where each of its actions is written.
  std::map<std::string_view, std::vector<Place>> action_places{};
  /// For each launcher, its actions in words.
  std::map<std::string_view, std::string> action_summaries{};

  std::map<std::string, std::shared_ptr<const Mesh>> mesh_files{};
  std::map<std::string, SchematicFile> schematics{};
  std::uint64_t cells = 0;  ///< How many voxels have been read or filled so far.
};

// shapes.cpp
/// Must run before any shape that names one of the assets is built.
void build_assets(const v1::Scenario& written, BuildContext& context);
Shape build_shape(const v1::Shape& shape, const Place& place, BuildContext& context);

// voxels.cpp
/// Returns null after an error.
std::shared_ptr<const Voxels> build_voxels(const v1::Shape::Voxels& written, const Place& place,
                                           BuildContext& context);
/// Reads `bytes` as the content of `file`.
void add_schematic(const std::string& file, std::string bytes, const Place& place,
                   BuildContext& context);
/// Takes what `written` leaves out from `base`.
Portal build_portal(const v1::Portal& written, Portal base);

// bodies.cpp
/// Adds the materials, solids, actors and volumes to the scenario.
void build_bodies(BuildContext& context);
/// Reports keyframes that are out of order or too far apart. `place` is that of the list.
void check_keyframes(const std::vector<Keyframe>& keys, const Place& place, BuildContext& context);

// movements.cpp
/// Returns nothing if the projectile has no orientation.
std::optional<Attitude> build_attitude(const v1::Projectile& shot);

// projectiles.cpp
/// Warns of a kind of actor that looks mistyped, since shots would silently pass it.
void check_actor_kinds(BuildContext& context);

// check_actions.cpp
/// Checks and summarises the actions of each launcher, once the timeline is built.
void check_actions(const v1::Scenario& written, BuildContext& context);

// commands.cpp
/// Builds any kind of command but `fire`. Returns nothing after an error.
std::optional<Command::Action> build_command(const v1::Command& written, BuildContext& context);

// expectations.cpp
std::vector<Expectation> build_expectations(const v1::Scenario& written, BuildContext& context);

// fingerprints.cpp
/// Hashes a message that names no file.
Hash hash_message(const Message& message);

// The rest need a scenario that was built with no error.

/// Hashes the settings, the world, the timeline, and each definition that the run uses or inherits
/// from. The hashes do not depend on the file's format, or on where and in what order things are
/// defined.
Fingerprints take_fingerprints(const v1::Scenario& written, const BuildContext& context);
Hash combine_fingerprints(const Fingerprints& prints);
/// Describes each material, projectile, launcher, actor type and actor, by kind and then by name.
std::vector<Description> describe_definitions(const BuildContext& context);
Inventory build_inventory(BuildContext& context);
/// Returns the scenario with its imports, meshes and schematics written into it.
v1::Scenario inline_everything(const Documents& documents, const BuildContext& context);

}  // namespace projsim
