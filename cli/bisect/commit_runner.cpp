#include "cli/bisect/commit_runner.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "cli/console.h"
#include "cli/play.h"
#include "cli/scenario_input.h"
#include "cli/system/git.h"
#include "cli/system/process.h"
#include "io/file/limits.h"
#include "io/file/text.h"
#include "io/scenario/load.h"

namespace projsim {
namespace {

namespace fs = std::filesystem;

/// Lists the files that a scenario reads, as far as it loads: the checkout's may be invalid.
std::vector<Path> files_read_by(const Path& scenario) {
  std::vector<Path> files;
  try {
    load_scenario(scenario, {.read = noting_in(files), .with_fingerprints = false});
  } catch (const FileError&) {
    std::erase_if(files, [&](const Path& file) { return file != scenario && !fs::exists(file); });
  }
  return files;
}

/// Lists the paths that a file has had up to the commit `last`, the latest first.
std::vector<Path> follow_renames(const Path& file, const Path& top, const std::string& last) {
  std::vector<Path> names{top / file};
  // Git prints a status, an old path and a new one. A copy is another scenario, and ends the list.
  const std::vector<std::string> moves =
      git_list({"log", "--follow", "--name-status", "--diff-filter=RC", "--no-show-signature",
                "--format=", "-z", last, "--", to_string(file)},
               top);
  for (std::size_t i = 0; i + 2 < moves.size() && trim(moves[i]).starts_with('R'); i += 3) {
    names.push_back(top / written_path(moves[i + 1]));
  }
  return names;
}

void print_file_note(const Path& file, std::string_view text) {
  print_error(fmt::format("note: {} {}", printable(to_string(file)), text));
}

ScenarioFiles find_scenario_files(const Repository& repository, const RunRecipe& recipe,
                                  const std::string& last) {
  const std::optional<Path> own_place = repository.relative(recipe.scenario);
  ScenarioFiles found;
  if (own_place) {
    found.names = follow_renames(*own_place, repository.top, last);
  }
  // With the scenario's own path made relative, a file's path is absolute only if its import is.
  const Path scenario = fs::absolute(recipe.scenario).lexically_proximate(fs::current_path());
  bool is_any_inside =
      !recipe.build.empty() || (!recipe.program.empty() && repository.relative(recipe.program));
  for (const Path& file : files_read_by(scenario)) {
    const std::optional<Path> place = repository.relative(file);
    if (!place) {
      continue;
    }
    is_any_inside = true;
    const std::string status = git({"--no-optional-locks", "status", "--porcelain", "--ignored",
                                    "--untracked-files=all", "--", to_string(*place)},
                                   repository.top);
    if (!recipe.program.empty() && (!own_place || file.is_absolute())) {
      print_file_note(file,
                      "is reached by a path from outside, so every commit reads your copy of it");
    } else if (status.starts_with("??") || status.starts_with("!!") || status.starts_with('A')) {
      found.untracked.push_back(file);
    } else if (!status.empty()) {
      print_file_note(file, "has changes that are not committed, and they are left out");
    }
  }
  if (!is_any_inside) {
    throw std::runtime_error(fmt::format(
        "the scenario reads nothing in the repository at {}, so no commit can change it\n"
        "  to bisect a change to the simulator, give --build and --program",
        printable(to_string(repository.top))));
  }
  return found;
}

}  // namespace

CommitRunner::CommitRunner(const Repository& repository, RunRecipe recipe, const std::string& last)
    : repository_(repository),
      recipe_(std::move(recipe)),
      files_(find_scenario_files(repository, recipe_, last)),
      worktree_(repository, last) {}

Hash CommitRunner::record(const std::string& commit, std::optional<TickRange> state_ticks) {
  check_out_and_build(commit);
  const Path recording = recording_of(commit);
  try {
    if (recipe_.program.empty()) {
      record_here(recording, state_ticks);
    } else {
      record_by_program(recording, state_ticks);
    }
    RecordingReader run(open_source(recording), input_name(recording));
    while (run.next_tick()) {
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
    const std::string prefix = to_string(top()) + '/';
    for (std::size_t at = 0; (at = text.find(prefix, at)) != std::string::npos;) {
      text.erase(at, prefix.size());
    }
    throw UnusableCommit("it does not run: " + text);
  }
}

Path CommitRunner::in_worktree(const Path& path) const {
  const std::optional<Path> place = repository_.relative(path);
  return place ? (top() / *place).lexically_normal() : fs::absolute(path);
}

void CommitRunner::check_out_and_build(const std::string& commit) {
  if (commit == built_) {
    return;
  }
  built_.clear();
  for (const Path& copy : std::exchange(copies_, {})) {
    fs::remove(copy);
  }
  worktree_.check_out(commit);
  make_folders(in_worktree("."));
  if (!recipe_.build.empty()) {
    Process build({.shell_line = recipe_.build, .folder = in_worktree(".")});
    if (build.wait() != 0) {
      throw UnusableCommit("it does not build: " + build.tell_failure());
    }
  }
  // Untracked files are copied after the build, which may generate some of them.
  for (const Path& file : files_.untracked) {
    copy_if_missing(file);
  }
  const auto name = std::find_if(files_.names.begin(), files_.names.end(),
                                 [&](const Path& path) { return fs::exists(in_worktree(path)); });
  scenario_ = in_worktree(name != files_.names.end() ? *name : recipe_.scenario);
  if (!fs::exists(scenario_) && fs::exists(recipe_.scenario)) {
    copy_if_missing(recipe_.scenario);
    if (!std::exchange(has_noted_copy_, true)) {
      print_file_note(recipe_.scenario, "is newer than some commits, which run your copy of it");
    }
  }
  built_ = commit;
}

void CommitRunner::copy_if_missing(const Path& file) {
  if (const Path copy = in_worktree(file);
      !fs::exists(fs::symlink_status(copy)) && fs::exists(file)) {
    make_folders(copy.parent_path());
    fs::copy_file(file, copies_.emplace_back(copy));
  }
}

void CommitRunner::record_here(const Path& recording, std::optional<TickRange> state_ticks) const {
  // An absolute import may lead back into the checkout.
  const auto read = [&](const Path& file) {
    return read_file(to_string(file).starts_with(to_string(top())) ? file : in_worktree(file));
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
      .arguments = {to_string(in_worktree(recipe_.program)), "run", to_string(scenario_),
                    "--format", "pb", "-o", to_string(recording)},
      .folder = in_worktree(".")};
  if (state_ticks) {
    invocation.arguments.push_back(
        fmt::format("--state-ticks={}:{}", state_ticks->first.count, state_ticks->last.count));
  }
  for (const std::string& limit : limit_options()) {
    invocation.arguments.push_back(limit);
  }
  fs::remove(recording);
  Process process(invocation);
  // Exit code 1 means that an expectation failed, which is no reason to skip a commit.
  if (const int code = process.wait(); (code != 0 && code != 1) || !fs::exists(recording)) {
    throw FileError({.file = to_string(recipe_.program), .message = process.tell_failure()});
  }
}

}  // namespace projsim
