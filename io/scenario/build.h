// The state that the builders of a scenario's structs share, and the builders themselves. In this
// folder, `written` names a protobuf message, as opposed to the struct that is built from it.
#pragma once

#include <projsim/math/clock.h>
#include <projsim/queries.h>
#include <projsim/scenario.h>

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>

#include "io/core/numbers.h"
#include "io/scenario/asset_files.h"
#include "io/scenario/inheritance.h"
#include "io/scenario/load.h"

namespace projsim {

/// The labels of one kind, such as layers. Each gets a number when it is first read.
struct Labels {
  std::string_view noun;
  std::map<std::string, std::uint32_t> numbers{};
  std::vector<std::string> in_world{};  ///< The labels that some body has, sorted.

  std::uint32_t number_of(const std::string& name) {
    return numbers.try_emplace(name, static_cast<std::uint32_t>(numbers.size())).first->second;
  }
};

/// The builders go on after an error, to find the rest. What they build is then thrown away.
struct BuildContext {
  struct SchematicFile {
    std::string bytes;
    std::optional<Voxels> voxels{};  ///< Unset if the file has a fault.
  };

  Tick ticks(double seconds) const { return to_ticks(seconds, clock); }
  Labels& labels(LayerId /*kind*/) { return layers; }
  Labels& labels(TagId /*kind*/) { return tags; }
  Labels& labels(TeamId /*kind*/) { return teams; }
  Labels& labels(KindId /*kind*/) { return kinds; }

  const v1::Scenario& written;  ///< The file that has the timeline.
  const Catalog& catalog;
  const LoadOptions& options;
  Diagnostics& diagnostics;
  AssetFiles& files;
  Scenario& scenario;
  Clock clock{scenario.tick_rate};

  Inheritance<v1::Projectile> projectiles{{&catalog.projectiles}, diagnostics};
  Inheritance<v1::Launcher> launchers{{&catalog.launchers}, diagnostics};
  Inheritance<v1::Actor> actors{{&catalog.actor_types, &catalog.actors}, diagnostics};

  // `check_fields` reports any name that is missing from these maps, so a builder need not.
  std::unordered_map<std::string_view, BodyId> body_ids{};
  std::map<std::string_view, MaterialId> material_ids{};
  std::map<std::string_view, LauncherId> launcher_ids{};
  Labels layers{"layer"};
  Labels tags{"tag"};
  Labels teams{"team"};
  Labels kinds{"kind"};

  /// The launchers that a command names, that an actor carries, or that a game may use.
  std::set<std::string, std::less<>> launchers_in_use{};
  std::vector<LauncherId>
      game_only_launchers{};  ///< Those in use only because a game may use them.
  /// For each launcher, where each of its actions is written.
  std::map<std::string_view, std::vector<Place>> action_places{};
  /// For each launcher, its actions in words.
  std::map<std::string_view, std::string> action_summaries{};

  std::set<std::string> unreadable_meshes{};  ///< Each is reported once.
  /// The clips that have been sampled, by their model, a hash of the hitboxes, and their name.
  std::map<std::tuple<const Character*, Hash, std::string>, std::shared_ptr<const Clip>> clips{};
  std::map<std::string, SchematicFile> schematics{};
  /// The hull of each mesh file that is used as one. It is null if the mesh has none.
  std::map<std::shared_ptr<const Mesh>, std::shared_ptr<const ConvexHull>> hulls{};
  std::uint64_t cells = 0;  ///< How many voxels have been read or filled so far.
};

/// A message that is being read, and the place in a file at which to report its errors.
struct Source {
  /// Finds where a field was last set, for a message that is merged from several.
  using Locator = std::function<Place(const char* field)>;

  template <class Written>
  const Written& as() const {
    return static_cast<const Written&>(message);
  }
  Place place_of(const char* field) const { return locate ? locate(field) : place / field; }
  /// The message in a field, or an item of a list of messages.
  Source at(const char* field) const {
    return {FieldValue::named(message, field).message(), context, place_of(field)};
  }
  Source at(const char* field, std::integral auto index) const {
    FieldValue item = FieldValue::named(message, field);
    item.index = static_cast<int>(index);
    return {item.message(), context, place_of(field)[index]};
  }

  void error(std::string_view problem, std::string_view hint = {}) const {
    context.diagnostics.error(place, problem, hint);
  }
  void error_at(const char* field, std::string_view problem, std::string_view hint = {}) const {
    context.diagnostics.error(place_of(field), problem, hint);
  }
  void warn_at(const char* field, std::string_view problem, std::string_view hint = {}) const {
    context.diagnostics.warn(place_of(field), problem, hint);
  }

  const Message& message;
  BuildContext& context;
  Place place{message};
  Locator locate{};  ///< If this is empty, each field is below `place`.
};

// shapes.cpp
/// Must run before any shape that names one of the assets is built.
void build_assets(const v1::Scenario& written, BuildContext& context);
/// Returns the bytes of a file, or of the asset that stands for it. The file is then part of the
/// scenario's fingerprint and of its inlined form. Throws `FileError`.
const std::string& read_asset(const std::string& file, BuildContext& context);
Shape build_shape(const Source& source);

// convex_hulls.cpp
/// These two return null after an error. `mesh` is from the source's file, and is null if that
/// could not be read.
std::shared_ptr<const ConvexHull> build_convex_hull(const Source& source);
std::shared_ptr<const ConvexHull> build_convex_hull(const Source& source,
                                                    const std::shared_ptr<const Mesh>& mesh);

// height_fields.cpp
/// Returns null after an error.
std::shared_ptr<const HeightField> build_height_field(const Source& source);

// voxels.cpp
/// Returns null after an error.
std::shared_ptr<const Voxels> build_voxels(const Source& source);
/// Parses `bytes` as the schematic `file`, and caches the result in `context.schematics`.
void add_schematic(const std::string& file, std::string bytes, const Place& place,
                   BuildContext& context);
/// Returns `base` with the fields that `written` sets.
Portal build_portal(const v1::Portal& written, Portal base);

// bodies.cpp
/// Adds the materials, solids, actors and volumes to the scenario, and their ids to `context`.
void build_bodies(BuildContext& context);
/// Returns the names of all the actors' hitboxes, each once.
std::vector<std::string> hitbox_names(const Scenario& scenario);
/// Checks a body's loop or strafe. Defined in keyframes.cpp.
void check_repeating_motion(const Body& body, const Source& motion);
/// Gives the scenario the names of the teams, layers and kinds that have been read so far.
void name_labels(BuildContext& context);

// keyframes.cpp
/// Applies the keyframes' quaternions, which may add more keyframes. Reports any that are out of
/// order, or move or turn too fast. They were read from `field`.
void finish_keyframes(std::vector<Keyframe>& keys, const Source& owner, const char* field);

// levels.cpp
inline std::string solid_name(const v1::Level& written, const LevelSolid& solid) {
  return written.name().empty() ? solid.name : written.name() + '/' + solid.name;
}
/// Reads a level whose fields have been checked, and adds it to the catalog.
void read_level(const v1::Level& written, AssetFiles& files, Catalog& catalog,
                Diagnostics& diagnostics);
/// Fills the places of the levels' solids, which must have their ids.
void build_level_solids(BuildContext& context);
/// Warns if a message gives a `convention` to a `file` that is a glTF.
void warn_of_a_gltf_convention(const Source& source);
/// Does that, and warns of each pattern in its `include` or `exclude` that matches no node.
void check_scene_options(const Source& source, const Level& level);
/// Reports a file's error at the place that names the file. `noun` says what the file is for.
void report_asset_error(const FileError& error, std::string_view noun, const Place& place,
                        Diagnostics& diagnostics);

// models.cpp
/// Places the actor's hitboxes on its model's bones, and gives it the clips that it plays.
void build_model(const Source& actor, Body& body);

// layer_masks.cpp
void set_layers(Body& body, std::uint32_t mask, BuildContext& context);

// projectiles.cpp
/// Warns of a kind of actor that looks mistyped, since shots would silently pass it.
void check_actor_kinds(BuildContext& context);

// check_actions.cpp
/// Checks each launcher's actions, fills `action_summaries`, and removes the actions of launchers
/// that are not in use. The timeline must be built first.
void check_actions(BuildContext& context);

// commands.cpp
/// Builds any kind of command but `fire`. Returns nothing after an error.
std::optional<Command::Action> build_command(const v1::Command& written, BuildContext& context);

// expectations.cpp
std::vector<Expectation> build_expectations(BuildContext& context);

// external.cpp
ExternalRun build_external(BuildContext& context);

// fingerprints.cpp
/// Hashes a message that names no file.
Hash hash_message(const Message& message);

// The functions below need a scenario that was built with no error.

/// Hashes the settings, the world, the timeline, and each definition that the run uses or inherits
/// from. The hashes do not depend on the file's format, or on where and in what order things are
/// defined.
Fingerprints take_fingerprints(const BuildContext& context);
/// Describes each material, projectile, launcher, actor type and actor, by kind and then by name.
std::vector<Description> describe_definitions(const BuildContext& context);
Inventory build_inventory(BuildContext& context);
/// Returns the scenario with its imports, meshes and schematics written into it.
v1::Scenario inline_everything(const Documents& documents, const BuildContext& context);

}  // namespace projsim
