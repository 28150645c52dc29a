#include "cli/golden/suite.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

#include "cli/console.h"
#include "cli/golden/golden_file.h"
#include "cli/option_values.h"
#include "io/file/text.h"
#include "io/message/format.h"
#include "io/scenario/load.h"

namespace projsim {
namespace {

namespace fs = std::filesystem;

/// Adds the files below `folder`. It follows links, except into one of the `open` folders above.
void list_files(const Path& folder, std::set<Path>& open, std::vector<Path>& files) {
  const auto [place, is_new] = open.insert(identity_of(folder));
  if (!is_new) {
    return;
  }
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (to_string(entry.path().filename()).starts_with('.')) {
      continue;
    }
    if (std::error_code ignored; entry.is_directory(ignored)) {
      list_files(entry.path(), open, files);
    } else {
      files.push_back(entry.path());
    }
  }
  open.erase(place);
}

std::vector<Path> files_below(const Path& folder) {
  std::set<Path> open;
  std::vector<Path> files;
  list_files(folder, open, files);
  std::sort(files.begin(), files.end());
  return files;
}

std::vector<std::string> paths_of(const SuiteOptions& options) {
  const std::string all(options.scenario_dir.empty() ? kScenarioFolder : options.scenario_dir);
  return options.paths.empty() ? std::vector{all} : options.paths;
}

Roots roots_of(const Path& given, const SuiteOptions& options) {
  return roots_for(given, {options.scenario_dir, options.golden_dir});
}

void require_own_goldens(const std::vector<Case>& cases) {
  std::vector<Problem> clashes;
  std::map<std::string, const Path*> owners;  // Keys ignore case, as some file systems do.
  for (const Case& found : cases) {
    const auto [owner, is_new] =
        owners.emplace(lower_case(to_string(found.golden)), &found.scenario);
    if (!is_new) {
      clashes.push_back({.file = to_string(found.scenario),
                         .message = fmt::format("it would share the golden {} with {}",
                                                printable(to_string(found.golden)),
                                                printable(to_string(*owner->second))),
                         .hint = "rename or move one of them"});
    }
  }
  if (!clashes.empty()) {
    throw FileError(clashes);
  }
}

/// Checks that a scenario that was named by itself has no namesake in another format beside it.
void require_no_namesake(const Case& alone) {
  std::vector<Case> namesakes{alone};
  for (const auto& [extension, format] : kNamedFormats) {
    const Path other = Path(alone.scenario).replace_extension(extension);
    if (extension != extension_of(alone.scenario) && alone.root.filename() == kScenarioFolder &&
        fs::exists(other)) {
      namesakes.push_back({other, alone.golden, alone.root, alone.goldens});
    }
  }
  require_own_goldens(namesakes);
}

enum class FileRole : std::uint8_t { kScenario, kLibrary, kInvalid };

FileRole role_of(const Path& file) {
  try {
    return load_scenario(file, {.with_fingerprints = false}).is_library() ? FileRole::kLibrary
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
      return shown(file);
    }
  }
  return std::nullopt;
}

void add_stray_golden(const Path& golden, const Roots& roots, Suite& suite) {
  if (owner_in(kScenarioFolder, golden, roots.goldens)) {
    return;
  }
  const std::optional<Path> owner = owner_in({}, golden, roots.goldens);
  suite.strays.push_back({owner.value_or(Path()), golden, roots.scenarios, roots.goldens,
                          owner ? Case::Membership::kOutside : Case::Membership::kMember});
}

void find_orphans(const SuiteOptions& options, Suite& suite) {
  std::set<Path> claimed;
  for (const Case& subject : suite.cases) {
    claimed.insert(absolute_of(subject.golden));
  }
  for (const std::string& given : paths_of(options)) {
    const Roots roots = roots_of(given, options);
    // The default folder of goldens does not belong to a suite from elsewhere.
    const bool is_borrowed = options.golden_dir.empty() && roots.scenarios != fs::current_path() &&
                             roots.scenarios.filename() != kScenarioFolder;
    if (!fs::is_directory(given) || !fs::is_directory(roots.mirror_of(given)) || is_borrowed) {
      continue;
    }
    const bool is_shared = is_in(roots.scenarios, roots.goldens);  // It may hold other logs.
    for (const Path& file : files_below(roots.mirror_of(given))) {
      if (file.extension() == ".log" && claimed.insert(absolute_of(file)).second &&
          (!is_shared || looks_like_a_golden(file))) {
        add_stray_golden(file, roots, suite);
      }
    }
  }
}

std::string as_option(std::string_view name, const std::string& path) {
  return path.empty() ? "" : fmt::format(" {} {}", name, as_argument(path));
}

}  // namespace

void SuiteOptions::declare(Options& options) {
  options.optional({"PATH", "Scenarios, or folders of them (default: scenarios)"}, paths);
  options.optional(
      {"--golden-dir", "Where the goldens are (default: golden, beside scenarios)", "DIR"},
      golden_dir);
  options.optional({"--scenario-dir",
                    "The folder that the goldens mirror (default: the one named scenarios)", "DIR"},
                   scenario_dir);
  options.optional(
      {"--filter", "Only scenarios whose path has this in it; * stands for anything", "TEXT"},
      filters);
  declare_jobs(options, jobs);
}

std::size_t SuiteOptions::job_count() const { return jobs_option(jobs); }

std::string SuiteOptions::arguments() const {
  std::string text;
  for (const std::string& path : paths) {
    text += ' ' + as_argument(path);
  }
  return text + as_option("--golden-dir", golden_dir) + as_option("--scenario-dir", scenario_dir);
}

std::string SuiteOptions::arguments_for(const Case& subject) const {
  const bool needs_root =
      !scenario_dir.empty() || roots_of(subject.scenario, *this).scenarios != subject.root;
  return as_argument(subject.name()) + as_option("--golden-dir", golden_dir) +
         as_option("--scenario-dir", needs_root ? to_string(shown(subject.root)) : "");
}

Suite find_suite(const SuiteOptions& options) {
  Suite suite;
  std::map<std::string, Case> by_path;
  for (const std::string& given : paths_of(options)) {
    if (!fs::exists(given)) {
      throw FileError({.file = given, .message = "there is no such file or folder"});
    }
    const Roots common = roots_of(given, options);
    // The folder may have a folder named "scenarios" inside it, as in `check .`.
    const bool may_nest = common.scenarios == fs::current_path() && options.golden_dir.empty();
    std::vector<Path> misnamed;
    for (const Path& file : scenarios_at(given, &misnamed)) {
      const Roots roots = may_nest ? roots_of(file, options) : common;
      const Case found{file.lexically_normal(), roots.golden_of(file), roots.scenarios,
                       roots.goldens};
      by_path.emplace(to_string(absolute_of(file)), found);
      if (file == given) {
        require_no_namesake(found);
      }
    }
    for (const Path& file : misnamed) {
      const Roots roots = may_nest ? roots_of(file, options) : common;
      suite.strays.push_back({file.lexically_normal(), roots.mirror_of(file) += ".log",
                              roots.scenarios, roots.goldens, Case::Membership::kMisnamed});
    }
  }
  for (auto& [path, found] : by_path) {
    suite.cases.push_back(std::move(found));
  }
  require_own_goldens(suite.cases);
  if (options.filters.empty()) {
    find_orphans(options, suite);
    return suite;
  }
  const auto is_filtered_out = [&](const Case& subject) {
    return std::none_of(options.filters.begin(), options.filters.end(),
                        [&](const std::string& filter) {
                          return fits_pattern('*' + filter + '*', subject.name());
                        });
  };
  std::erase_if(suite.cases, is_filtered_out);
  std::erase_if(suite.strays, is_filtered_out);
  if (suite.cases.empty() && suite.strays.empty()) {
    throw std::runtime_error("no scenario's path matches the filter");
  }
  return suite;
}

std::optional<Path> rightful_owner(const Case& subject) {
  const std::optional<Path> owner =
      subject.scenario.empty() || subject.root.filename() == kScenarioFolder
          ? std::nullopt
          : owner_in(kScenarioFolder, subject.golden, subject.goldens);
  return owner && identity_of(*owner) != identity_of(subject.scenario) ? owner : std::nullopt;
}

std::vector<Path> places_of(const SuiteOptions& options) {
  std::vector<Path> places;
  for (const std::string& given : paths_of(options)) {
    places.insert(places.end(), {given, roots_of(given, options).goldens});
  }
  return places;
}

std::vector<Path> scenarios_at(const Path& path, std::vector<Path>* misnamed) {
  if (!fs::is_directory(path)) {
    return {path};
  }
  std::vector<Path> files = files_below(path);
  if (misnamed != nullptr) {
    std::copy_if(files.begin(), files.end(), std::back_inserter(*misnamed), is_misnamed_scenario);
  }
  std::erase_if(files, [](const Path& file) { return !format_named_by(file); });
  if (files.empty()) {
    throw FileError({.file = to_string(path),
                     .message = "there is no scenario in this folder",
                     .hint = "a scenario's name ends in .txtpb, .json or .pb"});
  }
  return files;
}

std::optional<Path> find_invalid_scenario(const SuiteOptions& options) {
  std::set<Path> folders;
  for (const std::string& given : paths_of(options)) {
    const Path root = roots_of(given, options).scenarios;
    if (root != fs::current_path() || root.filename() == kScenarioFolder) {
      folders.insert(root);
    } else {
      // The working folder holds the whole project, so only the suites in it are searched.
      folders.insert({absolute_of(*absolute_of(given).lexically_relative(root).begin()),
                      root / kScenarioFolder});
    }
  }
  for (const Path& folder : folders) {
    for (const Path& file : fs::is_directory(folder) ? files_below(folder) : std::vector<Path>()) {
      if (format_named_by(file) ? role_of(file) == FileRole::kInvalid
                                : is_misnamed_scenario(file)) {
        return shown(file);
      }
    }
  }
  return std::nullopt;
}

void require_a_scenario(const std::vector<Case>& cases) {
  // An invalid file counts as a scenario here, since the shard that has it reports its errors.
  const auto is_library = [](const Case& one) {
    return role_of(one.scenario) == FileRole::kLibrary;
  };
  if (std::all_of(cases.begin(), cases.end(), is_library)) {
    throw std::runtime_error("there is no scenario to run: no file has a timeline");
  }
}

}  // namespace projsim
