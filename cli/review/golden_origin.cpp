#include "cli/review/golden_origin.h"

#include <set>

#include "cli/review/git_history.h"
#include "cli/system/git.h"
#include "cli/trace/trace_log.h"

namespace projsim {
namespace {

/// A game's golden also has a fingerprint of its engine, which is not part of the scenario.
Fingerprints without_engine(Fingerprints prints) {
  std::erase_if(prints, [](const auto& entry) { return entry.first.starts_with("engine "); });
  return prints;
}

/// Looks for the origins of some queries in one checkout, a commit at a time.
class OriginSearch {
 public:
  OriginSearch(const Path& top, const std::vector<OriginQuery>& queries,
               std::vector<std::size_t> open, std::vector<std::optional<GoldenOrigin>>& origins)
      : top_(top),
        history_(std::make_shared<GitHistory>(top)),
        queries_(queries),
        open_(std::move(open)),
        origins_(origins) {}

  void run() {
    constexpr std::size_t kMostCommits = 12;  // Of each of the two kinds.
    using enum GitHistory::Wanted;
    try_commits({git_line({"rev-parse", "--verify", "HEAD"}, top_)});
    try_commits(history_->last_changes(open_files(), kMostCommits, kParents));
    std::vector<Path> goldens;
    goldens.reserve(open_.size());
    for (const std::size_t index : open_) {
      goldens.push_back(queries_[index].golden);
    }
    try_commits(history_->last_changes(goldens, kMostCommits, kCommits));
  }

 private:
  std::vector<Path> open_files() const {
    std::vector<Path> files;
    for (const std::size_t index : open_) {
      files.insert(files.end(), queries_[index].files.begin(), queries_[index].files.end());
    }
    return files;
  }

  void try_commits(const std::vector<std::string>& commits) {
    for (const std::string& commit : commits) {
      if (tried_.insert(commit).second) {
        history_->prefetch(commit, open_files());
        std::erase_if(open_, [&](std::size_t index) { return try_commit(commit, index); });
      }
    }
  }

  bool try_commit(const std::string& commit, std::size_t index) {
    const OriginQuery& query = queries_[index];
    const ReadFile read = commit_reader(history_, commit);
    std::optional<ScenarioSource> source = read_source(query.scenario, read);
    if (!source || source->fingerprints != without_engine(query.fingerprints)) {
      return false;
    }
    origins_[index] = {commit, read, std::move(*source)};
    return true;
  }

  Path top_;
  std::shared_ptr<GitHistory> history_;
  const std::vector<OriginQuery>& queries_;
  std::vector<std::size_t> open_;  ///< The queries that have no origin yet.
  std::vector<std::optional<GoldenOrigin>>& origins_;
  std::set<std::string> tried_;
};

/// Returns the nearest folder around a file that has a .git, or else an empty path. This spares a
/// run of git for each folder of scenarios.
Path checkout_around(const Path& file) {
  std::error_code ignored;
  for (Path folder = canonical_path(file); folder.has_relative_path();) {
    folder = folder.parent_path();
    if (std::filesystem::exists(folder / ".git", ignored)) {
      return folder;
    }
  }
  return {};
}

}  // namespace

std::vector<std::optional<GoldenOrigin>> find_golden_origins(
    const std::vector<OriginQuery>& queries) {
  std::map<Path, std::vector<std::size_t>> by_checkout;
  for (std::size_t i = 0; i < queries.size(); ++i) {
    by_checkout[checkout_around(queries[i].scenario)].push_back(i);
  }
  by_checkout.erase(Path());
  std::vector<std::optional<GoldenOrigin>> origins(queries.size());
  for (const auto& [top, indices] : by_checkout) {
    try {
      OriginSearch(top, queries, indices, origins).run();
    } catch (const std::runtime_error&) {
      continue;  // Git is missing, does not trust the checkout, or has no commit yet.
    }
  }
  return origins;
}

std::optional<GoldenOrigin> find_golden_origin(const Path& scenario, const Path& golden) {
  const std::optional<ScenarioSource> now = read_source(scenario, read_file);
  const Fingerprints prints =
      read_log_as_trace(read_file(golden), input_name(golden))->header.inputs;
  return find_golden_origins(
             {{scenario, golden, prints, now ? now->files() : std::vector{scenario}}})
      .front();
}

}  // namespace projsim
