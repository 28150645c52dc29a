#include "cli/golden/suite.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>

#include "cli/console.h"
#include "proto/io/problem.h"
#include "proto/io/text.h"
#include "proto/read/format.h"

namespace projsim {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kScenarioFolder = "scenarios";
constexpr std::string_view kGoldenFolder = "golden";

/// A folder of scenarios, and the folder that mirrors it with their goldens.
struct Roots {
  Path scenarios;
  Path goldens;
};

/// The outermost folder named "scenarios" below the working folder that holds `folder`, or else
/// the nearest one above.
std::optional<Path> enclosing_scenarios(const Path& folder) {
  const Path here = fs::current_path();
  std::optional<Path> found;
  for (Path path = folder; path.has_relative_path(); path = path.parent_path()) {
    const bool below_here =
        !to_string(path.lexically_relative(here)).starts_with("..") && path != here;
    if (path.filename() == kScenarioFolder && (!found || below_here)) {
      found = path;
    }
  }
  return found;
}

/// As the user would write it: from the working folder, unless that is the long way round.
Path shown(const Path& absolute) {
  const Path relative = absolute.lexically_relative(fs::current_path());
  return !relative.empty() && relative.native().size() <= absolute.native().size() ? relative
                                                                                   : absolute;
}

Path absolute_of(const Path& path) {
  const Path absolute = fs::absolute(path).lexically_normal();
  return absolute.has_filename() ? absolute : absolute.parent_path();
}

Path golden_of(const Path& absolute, const Roots& roots) {
  return (roots.goldens / absolute.lexically_relative(roots.scenarios)).replace_extension(".log");
}

/// A file that is named alone, outside any "scenarios", may have been accepted as part of a folder
/// around it. The outermost folder that would give it a golden which exists is then its root.
Path root_with_golden(const Path& file, const Path& goldens) {
  Path root = file.parent_path();
  for (Path outer = root; outer.has_relative_path(); outer = outer.parent_path()) {
    root = fs::exists(golden_of(file, {outer, goldens})) ? outer : root;
  }
  return root;
}

Roots roots_for(const Path& given, const SuiteOptions& options) {
  const Path absolute = absolute_of(given);
  const bool is_folder = fs::is_directory(given);
  const std::optional<Path> named =
      options.scenario_dir.empty()
          ? enclosing_scenarios(is_folder ? absolute : absolute.parent_path())
          : absolute_of(options.scenario_dir);
  Path goldens = options.golden_dir;
  if (goldens.empty()) {
    goldens = named ? shown(named->parent_path() / kGoldenFolder) : kGoldenFolder;
  }
  if (named && to_string(absolute.lexically_relative(*named)).starts_with("../")) {
    throw FileError({.file = to_string(given), .message = "it is not in " + options.scenario_dir});
  }
  return {named ? *named : is_folder ? absolute : root_with_golden(absolute, goldens), goldens};
}

void list_scenarios(const Path& folder, std::vector<Path>& files) {
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (to_string(entry.path().filename()).starts_with('.')) {
      continue;
    }
    if (entry.is_directory()) {
      list_scenarios(entry.path(), files);
    } else if (format_named_by(entry.path())) {
      files.push_back(entry.path());
    }
  }
}

}  // namespace

void SuiteOptions::declare(Options& options) {
  options.optional({"PATH", "Scenarios, or folders of them (default: scenarios)"}, paths);
  options.optional(
      {"--golden-dir", "Where the goldens are (default: golden, beside scenarios)", "DIR"},
      golden_dir);
  options.optional(
      {"--scenario-dir",
       "The folder that the goldens mirror (default: the one named scenarios, or else PATH)",
       "DIR"},
      scenario_dir);
}

std::string SuiteOptions::arguments_for(const Case& subject) const {
  const std::string name = to_string(subject.scenario);
  std::string arguments = shell_word(name.starts_with('-') ? "./" + name : name);
  if (!golden_dir.empty()) {
    arguments += " --golden-dir " + shell_word(golden_dir);
  }
  if (!scenario_dir.empty() || roots_for(subject.scenario, *this).scenarios != subject.root) {
    arguments += " --scenario-dir " + shell_word(to_string(shown(subject.root)));
  }
  return arguments;
}

std::vector<Path> scenarios_at(const Path& path) {
  if (!fs::is_directory(path)) {
    return {path};
  }
  std::vector<Path> files;
  list_scenarios(path, files);
  if (files.empty()) {
    throw FileError({.file = to_string(path),
                     .message = "there is no scenario in this folder",
                     .hint = "a scenario's name ends in .txtpb, .json or .pb"});
  }
  std::sort(files.begin(), files.end());
  return files;
}

std::vector<Case> find_cases(const SuiteOptions& options) {
  std::map<Path, Case> by_identity;
  const std::string all(options.scenario_dir.empty() ? kScenarioFolder : options.scenario_dir);
  for (const std::string& given : options.paths.empty() ? std::vector{all} : options.paths) {
    if (!fs::exists(given)) {
      throw FileError({.file = given, .message = "there is no such file or folder"});
    }
    const Roots roots = roots_for(given, options);
    for (const Path& file : scenarios_at(given)) {
      const Path absolute = absolute_of(file);
      by_identity.emplace(
          absolute, Case{file.lexically_normal(), golden_of(absolute, roots), roots.scenarios});
    }
  }

  std::vector<Case> cases;
  std::vector<Problem> clashes;
  std::map<std::string, Path> owners;  // Ignoring case, as some file systems do.
  for (const auto& [identity, found] : by_identity) {
    cases.push_back(found);
    const auto [owner, is_new] =
        owners.emplace(lower_case(to_string(found.golden)), found.scenario);
    if (!is_new) {
      clashes.push_back({.file = to_string(found.scenario),
                         .message = fmt::format("it would share the golden {} with {}",
                                                to_string(found.golden), to_string(owner->second)),
                         .hint = "rename or move one of them"});
    }
  }
  if (!clashes.empty()) {
    throw FileError(clashes);
  }
  return cases;
}

}  // namespace projsim
