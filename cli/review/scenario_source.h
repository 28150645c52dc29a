// One version of a scenario as it is written, for comparing with another version.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "io/log/header.h"
#include "io/scenario/catalog.h"

namespace projsim {

/// A projectile, a launcher, a solid or the like, as one file writes it.
struct Definition {
  std::string kind;   ///< The singular of its list's name, such as "actor_type".
  std::string name;   ///< A level that has no name goes by its file.
  std::string input;  ///< The fingerprint that covers it, such as "projectile arrow" or "world".
  const Message* message = nullptr;
  std::shared_ptr<const Document> document;
  std::string path;  ///< Its path in the document, such as "world.solids[2]".
};

struct ScenarioSource {
  /// The scenario, and then each file that it imports.
  std::vector<std::shared_ptr<const Document>> documents;
  std::map<std::string, Definition> definitions{};  ///< By kind and name.
  /// A hash of each other file that it reads, such as a mesh.
  std::map<Path, std::size_t> assets{};
  std::optional<Fingerprints> fingerprints{};  ///< Unset if the scenario is invalid.
  bool is_library = false;

  const Document& document() const { return *documents.front(); }
  /// Lists every file that it reads.
  std::vector<Path> files() const;
};

/// Returns nothing if the file cannot be read or parsed.
std::optional<ScenarioSource> read_source(const Path& scenario, const ReadFile& read);

}  // namespace projsim
