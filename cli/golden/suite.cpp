#include "cli/golden/suite.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "cli/console.h"
#include "cli/external/project.h"
#include "cli/option_values.h"
#include "io/file/text.h"
#include "io/message/format.h"
#include "io/scenario/load.h"

namespace projsim {
namespace {

namespace fs = std::filesystem;

void require_distinct_goldens(const std::vector<Case>& cases) {
  std::vector<Problem> clashes;
  std::map<std::string, const Path*> owners;  // Keys ignore case, as some file systems do.
  for (const Case& found : cases) {
    const auto [owner, is_new] =
        owners.emplace(lower_case(to_string(found.golden)), &found.scenario);
    if (!is_new) {
      clashes.push_back({.file = to_string(found.scenario),
                         .message = fmt::format("this scenario would share the golden {} with {}",
                                                printable(to_string(found.golden)),
                                                printable(to_string(*owner->second))),
                         .hint = "rename or move one of them"});
    }
  }
  if (!clashes.empty()) {
    throw FileError(clashes);
  }
}

/// Throws if a scenario given as a file, such as a.txtpb, would share its golden with an a.json.
void require_no_namesake(const Case& alone) {
  std::vector<Case> namesakes{alone};
  for (const auto& [extension, format] : kNamedFormats) {
    const Path other = Path(alone.scenario).replace_extension(extension);
    if (extension != extension_of(alone.scenario) &&
        alone.roots.scenarios.filename() == kScenarioFolder && fs::exists(other)) {
      namesakes.push_back({other, alone.golden, alone.roots});
    }
  }
  require_distinct_goldens(namesakes);
}

enum class FileRole : std::uint8_t { kScenario, kLibrary, kInvalid };

FileRole role_of(const Path& file) {
  try {
    return load_scenario(file, {.with_fingerprints = false, .allows_external = true}).is_library()
               ? FileRole::kLibrary
               : FileRole::kScenario;
  } catch (const FileError&) {
    return FileRole::kInvalid;
  }
}

/// Returns whether `file` is meant to be run, even if it is invalid. Much JSON is no scenario at
/// all, so a JSON file that does not load must at least mention a timeline.
bool is_runnable(const Path& file) {
  if (const FileRole role = role_of(file); role != FileRole::kInvalid) {
    return role == FileRole::kScenario;
  }
  return extension_of(file) != ".json" ||
         (fs::is_regular_file(file) &&
          decode_text(read_file(file)).find("\"timeline\"") != std::string::npos);
}

/// Looks for the scenario of `golden` in `folder`, which is relative to the parent of `goldens`.
/// "golden/levels/a.log" may belong to "scenarios/levels/a.txtpb" or to "levels/a.txtpb".
std::optional<Path> owner_in(const Path& folder, const Path& golden, const Path& goldens) {
  if (goldens.filename() != kGoldenFolder) {
    return std::nullopt;
  }
  Path file = absolute_of(goldens).parent_path() / folder / golden.lexically_relative(goldens);
  for (const NamedFormat& named : kNamedFormats) {
    if (fs::exists(file.replace_extension(named.extension)) && is_runnable(file)) {
      return display_path(file);
    }
  }
  return std::nullopt;
}

/// Returns the goldens that belong to none of `scenarios`, and to no other suite's scenario.
std::vector<Case> find_orphans(const SuiteOptions& options, const std::vector<Case>& scenarios) {
  std::set<Path> claimed;
  for (const Case& subject : scenarios) {
    claimed.insert(absolute_of(subject.golden));
  }
  std::vector<Case> orphans;
  for (const std::string& given : options.paths_or_default()) {
    const Roots roots = options.roots_of(given);
    // A suite from another folder only borrows the default goldens, so the rest are not orphans.
    const bool is_borrowed = options.golden_dir.empty() && roots.scenarios != fs::current_path() &&
                             roots.scenarios.filename() != kScenarioFolder;
    if (!fs::is_directory(given) || is_borrowed) {
      continue;
    }
    const bool is_shared = is_in(roots.scenarios, roots.goldens);  // It may hold other logs.
    for (const Path& file : files_below(roots.mirror_of(given))) {
      if (file.extension() == ".log" && claimed.insert(absolute_of(file)).second &&
          (!is_shared || looks_like_a_golden(file)) &&
          !owner_in(kScenarioFolder, file, roots.goldens)) {
        const std::optional<Path> owner = owner_in({}, file, roots.goldens);
        orphans.push_back({owner.value_or(Path()), file, roots,
                           owner ? Case::Kind::kOutside : Case::Kind::kOrphan});
      }
    }
  }
  return orphans;
}

bool passes_filters(const Case& subject, const std::vector<std::string>& filters) {
  return filters.empty() || std::any_of(filters.begin(), filters.end(), [&](const auto& filter) {
           return matches_pattern('*' + filter + '*', subject.name());
         });
}

std::string as_option(std::string_view name, const std::string& path) {
  return path.empty() ? "" : fmt::format(" {} {}", name, as_argument(path));
}

}  // namespace

void SuiteOptions::declare(Options& options) {
  options.optional(
      {"PATH", "Scenario files, or folders of them (default: the folder named scenarios)"}, paths);
  options.optional(
      {"--golden-dir", "The folder of golden logs (default: golden, beside the scenarios folder)",
       "DIR"},
      golden_dir);
  options.optional(
      {"--scenario-dir",
       "The top folder of scenarios, whose layout the goldens copy (default: scenarios)", "DIR"},
      scenario_dir);
  options.optional(
      {"--filter", "Run only scenarios whose path contains TEXT; * matches any text (default: all)",
       "TEXT"},
      filters);
  declare_jobs(options, jobs);
}

std::vector<std::string> SuiteOptions::paths_or_default() const {
  const std::string all(scenario_dir.empty() ? kScenarioFolder : scenario_dir);
  return paths.empty() ? std::vector{all} : paths;
}

void SuiteOptions::require_paths() const {
  for (const std::string& given : paths_or_default()) {
    if (!fs::exists(given)) {
      throw FileError({.file = given,
                       .message = "there is no such file or folder",
                       .hint = paths.empty()
                                   ? "run projsim in your project's folder, give the path of a "
                                     "scenario, or create a project with projsim init"
                                   : ""});
    }
  }
}

std::string SuiteOptions::arguments() const {
  std::string text;
  for (const std::string& path : paths) {
    text += ' ' + as_argument(path);
  }
  return text + as_option("--golden-dir", golden_dir) + as_option("--scenario-dir", scenario_dir);
}

std::string SuiteOptions::arguments_for(const Case& subject) const {
  const Path& root = subject.roots.scenarios;
  const bool needs_root = !scenario_dir.empty() || roots_of(subject.scenario).scenarios != root;
  return as_argument(subject.name()) + as_option("--golden-dir", golden_dir) +
         as_option("--scenario-dir", needs_root ? to_string(display_path(root)) : "");
}

std::vector<Case> find_suite(const SuiteOptions& options) {
  options.require_paths();
  std::map<std::string, Case> by_path;
  std::vector<Case> misnamed;
  for (const std::string& given : options.paths_or_default()) {
    const Roots common = options.roots_of(given);
    // The folder may have a folder named "scenarios" inside it, as in `check .`.
    const bool may_nest = common.scenarios == fs::current_path() && options.golden_dir.empty();
    std::vector<Path> misnamed_files;
    for (const Path& file : scenarios_at(given, &misnamed_files)) {
      const Roots roots = may_nest ? options.roots_of(file) : common;
      const Case found{file.lexically_normal(), roots.golden_of(file), roots};
      by_path.emplace(to_string(absolute_of(file)), found);
      if (file == given) {
        require_no_namesake(found);
      }
    }
    for (const Path& file : misnamed_files) {
      const Roots roots = may_nest ? options.roots_of(file) : common;
      misnamed.push_back(
          {file.lexically_normal(), roots.mirror_of(file) += ".log", roots, Case::Kind::kMisnamed});
    }
  }
  std::vector<Case> cases;
  cases.reserve(by_path.size());
  for (auto& [path, found] : by_path) {
    cases.push_back(std::move(found));
  }
  require_distinct_goldens(cases);
  const auto orphans = options.filters.empty() ? find_orphans(options, cases) : std::vector<Case>();
  cases.insert(cases.end(), misnamed.begin(), misnamed.end());
  cases.insert(cases.end(), orphans.begin(), orphans.end());
  std::erase_if(cases, [&](const Case& one) { return !passes_filters(one, options.filters); });
  if (cases.empty()) {
    throw std::runtime_error("no scenario's path matches the filter");
  }
  return cases;
}

std::optional<Path> owner_of_same_golden(const Case& subject) {
  const std::optional<Path> owner =
      subject.scenario.empty() || subject.roots.scenarios.filename() == kScenarioFolder
          ? std::nullopt
          : owner_in(kScenarioFolder, subject.golden, subject.roots.goldens);
  return owner && canonical_path(*owner) != canonical_path(subject.scenario) ? owner : std::nullopt;
}

std::optional<Path> find_invalid_scenario(const SuiteOptions& options) {
  std::set<Path> folders;
  for (const std::string& given : options.paths_or_default()) {
    const Path root = options.roots_of(given).scenarios;
    if (root != fs::current_path() || root.filename() == kScenarioFolder) {
      folders.insert(root);
    } else {
      // The working folder holds the whole project, so only the suites in it are searched.
      folders.insert({absolute_of(*absolute_of(given).lexically_relative(root).begin()),
                      root / kScenarioFolder});
    }
  }
  for (const Path& folder : folders) {
    for (const Path& file : files_below(folder)) {
      if (format_named_by(file) ? !is_project_file(file) && role_of(file) == FileRole::kInvalid
                                : is_misnamed_scenario(file)) {
        return display_path(file);
      }
    }
  }
  return std::nullopt;
}

void require_a_scenario(const std::vector<Case>& cases) {
  // An invalid file counts as a scenario here, since the shard that has it reports its errors.
  const auto is_scenario = [](const Case& one) {
    return one.kind == Case::Kind::kScenario && role_of(one.scenario) != FileRole::kLibrary;
  };
  if (std::none_of(cases.begin(), cases.end(), is_scenario)) {
    throw std::runtime_error("there is no scenario to run: no file has a timeline");
  }
}

}  // namespace projsim
