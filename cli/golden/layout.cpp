#include "cli/golden/layout.h"

#include <algorithm>
#include <optional>

#include "io/file/problem.h"
#include "io/message/format.h"

namespace projsim {
namespace {

namespace fs = std::filesystem;

/// Finds the folder named "scenarios" that holds `folder`. The outermost one below the working
/// folder is preferred. Otherwise it is the nearest one, but one above the working folder counts
/// only if it has goldens beside it.
std::optional<Path> enclosing_scenarios(const Path& folder) {
  const Path here = fs::current_path();
  std::optional<Path> found;
  for (Path path = folder; path.has_relative_path(); path = path.parent_path()) {
    if (path.filename() != kScenarioFolder) {
      continue;
    }
    const bool is_above = is_in(here, path) && path != here;
    if ((is_in(path, here) && path != here) ||
        (!found && (!is_above || fs::exists(path.parent_path() / kGoldenFolder)))) {
      found = path;
    }
  }
  return found;
}

/// Finds the root of a file or folder that may have been accepted as part of a larger folder. The
/// root is the outermost folder from which `path` maps to goldens that exist.
Path root_with_goldens(const Path& path, const Path& goldens) {
  const bool is_folder = fs::is_directory(path);
  Path root = is_folder ? path : path.parent_path();
  // The goldens of a subfolder with the folder's own name would be mistaken for the folder's.
  if (is_folder && fs::exists(path / path.filename())) {
    return root;
  }
  for (Path outer = root; outer.has_relative_path(); outer = outer.parent_path()) {
    const Roots roots{outer, goldens};
    root = fs::exists(is_folder ? roots.mirror_of(path) : roots.golden_of(path)) ? outer : root;
  }
  return root;
}

}  // namespace

Path Roots::mirror_of(const Path& path) const {
  const Path relative = absolute_of(path).lexically_relative(scenarios);
  return relative == "." ? goldens : goldens / relative;
}

Path Roots::golden_of(const Path& scenario) const {
  return mirror_of(scenario).replace_extension(".log");
}

Roots roots_for(const Path& given, const Roots& chosen) {
  const Path absolute = absolute_of(given);
  const bool is_folder = fs::is_directory(given);
  const std::optional<Path> named =
      chosen.scenarios.empty() ? enclosing_scenarios(is_folder ? absolute : absolute.parent_path())
                               : absolute_of(chosen.scenarios);
  Path goldens = chosen.goldens;
  if (goldens.empty()) {
    goldens = named ? display_path(named->parent_path() / kGoldenFolder) : kGoldenFolder;
  }
  if (named && !is_in(absolute, *named)) {
    throw FileError(
        {.file = to_string(given),
         .message = "this path is not in the scenario folder " + to_string(chosen.scenarios)});
  }
  if (named) {
    return {*named, goldens};
  }
  const bool mirrors_here = chosen.goldens.empty() && is_in(absolute, fs::current_path());
  return {mirrors_here ? fs::current_path() : root_with_goldens(absolute, goldens), goldens};
}

Path goldens_at(const Path& path) {
  const std::optional<Path> named = enclosing_scenarios(absolute_of(path));
  // A path through "golden" is goldens already, even if the checkout is below a "scenarios".
  if (!named || std::find(path.begin(), path.end(), kGoldenFolder) != path.end()) {
    return path;
  }
  const Roots roots{*named, display_path(named->parent_path() / kGoldenFolder)};
  return format_named_by(path) ? roots.golden_of(path) : roots.mirror_of(path);
}

Path absolute_of(const Path& path) {
  const Path absolute = fs::absolute(path).lexically_normal();
  return absolute.has_filename() ? absolute : absolute.parent_path();
}

Path display_path(const Path& absolute) {
  const Path relative = absolute.lexically_relative(fs::current_path());
  return !relative.empty() && relative.native().size() <= absolute.native().size() ? relative
                                                                                   : absolute;
}

bool is_in(const Path& path, const Path& folder) {
  const Path relative = absolute_of(path).lexically_relative(absolute_of(folder));
  return !relative.empty() && *relative.begin() != "..";
}

}  // namespace projsim
