#include "cli/review/case_pairs.h"

#include <algorithm>
#include <set>

#include "cli/external/project.h"
#include "cli/golden/suite.h"
#include "cli/review/pairing.h"
#include "cli/review/scenario_source.h"

namespace projsim {
namespace {

/// Lists the files below a folder, now or at the base, except hidden ones.
std::set<Path> files_ever_below(const Path& folder, const Branch& branch) {
  const std::vector<Path> present = files_below(folder);
  std::set<Path> files;
  for (const Path& file : present) {
    files.insert(absolute_of(file));
  }
  const Path real_folder = canonical_path(folder);
  for (const Path& file : branch.changed_files()) {
    const Path inside = absolute_of(file).lexically_relative(real_folder);
    if (std::none_of(inside.begin(), inside.end(),
                     [](const Path& name) { return to_string(name).starts_with('.'); })) {
      files.insert(absolute_of(folder / inside));
    }
  }
  return files;
}

/// Collects the pairs whose golden has the same path on both sides.
class CaseFinder {
 public:
  explicit CaseFinder(const Branch& branch) : branch_(branch) {}

  void add_suite(const Roots& roots) {
    if (!is_in(roots.goldens, roots.scenarios)) {
      for (const Path& file : files_ever_below(roots.scenarios, branch_)) {
        if (format_named_by(file)) {
          add(file, roots.golden_of(file));
        }
      }
      return;
    }
    // The goldens mirror a whole project, in which only the files that have one are scenarios.
    for (const Path& golden : files_ever_below(roots.goldens, branch_)) {
      if (extension_of(golden) == ".log" && !pairs_.contains(path_from_here(golden))) {
        Path file = roots.scenarios / golden.lexically_relative(absolute_of(roots.goldens));
        for (const NamedFormat& named : kNamedFormats) {
          add(file.replace_extension(named.extension), golden);
        }
      }
    }
  }

  std::vector<CasePair> finish() {
    for (const Path& file : branch_.changed_files()) {
      if (extension_of(file) == ".log") {
        pair_of(file);
      }
    }
    std::vector<CasePair> pairs;
    pairs.reserve(pairs_.size());
    for (auto& [golden, pair] : pairs_) {
      pairs.push_back(std::move(pair));
    }
    return pairs;
  }

 private:
  CasePair& pair_of(const Path& golden) {
    return pairs_.try_emplace(golden, CasePair{{}, {}, golden, golden}).first->second;
  }

  void add(const Path& scenario, const Path& golden) {
    if (is_project_file(scenario)) {
      return;
    }
    if (branch_.had(scenario)) {
      pair_of(path_from_here(golden)).old_scenario = display_path(scenario);
    }
    if (std::filesystem::exists(scenario)) {
      pair_of(path_from_here(golden)).scenario = display_path(scenario);
    }
  }

  const Branch& branch_;
  std::map<Path, CasePair> pairs_;
};

/// A removed or an added case, which may be one side of a rename.
struct RenameCandidate {
  CasePair* pair = nullptr;
  Features features;
};

/// Describes a case by its scenario. If that is unknown, the golden's fingerprints stand in. A
/// library has no features, since it has no golden to pair.
Features features_of_case(const Path& scenario, const Path& golden, const ReadFile& read) {
  if (!scenario.empty()) {
    const std::optional<ScenarioSource> source = read_source(scenario, read);
    return source && !source->is_library ? features_of(source->document().scenario()) : Features();
  }
  Features features;
  try {
    const std::string text = decode_text(read(golden));
    for (std::string_view rest = text; !rest.empty();) {
      if (const std::string_view line = take_line(rest); line.starts_with("input ")) {
        features.push_back(std::hash<std::string_view>()(line));
      }
    }
  } catch (const FileError&) {
    return {};  // The comparison of the goldens reports it.
  }
  std::sort(features.begin(), features.end());
  return features;
}

void join_renamed(std::vector<CasePair>& pairs, const Branch& branch) {
  std::vector<RenameCandidate> removed;
  std::vector<RenameCandidate> added;
  for (CasePair& pair : pairs) {
    const bool has_scenario = !pair.old_scenario.empty() || !pair.scenario.empty();
    if (has_scenario ? pair.scenario.empty() : !std::filesystem::exists(pair.golden)) {
      removed.push_back(
          {&pair, features_of_case(pair.old_scenario, pair.golden, branch.old_reader())});
    } else if (has_scenario ? pair.old_scenario.empty() : !branch.had(pair.golden)) {
      added.push_back({&pair, features_of_case(pair.scenario, pair.golden, read_file)});
    }
  }
  const auto partners =
      pair_by_score(removed.size(), added.size(), [&](std::size_t i, std::size_t k) {
        return rename_score(similarity(removed[i].features, added[k].features),
                            removed[i].pair->golden, added[k].pair->golden);
      });
  for (std::size_t i = 0; i < removed.size(); ++i) {
    if (partners[i]) {
      CasePair& renamed = *added[*partners[i]].pair;
      renamed.old_scenario = removed[i].pair->old_scenario;
      renamed.old_golden = std::exchange(removed[i].pair->golden, {});
    }
  }
  std::erase_if(pairs, [](const CasePair& pair) { return pair.golden.empty(); });
}

/// Returns the folder that has the last "golden" or "scenarios" of a path in it.
std::optional<Path> project_around(const Path& path) {
  for (Path folder = absolute_of(path); folder.has_relative_path(); folder = folder.parent_path()) {
    if (folder.filename() == kGoldenFolder || folder.filename() == kScenarioFolder) {
      return folder.parent_path();
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<CasePair> pair_cases(const Branch& branch, const std::vector<Roots>& suites) {
  CaseFinder finder(branch);
  for (const Roots& roots : suites) {
    finder.add_suite(roots);
  }
  std::vector<CasePair> pairs = finder.finish();
  std::vector<Path> old_files;
  for (const CasePair& pair : pairs) {
    old_files.push_back(pair.golden);
    if (!pair.old_scenario.empty()) {
      old_files.push_back(pair.old_scenario);
    }
  }
  branch.prefetch(old_files);
  join_renamed(pairs, branch);
  return pairs;
}

std::vector<Roots> suites_of_goldens(const Branch& branch, const std::vector<Path>& paths) {
  std::set<Path> projects;
  for (const Path& path : paths) {
    projects.insert(project_around(path).value_or(absolute_of(path)));
    // A path such as "." may have several projects below it.
    for (const Path& file : branch.changed_files()) {
      if (const auto project = project_around(file); project && is_in(*project, path)) {
        projects.insert(*project);
      }
    }
  }
  std::vector<Roots> suites;
  for (const Path& project : projects) {
    suites.push_back({project / kScenarioFolder, project / kGoldenFolder});
    suites.push_back({project, project / kGoldenFolder});
  }
  return suites;
}

}  // namespace projsim
