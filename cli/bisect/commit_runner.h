// Runs a scenario as any commit of a repository would, in a temporary worktree.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "cli/bisect/bisect.h"
#include "cli/bisect/worktree.h"
#include "cli/expectations.h"
#include "cli/external/game.h"
#include "cli/play.h"
#include "cli/scenario_input.h"
#include "io/file/limits.h"
#include "io/message/document.h"

namespace projsim {

/// Thrown if a commit does not build, or its scenario does not load or run.
class UnusableCommit : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct CommitResult {
  Hash digest = 0;
  std::string unmet{};  ///< The expectations that fail, in words. It is empty if all hold.
};

/// Returns whether a scenario in the user's checkout runs an external game.
inline bool is_external_scenario(const Path& scenario) {
  try {
    return Document(scenario, read_file(scenario)).scenario().has_external();
  } catch (const FileError&) {
    return false;
  }
}

class CommitRunner {
 public:
  /// `last` is the latest commit that will be run.
  CommitRunner(const Repository& repository, RunRecipe recipe, const std::string& last)
      : repository_(repository),
        recipe_(std::move(recipe)),
        is_external_(is_external_scenario(recipe_.scenario)),
        names_(follow_renames(last)),
        untracked_(find_untracked_inputs()),
        worktree_(repository, last) {}

  const Path& top() const { return worktree_.top(); }
  Path recording_of(const std::string& commit) const { return worktree_.scratch() / commit; }

  bool is_external() const { return is_external_; }

  /// Writes the commit's recording, which for an external game is its log. Throws `UnusableCommit`.
  CommitResult record(const std::string& commit, std::optional<TickRange> state_ticks = {}) {
    check_out_and_build(commit);
    const Path recording = recording_of(commit);
    try {
      std::string unmet = recipe_.program.empty() ? record_here(recording, state_ticks)
                                                  : record_by_program(recording, state_ticks);
      return {digest_of(recording), without_top(std::move(unmet))};
    } catch (const FileError& error) {
      std::vector<Problem> errors = error.problems();
      std::erase_if(errors,
                    [](const Problem& one) { return one.severity != Problem::Severity::kError; });
      throw UnusableCommit("it does not run: " + without_top(to_string(errors)));
    }
  }

 private:
  std::string without_top(std::string text) const {
    const std::string prefix = to_string(top()) + '/';
    for (std::size_t at = 0; (at = text.find(prefix, at)) != std::string::npos;) {
      text.erase(at, prefix.size());
    }
    return text;
  }

  Hash digest_of(const Path& recording) const {
    if (is_external_) {
      const std::string log = read_file(recording);
      return parse_hash(trim(std::string_view(log).substr(log.rfind(' ') + 1))).value_or(0);
    }
    RecordingReader run(open_source(recording), input_name(recording));
    while (run.next_tick()) {
    }
    if (!run.end()) {
      throw UnusableCommit("its recording is cut off");
    }
    return run.end()->digest;
  }

  static void print_file_note(const Path& file, std::string_view text) {
    print_error(fmt::format("note: {} {}", printable(to_string(file)), text));
  }

  /// Lists the files that a scenario reads, as far as it loads: the checkout's may be invalid.
  std::vector<Path> files_read_by(const Path& scenario) const {
    std::vector<Path> files;
    if (is_external_) {
      files.push_back(project_file_for(scenario));
    }
    try {
      load_scenario(
          scenario,
          {.read = listing_reader(files), .with_fingerprints = false, .allows_external = true});
    } catch (const FileError&) {
      std::erase_if(files, [&](const Path& file) {
        return file != scenario && !std::filesystem::exists(file);
      });
    }
    return files;
  }

  /// Lists the paths that the scenario has had up to the commit `last`, the latest first.
  std::vector<Path> follow_renames(const std::string& last) const {
    const std::optional<Path> place = repository_.relative(recipe_.scenario);
    if (!place) {
      return {};
    }
    std::vector<Path> names{repository_.top / *place};
    // Git prints a status, an old path and a new one. The search stops at a copy: another scenario.
    const std::vector<std::string> moves =
        git_list({"log", "--follow", "--name-status", "--diff-filter=RC", "--no-show-signature",
                  "--format=", "-z", last, "--", to_string(*place)},
                 repository_.top);
    for (std::size_t i = 0; i + 2 < moves.size() && trim(moves[i]).starts_with('R'); i += 3) {
      names.push_back(repository_.top / path_from_text(moves[i + 1]));
    }
    return names;
  }

  /// Lists the files that the scenario reads and git does not track, and warns of any other file
  /// that could hide a change. Throws `std::runtime_error` if no commit could change the run.
  std::vector<Path> find_untracked_inputs() const {
    std::vector<Path> untracked;
    // With the scenario's own path made relative, a file's path is absolute only if its import is.
    const Path scenario = std::filesystem::absolute(recipe_.scenario)
                              .lexically_proximate(std::filesystem::current_path());
    bool is_any_inside = !recipe_.build.empty() ||
                         (!recipe_.program.empty() && repository_.relative(recipe_.program));
    for (const Path& file : files_read_by(scenario)) {
      const std::optional<Path> place = repository_.relative(file);
      if (!place) {
        continue;
      }
      is_any_inside = true;
      const std::string status = git({"--no-optional-locks", "status", "--porcelain", "--ignored",
                                      "--untracked-files=all", "--", to_string(*place)},
                                     repository_.top);
      if (!recipe_.program.empty() &&
          (!repository_.relative(recipe_.scenario) || file.is_absolute())) {
        print_file_note(file,
                        "is reached by a path from outside, so every commit reads your copy of it");
      } else if (status.starts_with("??") || status.starts_with("!!") || status.starts_with('A')) {
        untracked.push_back(file);
      } else if (!status.empty()) {
        print_file_note(file, "has changes that are not committed, and they are left out");
      }
    }
    if (!is_any_inside) {
      throw std::runtime_error(fmt::format(
          "the scenario reads nothing in the repository at {}, so no commit can change it\n"
          "  to bisect a change to the simulator, give --build and --program",
          printable(to_string(repository_.top))));
    }
    return untracked;
  }

  /// Maps a path in the user's checkout to the worktree. Any other path stays as it is.
  Path in_worktree(const Path& path) const {
    const std::optional<Path> place = repository_.relative(path);
    return place ? (top() / *place).lexically_normal() : std::filesystem::absolute(path);
  }

  /// Also copies in the inputs that the commit lacks, and sets `scenario_` to its scenario's path.
  void check_out_and_build(const std::string& commit) {
    if (commit == built_) {
      return;
    }
    built_.clear();
    for (const Path& copy : std::exchange(copies_, {})) {
      std::filesystem::remove(copy);
    }
    worktree_.check_out(commit);
    make_folders(in_worktree("."));
    if (!recipe_.build.empty()) {
      Process build({.shell_line = recipe_.build, .folder = in_worktree(".")});
      if (build.wait() != 0) {
        throw UnusableCommit("it does not build: " + build.describe_failure());
      }
    }
    // Untracked files are copied after the build, which may generate some of them.
    for (const Path& file : untracked_) {
      copy_if_missing(file);
    }
    const auto name = std::find_if(names_.begin(), names_.end(), [&](const Path& path) {
      return std::filesystem::exists(in_worktree(path));
    });
    scenario_ = in_worktree(name != names_.end() ? *name : recipe_.scenario);
    if (!std::filesystem::exists(scenario_) && std::filesystem::exists(recipe_.scenario)) {
      for (const Path& file :
           is_external_ ? files_read_by(recipe_.scenario) : std::vector{recipe_.scenario}) {
        copy_if_missing(file);
      }
      if (!std::exchange(has_noted_copy_, true)) {
        print_file_note(recipe_.scenario, "is newer than some commits, which run your copy of it");
      }
    }
    built_ = commit;
  }

  void copy_if_missing(const Path& file) {
    if (const Path copy = in_worktree(file);
        !std::filesystem::exists(std::filesystem::symlink_status(copy)) &&
        std::filesystem::exists(file)) {
      make_folders(copy.parent_path());
      std::filesystem::copy_file(file, copies_.emplace_back(copy));
    }
  }

  /// This and `record_by_program` return the expectations that fail.
  std::string record_here(const Path& recording, std::optional<TickRange> state_ticks) const {
    // An absolute import may lead back into the checkout.
    const auto read = [&](const Path& file) {
      return read_file(to_string(file).starts_with(to_string(top())) ? file : in_worktree(file));
    };
    LoadedScenario loaded = load_scenario(
        scenario_, {.read = read, .with_inlined = true, .allows_external = is_external_});
    ExpectationCheck expectations(loaded);
    Output output(recording);
    if (is_external_ && !loaded.external) {
      throw UnusableCommit("its scenario runs no external game");
    }
    if (is_external_) {
      const Engine engine =
          engine_for(*loaded.external, project_file_for(scenario_, in_worktree(".")));
      expectations.use_engine(engine);
      output.buffer() =
          run_game(engine, *loaded.external, to_string(scenario_), [&](const TraceTick& tick) {
            expectations.on_trace_tick(tick);
          }).log;
    } else {
      RecordingWriter writer(output, loaded.fingerprints, loaded.inlined, state_ticks);
      play(std::move(loaded.scenario), to_string(scenario_), {&writer, &expectations}, 0);
    }
    output.commit();
    return describe_failures(expectations.failures());
  }

  std::string record_by_program(const Path& recording, std::optional<TickRange> state_ticks) const {
    Invocation invocation{
        .arguments = {to_string(in_worktree(recipe_.program)), "run", to_string(scenario_),
                      "--format", is_external_ ? "text" : "pb", "-o", to_string(recording)},
        .folder = in_worktree(".")};
    if (state_ticks) {
      invocation.arguments.push_back(
          fmt::format("--state-ticks={}:{}", state_ticks->first.count, state_ticks->last.count));
    }
    for (const std::string& limit : limit_options()) {
      invocation.arguments.push_back(limit);
    }
    std::filesystem::remove(recording);
    Process process(invocation);
    // Exit code 1 means that an expectation failed, which is no reason to skip a commit.
    if (const int code = process.wait();
        (code != 0 && code != 1) || !std::filesystem::exists(recording)) {
      throw FileError({.file = to_string(recipe_.program), .message = process.describe_failure()});
    }
    return process.wait() == 1 ? process.describe_failure() : "";
  }

  const Repository& repository_;
  RunRecipe recipe_;
  bool is_external_;
  std::vector<Path> names_;      ///< The paths that the scenario has had, the latest first.
  std::vector<Path> untracked_;  ///< The files that the scenario reads and git does not track.
  Worktree worktree_;
  std::string built_;         ///< The commit that is checked out and built.
  Path scenario_;             ///< That commit's scenario, in the worktree.
  std::vector<Path> copies_;  ///< The files that were copied from the checkout for that commit.
  bool has_noted_copy_ = false;
};

}  // namespace projsim
