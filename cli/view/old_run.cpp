#include "cli/view/old_run.h"

#include "cli/review/golden_origin.h"

namespace projsim {
namespace {

std::optional<OldScenario> find_old_scenario(const Path& scenario, const Path& golden,
                                             const Fingerprints& fingerprints) {
  std::error_code ignored;
  if (is_standard_stream(scenario) || !std::filesystem::is_regular_file(scenario, ignored)) {
    return std::nullopt;  // A pipe cannot be read again, and has no history.
  }
  try {
    const std::optional<ScenarioSource> saved = read_source(scenario, read_file);
    if (saved && saved->fingerprints == fingerprints) {
      return OldScenario{load_scenario(scenario), "the saved scenario"};
    }
    const std::vector<Path> files = saved ? saved->files() : std::vector{scenario};
    if (const auto origin =
            find_golden_origins({{scenario, golden, fingerprints, files}}).front()) {
      return OldScenario{load_scenario(scenario, {.read = origin->read}),
                         "commit " + origin->commit.substr(0, 7)};
    }
  } catch (const FileError&) {
    return std::nullopt;  // The old paths can still be estimated.
  }
  return std::nullopt;
}

}  // namespace

OldRun read_golden_run(const Path& golden, const Path& scenario) {
  OldRun old{"golden", read_log(read_file(golden), input_name(golden))};
  old.find_scenario = [=, fingerprints = old.log.header.inputs] {
    return find_old_scenario(scenario, golden, fingerprints);
  };
  return old;
}

}  // namespace projsim
