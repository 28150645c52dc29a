#include "cli/history/bisect_commits.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "cli/console.h"
#include "cli/divergence/recordings.h"
#include "cli/divergence/report.h"
#include "cli/history/commit_search.h"
#include "cli/system/git.h"
#include "cli/terminal.h"
#include "io/file/text.h"
#include "io/log/decimal.h"

namespace projsim {
namespace {

constexpr Sides kSides{"good", "bad"};

/// That of the scenario, for a change of data; else that of the working folder.
Repository repository_for(const Recipe& recipe) {
  const Path folder = identity_of(recipe.scenario).parent_path();
  const bool is_scenarios = recipe.program.empty() && Repository::holds(folder);
  if (!is_scenarios && !Repository::holds({})) {
    throw std::runtime_error("--good takes a commit, but this folder is in no git repository");
  }
  return Repository(is_scenarios ? folder : Path());
}

Lines tell_commits(const Culprit& culprit, const CommitSearch& search, const Worktree& worktree) {
  if (culprit.commits.size() == 1) {
    Lines lines =
        lines_of(git({"show", "--no-patch", "--no-show-signature", "--date=iso",
                      "--format=first bad commit: %H%n  %s%n  %an, %ad", culprit.commits.front()},
                     worktree.top()));
    for (Line& line : lines) {
      line.text = printable(line.text);
    }
    lines.front().tone = Tone::kBad;
    return lines;
  }
  Lines lines{{"the first bad commit is one of these, all but the first of which were skipped:",
               Tone::kBad}};
  for (const std::string& commit : culprit.commits) {
    lines.push_back({"  " + search.title_of(commit)});
  }
  return lines;
}

/// In play, and then in bits.
Lines tell_change(CommitRunner& runner, const std::array<std::string, 2>& commits) {
  const std::array paths{runner.recording_of(commits[0]), runner.recording_of(commits[1])};
  const Log before = read_log(read_file(paths[0]), commits[0]);
  const Log after = read_log(read_file(paths[1]), commits[1]);
  Lines lines{{"in play:"}};
  append(lines, indented(narrate(compare_logs(before, after), kSides)));

  RecordingComparison found = compare_recordings(paths, kSides);
  if (lacks_state(found.runs)) {
    const Tick tick = found.runs.divergence->tick;
    for (std::size_t side = 0; side < commits.size(); ++side) {
      if (!found.reproduced[side]) {
        print_error(fmt::format("running {:.7} again, for its state", commits[side]));
        runner.record(commits[side], TickRange{tick, tick});
      }
    }
    found = compare_recordings(paths, kSides);
  }
  // The narration has named the cause, so only its fields are new.
  std::copy_if(found.inputs.begin(), found.inputs.end(), std::back_inserter(lines),
               [](const Line& line) { return line.text.starts_with(' '); });
  if (found.runs.differs()) {
    lines.push_back({"in bits, at the end of each tick:"});
    append(lines, indented(tell_divergence(found.runs, kSides)));
  }
  return lines;
}

}  // namespace

ExitCode bisect_commits(const Recipe& recipe, const std::string& good, const std::string& bad,
                        const Painter& painter) {
  const Repository repository = repository_for(recipe);
  const std::string first = repository.resolve(good);
  const std::string last = repository.resolve(bad);
  CommitRunner runner(repository, recipe, last);
  CommitSearch search(runner, first, last);
  painter.print(
      compare_recorded_inputs({runner.recording_of(first), runner.recording_of(last)}, kSides));
  if (search.digest_of(first) == search.digest_of(last)) {
    painter.print({{"no divergence: both commits give digest " + to_hex(search.digest_of(first)),
                    Tone::kGood}});
    if (recipe.program.empty()) {
      painter.print({{"  to bisect a change to the simulator itself, give --build and --program"}});
    }
    return ExitCode::kOk;
  }

  const Culprit culprit = search.find();
  const std::string& first_bad = culprit.commits.front();
  const Lines change = tell_change(runner, {culprit.last_good, first_bad});
  if (search.digest_of(first_bad) != search.digest_of(last)) {
    painter.print(
        {{fmt::format("a later commit changes the run again; to find it, give --good {:.12}",
                      first_bad),
          Tone::kNotice}});
  }
  painter.print(tell_commits(culprit, search, runner.worktree()));
  painter.print({{"last good commit: " + search.title_of(culprit.last_good)}});
  painter.print(change);
  return ExitCode::kDiffers;
}

}  // namespace projsim
