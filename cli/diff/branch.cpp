#include "cli/diff/branch.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "cli/diff/json.h"
#include "cli/diff/narration.h"
#include "cli/system/git.h"
#include "io/file/problem.h"
#include "io/file/text.h"

namespace projsim {
namespace {

namespace fs = std::filesystem;

enum class AtBase : std::uint8_t { kAbsent, kPresent };

std::vector<std::string> with_paths(std::vector<std::string> arguments,
                                    const std::vector<Path>& paths) {
  arguments.emplace_back("--");
  for (const Path& path : paths) {
    arguments.push_back(to_string(path));
  }
  return arguments;
}

GoldenChange compare(const std::string& golden, const Log& before, const Log& after,
                     std::optional<Fixed> tolerance) {
  const Difference difference = compare_logs(before, after, tolerance);
  GoldenChange change{golden, GoldenChange::Kind::kOutcome, tell_cause(difference),
                      tell_extent(difference)};
  change.details = tell_outcome(difference);
  change.json = to_json(difference);
  for (const TotalsChange& target : difference.targets) {
    if (target.kill_changed) {
      change.kills.push_back(tell_kill(target));
      change.kind = GoldenChange::Kind::kKills;
      std::erase_if(change.details,
                    [&](const Line& line) { return line.text == change.kills.back(); });
    }
  }
  if (difference.passes()) {
    change.kind = GoldenChange::Kind::kSame;
    change.cause = difference.tolerated ? "drift within the tolerance" : "the same behaviour";
    change.extent = difference.tolerated ? change.extent : tell_cause(difference);
  } else if (difference.is_drift()) {
    change.kind = GoldenChange::Kind::kDrift;
  }
  change.cause = change.cause.empty() ? "the logs do not say why" : change.cause;
  return change;
}

/// `name` leads from the top of the repository, and `file` from the working folder.
GoldenChange examine(const std::string& commit, const std::string& name, const Path& file,
                     AtBase at_base, std::optional<Fixed> tolerance) {
  const std::string golden = to_string(file);
  if (!fs::exists(file)) {
    return {golden, GoldenChange::Kind::kRemoved, "removed goldens"};
  }
  try {
    const Log after = read_log(read_file(file), golden);
    if (at_base == AtBase::kAbsent) {
      return {golden, GoldenChange::Kind::kAdded, "new goldens"};
    }
    return compare(
        golden,
        read_log(git({"cat-file", "--filters", commit + ":" + name}), golden + " at the base"),
        after, tolerance);
  } catch (const FileError& error) {
    return {.golden = golden,
            .kind = GoldenChange::Kind::kDamaged,
            .cause = "damaged goldens",
            .details = lines_of(error.what())};
  }
}

void sort_into_groups(std::vector<GoldenChange>& changes) {
  std::map<std::string, GoldenChange::Kind> weightiest;
  for (const GoldenChange& change : changes) {
    GoldenChange::Kind& kind = weightiest.try_emplace(change.cause, change.kind).first->second;
    kind = std::min(kind, change.kind);
  }
  std::sort(changes.begin(), changes.end(), [&](const GoldenChange& a, const GoldenChange& b) {
    return std::tie(weightiest[a.cause], a.cause, a.kind, a.golden) <
           std::tie(weightiest[b.cause], b.cause, b.kind, b.golden);
  });
}

}  // namespace

std::vector<GoldenChange> find_golden_changes(const std::string& base,
                                              const std::vector<Path>& paths,
                                              std::optional<Fixed> tolerance) {
  const std::string commit = git_line({"merge-base", "--end-of-options", base, "HEAD"});
  const Path top = top_of_checkout();
  for (const Path& path : paths) {
    if (!fs::exists(path) && git({"ls-tree", commit, "--", to_string(path)}).empty()) {
      throw FileError({.file = to_string(path),
                       .message = "there is no such golden or folder, now or at " + base});
    }
  }

  // Ignored files count too: many projects ignore *.log, and so lose their new goldens.
  std::map<std::string, AtBase> touched;
  for (const std::string& name :
       git_list(with_paths({"ls-files", "-z", "--others", "--full-name"}, paths))) {
    touched[name] = AtBase::kAbsent;
  }
  const std::vector<std::string> listing = git_list(
      with_paths({"diff", "-z", "--name-status", "--no-renames", "--no-relative", commit}, paths));
  for (std::size_t i = 0; i + 1 < listing.size(); i += 2) {
    touched[listing[i + 1]] = listing[i] == "A" ? AtBase::kAbsent : AtBase::kPresent;
  }

  std::vector<GoldenChange> changes;
  for (const auto& [name, at_base] : touched) {
    if (extension_of(name) == ".log") {
      const Path file = (top / name).lexically_proximate(identity_of(fs::current_path()));
      changes.push_back(examine(commit, name, file, at_base, tolerance));
    }
  }
  sort_into_groups(changes);
  return changes;
}

}  // namespace projsim
