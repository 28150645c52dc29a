// Where a scenario's golden is.
#pragma once

#include <string_view>

#include "io/file/files.h"

namespace projsim {

inline constexpr std::string_view kScenarioFolder = "scenarios";
inline constexpr std::string_view kGoldenFolder = "golden";

/// A folder of scenarios, and the folder that mirrors it with their goldens.
struct Roots {
  Path scenarios;  ///< Absolute.
  Path goldens;

  /// Of a scenario, or of a folder of them.
  Path mirror_of(const Path& path) const;
  Path golden_of(const Path& scenario) const;
};

/// For a file or folder that the user names. Either of `chosen` may be empty. Throws `FileError`.
Roots roots_for(const Path& given, const Roots& chosen);

/// For a path in a folder named "scenarios", the golden or the goldens that mirror it. Any other
/// path is taken to be goldens already.
Path goldens_at(const Path& path);

/// Without following links, since Bazel's copies of files are links.
Path absolute_of(const Path& path);

/// As the user would write it: from the working folder, unless that is the long way round.
Path shown(const Path& absolute);

/// Whether `path` is `folder`, or is below it.
bool is_in(const Path& path, const Path& folder);

}  // namespace projsim
