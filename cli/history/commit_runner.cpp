#include "cli/history/commit_runner.h"

#include <fmt/format.h>

#include <utility>

#include "cli/divergence/recorded_run.h"
#include "cli/play.h"
#include "cli/scenario_input.h"
#include "cli/system/git.h"
#include "cli/system/process.h"

namespace projsim {
namespace {

namespace fs = std::filesystem;

/// The scenario, which may be newer than the break; and what it reads that git does not track.
std::vector<Path> files_to_borrow(const Repository& repository, const Path& scenario) {
  std::vector<Path> files;
  try {
    load_scenario(scenario, {.read = noting_in(files), .with_fingerprints = false});
  } catch (const FileError&) {
    std::erase_if(files, [](const Path& file) { return !fs::exists(file); });  // Commits may load.
  }
  std::erase_if(files, [&](const Path& file) {
    const std::optional<Path> place = repository.place_of(file);
    return !place || (file != scenario &&
                      !git({"ls-files", "--", to_string(*place)}, repository.top).empty());
  });
  return files;
}

}  // namespace

CommitRunner::CommitRunner(const Repository& repository, Recipe recipe, const std::string& start)
    : repository_(repository),
      recipe_(std::move(recipe)),
      borrowed_(files_to_borrow(repository, recipe_.scenario)),
      worktree_(repository, start) {}

Hash CommitRunner::record(const std::string& commit, std::optional<TickRange> state_ticks) {
  prepare(commit);
  const Path recording = recording_of(commit);
  try {
    if (recipe_.program.empty()) {
      record_here(recording, state_ticks);
    } else {
      record_by_program(recording, state_ticks);
    }
    RecordedRun run(recording);
    while (run.next_tick()) {
      run.advance();
    }
    if (!run.end()) {
      throw UnusableCommit("its recording is cut off");
    }
    return run.end()->digest;
  } catch (const FileError& error) {
    std::vector<Problem> errors = error.problems();
    std::erase_if(errors,
                  [](const Problem& one) { return one.severity != Problem::Severity::kError; });
    std::string text = to_string(errors);
    const std::string prefix = to_string(worktree_.top()) + '/';
    for (std::size_t at = 0; (at = text.find(prefix, at)) != std::string::npos;) {
      text.erase(at, prefix.size());
    }
    throw UnusableCommit("it does not run: " + text);
  }
}

Path CommitRunner::moved(const Path& path) const {
  const std::optional<Path> place = repository_.place_of(path);
  return place ? (worktree_.top() / *place).lexically_normal() : fs::absolute(path);
}

void CommitRunner::prepare(const std::string& commit) {
  if (std::exchange(prepared_, {}) != commit) {
    worktree_.check_out(commit);
    if (!recipe_.build.empty()) {
      make_folders(moved("."));
      Process build({.shell_line = recipe_.build, .folder = moved(".")});
      if (build.wait() != 0) {
        throw UnusableCommit("it does not build: " + build.tell_failure());
      }
    }
    // After the build, which may make some of them.
    for (const Path& file : borrowed_) {
      if (!fs::exists(fs::symlink_status(moved(file)))) {
        make_folders(moved(file).parent_path());
        fs::copy_file(file, moved(file));
      }
    }
  }
  prepared_ = commit;
}

void CommitRunner::record_here(const Path& recording, std::optional<TickRange> state_ticks) const {
  const Path scenario = moved(recipe_.scenario);
  LoadedScenario loaded = load_scenario(scenario, {.with_inlined = true});
  Output output(recording);
  RecordingWriter writer(output, loaded.fingerprints, loaded.inlined, state_ticks);
  play(std::move(loaded.scenario), to_string(scenario), {&writer}, 0);
  output.commit();
}

void CommitRunner::record_by_program(const Path& recording,
                                     std::optional<TickRange> state_ticks) const {
  make_folders(moved("."));
  Invocation invocation{
      .arguments = {to_string(moved(recipe_.program)), "run", to_string(moved(recipe_.scenario)),
                    "--format", "pb", "-o", to_string(recording)},
      .folder = moved(".")};
  if (state_ticks) {
    invocation.arguments.push_back(
        fmt::format("--state-ticks={}:{}", state_ticks->first.count, state_ticks->last.count));
  }
  fs::remove(recording);
  Process process(invocation);
  // An expectation that fails gives 1, and is no reason to skip a commit.
  if (const int code = process.wait(); (code != 0 && code != 1) || !fs::exists(recording)) {
    throw FileError({.file = to_string(recipe_.program), .message = process.tell_failure()});
  }
}

}  // namespace projsim
