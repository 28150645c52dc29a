// Has `git bisect` find the first commit whose digest is not that of the good one, or at which an
// expectation fails.
#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>

#include "cli/bisect/commit_runner.h"
#include "cli/diff/log_report.h"
#include "cli/system/git.h"
#include "cli/system/process.h"
#include "io/file/text.h"
#include "io/log/values.h"

namespace projsim {
namespace {

constexpr Sides kGoodAndBad{"good", "bad"};

/// The result of each commit that has been tried. It is unset for a commit that was skipped.
using CommitResults = std::map<std::string, std::optional<CommitResult>>;
using IsGood = std::function<bool(const CommitResult&)>;

struct Culprit {
  /// The first bad commit, and then any skipped ones before it, which may be to blame instead.
  std::vector<std::string> commits;
  std::string last_good;
};

/// Returns a commit's short name and subject.
std::string commit_title(const std::string& commit, const Path& top) {
  return printable(
      git_line({"show", "--no-patch", "--no-show-signature", "--format=%h %s", commit}, top));
}

std::vector<std::string> list_commits(std::vector<std::string> arguments, const Path& top) {
  arguments.insert(arguments.begin(), {"rev-list", "--topo-order"});
  arguments.emplace_back("--");
  return git_lines(arguments, top);
}

/// Returns the first line of a failure, joined to the first later line that mentions an error.
std::string shorten_failure(std::string_view failure) {
  const std::string_view first = take_line(failure);
  while (!failure.empty()) {
    if (const std::string_view line = take_line(failure); line.find("error") != std::string::npos) {
      return fmt::format("{} {}", first, trim(line));
    }
  }
  return std::string(first);
}

/// Runs `git bisect`. Prints a line for each commit that it tries, and adds it to `results`.
Culprit find_culprit(CommitRunner& runner, const std::string& good, const std::string& bad,
                     const IsGood& is_good, CommitResults& results) {
  const Path& top = runner.top();
  std::vector<std::string> good_ones{good};
  // Git does not check the commits out itself, since a build may have changed tracked files.
  std::vector<std::string> step{"bisect", "start", "--no-checkout", bad, good, "--"};
  while (true) {
    constexpr int kOnlySkippedLeft = 2;
    Process process(git_invocation(step, top));
    if (const int code = process.wait(); code != 0 && code != kOnlySkippedLeft) {
      throw std::runtime_error("git bisect cannot go on: " + process.describe_failure());
    }
    const std::string commit = git_line({"rev-parse", "BISECT_HEAD"}, top);
    if (!results.emplace(commit, std::nullopt).second) {
      break;
    }
    std::string verdict = "skip";
    std::string reason;
    try {
      results[commit] = runner.record(commit);
      verdict = is_good(*results[commit]) ? "good" : "bad";
    } catch (const UnusableCommit& failure) {
      reason = fmt::format(" ({})", shorten_failure(failure.what()));
    }
    if (verdict == "good") {
      good_ones.push_back(commit);
    }
    print_error(fmt::format("{:<4} {}{}", verdict, commit_title(commit, top), reason));
    step = {"bisect", verdict, commit};
  }

  std::vector<std::string> range{"refs/bisect/bad", "--not"};
  range.insert(range.end(), good_ones.begin(), good_ones.end());
  Culprit culprit{list_commits(range, top), good_ones.back()};
  // The nearest good commit is the one to compare with, as it has the fewest unrelated changes.
  range.insert(range.begin(), "--boundary");
  for (const std::string& line : list_commits(range, top)) {
    if (line.starts_with('-') && std::count(good_ones.begin(), good_ones.end(), line.substr(1))) {
      culprit.last_good = line.substr(1);
      break;
    }
  }
  return culprit;
}

Lines describe_culprit(const Culprit& culprit, const Path& top) {
  Lines lines;
  if (culprit.commits.size() == 1) {
    for (const std::string& line :
         git_lines({"show", "--no-patch", "--no-show-signature", "--date=iso",
                    "--format=first bad commit: %H%n  %s%n  %an, %ad", culprit.commits.front()},
                   top)) {
      lines.push_back({printable(line)});
    }
  } else {
    lines = {{"the first bad commit is one of these, all but the first of which were skipped:"}};
    for (const std::string& commit : culprit.commits) {
      lines.push_back({"  " + commit_title(commit, top)});
    }
  }
  lines.front().tone = Tone::kBad;
  lines.push_back({"last good commit: " + commit_title(culprit.last_good, top)});
  return lines;
}

/// Describes the change between two commits: first the events, and then the state. It runs a
/// commit again if its recording lacks the state of the tick that differs.
Lines describe_commit_change(CommitRunner& runner, const std::array<std::string, 2>& commits) {
  const std::array paths{runner.recording_of(commits[0]), runner.recording_of(commits[1])};
  FieldRules exact;
  Lines lines{{"in play:"}};
  append(lines, indented(narrate(compare_log_files({read_file(paths[0]), commits[0]},
                                                   {read_file(paths[1]), commits[1]}, exact),
                                 kGoodAndBad)));
  if (runner.is_external()) {
    return lines;
  }

  RecordingComparison found = compare_recordings(paths, kGoodAndBad);
  if (lacks_state(found.runs)) {
    const Tick tick = found.runs.divergence->tick;
    for (std::size_t side = 0; side < commits.size(); ++side) {
      if (!found.reproduced[side]) {
        print_error(fmt::format("running {:.7} again, for its state", commits[side]));
        runner.record(commits[side], TickRange{tick, tick});
      }
    }
    found = compare_recordings(paths, kGoodAndBad);
  }
  // The report has named the inputs that changed, so only their fields, which are indented, follow.
  std::copy_if(found.inputs.begin(), found.inputs.end(), std::back_inserter(lines),
               [](const Line& line) { return line.text.starts_with(' '); });
  if (found.runs.differs()) {
    lines.push_back({"in bits, at the end of each tick:"});
    append(lines, indented(describe_divergence(found.runs, kGoodAndBad)));
  }
  return lines;
}

}  // namespace

ExitCode bisect_commits(const RunRecipe& recipe, const std::string& good, const std::string& bad,
                        const ReportPrinter& printer) {
  if (!recipe.build.empty() && recipe.program.empty() && !is_external_scenario(recipe.scenario)) {
    throw std::runtime_error(
        "--build needs --program, the projsim to run after each build\n"
        "  if the build makes only data, give --program the path of this projsim");
  }
  // The scenario's repository is bisected, or the working folder's if it has none or --program is
  // given.
  const Path folder = canonical_path(recipe.scenario).parent_path();
  const bool is_data = recipe.program.empty() && Repository::contains(folder);
  if (!is_data && !Repository::contains({})) {
    throw std::runtime_error("--good takes a commit, but this folder is not in a git repository");
  }
  const Repository repository(is_data ? folder : Path());
  const std::string first = repository.resolve(good);
  const std::string last = repository.resolve(bad);
  CommitRunner runner(repository, recipe, last);
  if (list_commits({last, "^" + first}, runner.top()).empty()) {
    throw std::runtime_error(first == last ? "--good and --bad are the same commit"
                                           : "--bad comes before --good, so swap them");
  }
  CommitResults results;
  for (const auto& [option, commit] : {std::pair("--good", first), std::pair("--bad", last)}) {
    print_error(fmt::format("running {} {}", option, commit_title(commit, runner.top())));
    try {
      results[commit] = runner.record(commit);
    } catch (const UnusableCommit& failure) {
      throw std::runtime_error(
          fmt::format("{} must be a commit that runs, but {}{}", option, failure.what(),
                      runner.is_external() && recipe.build.empty()
                          ? "\n  each commit runs in a fresh checkout; --build can install and "
                            "build what git does not track"
                          : ""));
    }
  }
  if (!runner.is_external()) {
    printer.print(describe_inputs(RecordedRun(runner.recording_of(first)),
                                  RecordedRun(runner.recording_of(last)), kGoodAndBad));
  }
  const IsGood is_good = [&](const CommitResult& result) {
    return recipe.by_expectations ? result.unmet.empty() : result.digest == results[first]->digest;
  };
  if (!is_good(*results[first])) {
    throw std::runtime_error("an expectation already fails at --good: " +
                             std::string(trim(results[first]->unmet)));
  }
  if (is_good(*results[last])) {
    printer.print({{recipe.by_expectations ? "no expectation fails at either commit"
                                           : "no divergence: both commits give digest " +
                                                 to_hex(results[first]->digest),
                    Tone::kGood}});
    if (recipe.program.empty() && !runner.is_external()) {
      printer.print({{"  to bisect a change to the simulator itself, give --build and --program"}});
    }
    return ExitCode::kOk;
  }

  const Culprit culprit = find_culprit(runner, first, last, is_good, results);
  const std::string& first_bad = culprit.commits.front();
  Lines change = lines_of(recipe.by_expectations ? results[first_bad]->unmet : "");
  append(change, describe_commit_change(runner, {culprit.last_good, first_bad}));
  if (!recipe.by_expectations && results[first_bad]->digest != results[last]->digest) {
    const bool breaks_later = results[first_bad]->unmet.empty() && !results[last]->unmet.empty();
    printer.print(
        {{fmt::format("a later commit changes the run again; to find it, give --good {:.12}{}",
                      first_bad,
                      breaks_later ? ", or --expect for the one that fails an expectation" : ""),
          Tone::kNotice}});
  }
  printer.print(describe_culprit(culprit, runner.top()));
  printer.print(change);
  return ExitCode::kDiffers;
}

}  // namespace projsim
