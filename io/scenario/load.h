#pragma once

#include <projsim/scenario.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "io/file/files.h"
#include "io/file/problem.h"
#include "io/log/header.h"
#include "io/scenario/expectation.h"
#include "io/scenario/inventory.h"
#include "io/scenario/permutation.h"

namespace projsim {

struct LoadOptions {
  ReadFile read = read_file;
  // These take time to make, and not every command needs them.
  bool with_fingerprints = true;
  bool with_inlined = false;
  std::optional<std::uint64_t> seed{};  ///< In place of the scenario's.
  /// The places of bodies and launchers in the simulator's lists, from their order by name.
  Permute arrange = same_order;
  /// Each is a path and a value, as `assign` takes them.
  std::vector<std::pair<std::string, std::string>> assignments{};
  bool with_descriptions = false;
  bool with_inventory = false;
  bool for_a_game = false;  ///< It is then live, whatever it says.
};

/// A definition with all that it inherits, for people.
struct Description {
  std::string kind;
  std::string name;
  std::string base;
  std::string lines;
};

struct LoadedScenario {
  Scenario scenario;
  std::vector<Problem> warnings{};
  std::vector<Expectation> expectations{};
  /// The place of an expectation, by its index. Finding it takes a second pass over the file.
  std::function<Problem(std::size_t)> place_of_expectation{};
  Detail golden_detail = Detail::kFull;
  Fingerprints fingerprints{};
  /// A binary scenario that does the same, and needs no other file.
  std::string inlined{};
  std::vector<Description> descriptions{};
  Inventory inventory{};

  /// A file with no timeline is there to be imported, or to be driven by a game.
  bool is_library() const {
    return scenario.timeline.empty() && scenario.start.empty() && !scenario.is_live;
  }
};

/// Reads, checks and resolves a scenario with its imports and meshes. Throws `FileError` with
/// every problem that it can find.
LoadedScenario load_scenario(const Path& path, const LoadOptions& options = {});

/// Gives `bytes`, which must outlast it, for `path`, and refuses any other file.
ReadFile reading_only(const Path& path, const std::string& bytes);

/// Loads a `LoadedScenario::inlined`, from the file `name`. It may read no other file.
LoadedScenario load_inlined(const std::string& bytes, const std::string& name,
                            LoadOptions options = {});

}  // namespace projsim
