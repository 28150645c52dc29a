#include "cli/history/commit_runner.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "cli/console.h"
#include "cli/divergence/recorded_run.h"
#include "cli/play.h"
#include "cli/system/process.h"
#include "io/file/limits.h"
#include "io/file/text.h"
#include "io/scenario/load.h"

namespace projsim {

namespace fs = std::filesystem;

CommitRunner::CommitRunner(const Repository& repository, Recipe recipe, const std::string& last)
    : repository_(repository),
      recipe_(std::move(recipe)),
      files_(find_scenario_files(repository, recipe_, last)),
      worktree_(repository, last) {}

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
  if (commit == prepared_) {
    return;
  }
  prepared_.clear();
  for (const Path& copy : std::exchange(copies_, {})) {
    fs::remove(copy);
  }
  worktree_.check_out(commit);
  make_folders(moved("."));
  if (!recipe_.build.empty()) {
    Process build({.shell_line = recipe_.build, .folder = moved(".")});
    if (build.wait() != 0) {
      throw UnusableCommit("it does not build: " + build.tell_failure());
    }
  }
  // After the build, which may make some of them.
  for (const Path& file : files_.untracked) {
    borrow(file);
  }
  const auto name = std::find_if(files_.names.begin(), files_.names.end(),
                                 [&](const Path& path) { return fs::exists(moved(path)); });
  scenario_ = moved(name != files_.names.end() ? *name : recipe_.scenario);
  if (!fs::exists(scenario_) && fs::exists(recipe_.scenario)) {
    borrow(recipe_.scenario);
    if (!std::exchange(has_stood_in_, true)) {
      print_error(fmt::format("note: {} is newer than some commits, which run your copy of it",
                              printable(to_string(recipe_.scenario))));
    }
  }
  prepared_ = commit;
}

void CommitRunner::borrow(const Path& file) {
  if (const Path copy = moved(file); !fs::exists(fs::symlink_status(copy)) && fs::exists(file)) {
    make_folders(copy.parent_path());
    fs::copy_file(file, copies_.emplace_back(copy));
  }
}

void CommitRunner::record_here(const Path& recording, std::optional<TickRange> state_ticks) const {
  // An absolute import may lead back into the checkout.
  const auto read = [&](const Path& file) {
    return read_file(to_string(file).starts_with(to_string(worktree_.top())) ? file : moved(file));
  };
  LoadedScenario loaded = load_scenario(scenario_, {.read = read, .with_inlined = true});
  Output output(recording);
  RecordingWriter writer(output, loaded.fingerprints, loaded.inlined, state_ticks);
  play(std::move(loaded.scenario), to_string(scenario_), {&writer}, 0);
  output.commit();
}

void CommitRunner::record_by_program(const Path& recording,
                                     std::optional<TickRange> state_ticks) const {
  Invocation invocation{
      .arguments = {to_string(moved(recipe_.program)), "run", to_string(scenario_), "--format",
                    "pb", "-o", to_string(recording)},
      .folder = moved(".")};
  if (state_ticks) {
    invocation.arguments.push_back(
        fmt::format("--state-ticks={}:{}", state_ticks->first.count, state_ticks->last.count));
  }
  for (const std::string& limit : limit_options()) {
    invocation.arguments.push_back(limit);
  }
  fs::remove(recording);
  Process process(invocation);
  // An expectation that fails gives 1, and is no reason to skip a commit.
  if (const int code = process.wait(); (code != 0 && code != 1) || !fs::exists(recording)) {
    throw FileError({.file = to_string(recipe_.program), .message = process.tell_failure()});
  }
}

}  // namespace projsim
