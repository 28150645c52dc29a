// Reads a scenario file, and turns it into the simulator's structs.
#pragma once

#include <projsim/scenario.h>

#include <cstdint>
#include <functional>
#include <map>
#include <numeric>
#include <optional>
#include <string>
#include <vector>

#include "io/file/files.h"
#include "io/file/problem.h"
#include "io/log/header.h"
#include "io/scenario/expectation.h"
#include "io/scenario/inventory.h"

namespace projsim {

/// The new index of each item of a list.
using Permutation = std::vector<std::size_t>;
using Permute = std::function<Permutation(std::size_t count)>;

inline Permutation same_order(std::size_t count) {
  Permutation indices(count);
  std::iota(indices.begin(), indices.end(), std::size_t{0});
  return indices;
}

struct LoadOptions {
  ReadFile read = read_file;
  // Each `with_` option asks for a member of `LoadedScenario` that takes time to make.
  bool with_fingerprints = true;
  bool with_inlined = false;
  std::optional<std::uint64_t> seed{};  ///< Replaces the scenario's seed.
  /// Reorders the bodies, materials and launchers, which are otherwise sorted by name.
  Permute arrange = same_order;
  /// The fields to change, each as a path and a value for `assign`.
  std::vector<std::pair<std::string, std::string>> assignments{};
  bool with_descriptions = false;
  bool with_inventory = false;
  bool for_a_game = false;       ///< Loads every launcher that a game may use.
  bool allows_external = false;  ///< Without this, a scenario that has `external` is an error.
};

/// A definition with all that it inherits, in words.
struct Description {
  std::string kind;
  std::string name;
  std::string base;
  std::string lines;
};

/// Lists the solids, the nodes and the clips of an OBJ or a glTF. Throws `FileError`. Defined in
/// descriptions.cpp.
std::vector<Description> describe_scene_file(const Path& path);

/// A run of the user's own game.
struct ExternalRun {
  std::string engine;
  Problem engine_place{};  ///< Where the scenario names the engine.
  std::map<std::string, std::string> params{};
  std::uint64_t seed = 0;
  Path inputs_path{};
  std::optional<std::string> inputs{};  ///< The content of the file of inputs, if there is one.
  bool inputs_are_inline = false;       ///< No file at `inputs_path` has that content.
};

/// Hashes each param, the seed and the inputs. Defined in external.cpp.
Fingerprints fingerprints_of(const ExternalRun& run);

/// A spreadsheet of weapons that a scenario imports.
struct Sheet {
  Path path;                         ///< It leads from the working folder.
  std::vector<std::string> weapons;  ///< In the order of the rows.
};

struct LoadedScenario {
  Scenario scenario;  ///< Of an external run, this holds only the tick rate.
  std::optional<ExternalRun> external{};
  std::vector<Problem> warnings{};
  std::vector<Expectation> expectations{};
  /// Finds where an expectation is written, by its index. This takes a second pass over the file.
  std::function<Problem(std::size_t)> place_of_expectation{};
  bool is_left_handed = false;  ///< By its convention. This matters only for drawing it.
  Detail golden_detail = Detail::kFull;
  Fingerprints fingerprints{};
  /// An equivalent binary scenario that needs no other file.
  std::string inlined{};
  std::vector<Description> descriptions{};
  Inventory inventory{};
  std::vector<LauncherId> game_only_launchers{};  ///< Those that only `for_a_game` has loaded.
  std::vector<Sheet> sheets{};

  /// A file with no timeline is there to be imported, or to be driven by a game.
  bool is_library() const {
    return scenario.timeline.empty() && scenario.start.empty() && !scenario.is_live && !external;
  }
};

/// Reads, checks and resolves a scenario with its imports and meshes. Throws `FileError` with
/// every problem that it can find.
LoadedScenario load_scenario(const Path& path, const LoadOptions& options = {});

/// Makes a scenario live, and lifts its budget. It must have been loaded `for_a_game`, and
/// `with_inlined`.
BakedScenario for_a_game(LoadedScenario loaded);

/// Returns a reader that gives `bytes` for `path`, and refuses other files. It does not copy
/// `bytes`.
ReadFile reading_only(const Path& path, const std::string& bytes);

/// Loads a `LoadedScenario::inlined` without reading any file. Errors name the file `name`.
LoadedScenario load_inlined(const std::string& bytes, const std::string& name,
                            LoadOptions options = {});

}  // namespace projsim
