// Maps the paths of scenarios to the paths of their goldens.
#pragma once

#include <string_view>

#include "io/file/files.h"

namespace projsim {

inline constexpr std::string_view kScenarioFolder = "scenarios";
inline constexpr std::string_view kGoldenFolder = "golden";

/// A folder of scenarios, and the folder that mirrors it with their goldens.
struct Roots {
  Path scenarios;  ///< This path is absolute.
  Path goldens;

  /// Returns the path under `goldens` that corresponds to a file or folder under `scenarios`.
  Path mirror_of(const Path& path) const;
  Path golden_of(const Path& scenario) const;
};

/// Finds the roots for a file or folder that the user named. `chosen` holds --scenario-dir and
/// --golden-dir, either of which may be empty. Throws `FileError`.
Roots roots_for(const Path& given, const Roots& chosen);

/// Returns the golden, or the folder of goldens, that mirrors a path in a folder named "scenarios".
/// Any other path is returned as it is.
Path goldens_at(const Path& path);

/// Makes a path absolute without following links, since Bazel's copies of files are links.
Path absolute_of(const Path& path);

/// Makes a path relative to the working folder for a message, unless that makes it longer.
Path display_path(const Path& absolute);

/// Returns whether `path` is `folder` or is below it.
bool is_in(const Path& path, const Path& folder);

}  // namespace projsim
