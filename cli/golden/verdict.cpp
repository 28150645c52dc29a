#include "cli/golden/verdict.h"

#include "cli/diff/narration.h"
#include "cli/play.h"
#include "proto/io/text.h"
#include "proto/load/load.h"
#include "proto/log/text_log.h"

namespace projsim {
namespace {

using Kind = Verdict::Kind;

std::vector<std::string> lines_of(std::string_view text) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    lines.emplace_back(take_line(text));
  }
  return lines;
}

void hold_against(const Path& golden, Verdict& verdict) {
  if (!std::filesystem::exists(golden)) {
    verdict.kind = Kind::kNoGolden;
    verdict.story = {"it has no golden: " + to_string(golden)};
    return;
  }
  try {
    std::string text = read_file(golden);
    if (text != verdict.log) {
      const Log before = read_log(std::move(text), to_string(golden));
      const Log after = read_log(verdict.log, "this run");
      const Difference difference = compare_logs(before, after);
      if (difference.kind != Difference::Kind::kNone) {
        verdict.kind = Kind::kDiffers;
        verdict.story = narrate(difference, kGoldenAndNow);
      }
    }
  } catch (const FileError& error) {
    verdict.kind = Kind::kDamagedGolden;
    verdict.story = lines_of(error.what());
  }
}

}  // namespace

Verdict judge(const Case& subject) {
  Verdict verdict;
  try {
    LoadedScenario loaded = load_scenario(subject.scenario);
    verdict.warnings = loaded.warnings;
    if (loaded.is_library() && !std::filesystem::exists(subject.golden)) {
      verdict.kind = Kind::kLibrary;
      return verdict;
    }
    Output output;
    TextLogWriter writer(output);
    play(std::move(loaded.scenario), to_string(subject.scenario), {&writer});
    verdict.log = std::move(output.buffer());
  } catch (const FileError& error) {
    return {Kind::kBadScenario, lines_of(error.what())};
  }
  hold_against(subject.golden, verdict);
  return verdict;
}

}  // namespace projsim
