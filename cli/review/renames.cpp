#include "cli/review/renames.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/review/field_changes.h"
#include "cli/review/golden_origin.h"
#include "cli/review/pairing.h"
#include "cli/trace/trace_log.h"
#include "io/file/text.h"

namespace projsim {
namespace {

/// Returns the cases in the whole folder of scenarios, since a rename may cross the paths and the
/// filters that the user gave.
std::vector<Case> find_whole_suite(SuiteOptions suite) {
  suite.filters.clear();
  for (std::string& given : suite.paths) {
    if (const Path root = suite.roots_of(given).scenarios;
        root.filename() == kScenarioFolder || !suite.scenario_dir.empty()) {
      given = to_string(display_path(root));
    }
  }
  std::sort(suite.paths.begin(), suite.paths.end());
  suite.paths.erase(std::unique(suite.paths.begin(), suite.paths.end()), suite.paths.end());
  try {
    return find_suite(suite);
  } catch (const FileError&) {
    return {};  // The fault is in a part of the suite that the user did not ask about.
  }
}

/// A missing or an orphaned golden, which may be one side of a rename.
struct UnpairedGolden {
  Path path;
  std::optional<ScenarioSource> source;
  Features fingerprints{};
  Features values{};  ///< This is empty if the scenario is unknown.

  UnpairedGolden(Path golden, const Fingerprints& inputs) : path(std::move(golden)) {
    for (const auto& [name, hash] : inputs) {
      fingerprints.push_back(std::hash<std::string>()(fmt::format("{} {}", name, hash)));
    }
    std::sort(fingerprints.begin(), fingerprints.end());
  }

  void set_source(ScenarioSource scenario) {
    values = features_of(scenario.document().scenario());
    source = std::move(scenario);
  }
};

/// Returns the readable goldens that have no scenario, each with its old scenario if git has that.
std::vector<UnpairedGolden> orphans_among(const std::vector<Case>& cases) {
  std::vector<UnpairedGolden> orphans;
  std::vector<OriginQuery> queries;
  for (const Case& subject : cases) {
    if (subject.kind != Case::Kind::kOrphan) {
      continue;
    }
    try {
      const Fingerprints inputs =
          read_log_as_trace(read_file(subject.golden), subject.name())->header.inputs;
      orphans.emplace_back(subject.golden, inputs);
      Path scenario = display_path(subject.roots.scenarios / subject.relative_golden());
      for (const NamedFormat& named : kNamedFormats) {
        scenario.replace_extension(named.extension);
        queries.push_back({scenario, subject.golden, inputs, {scenario}});
      }
    } catch (const FileError&) {
      continue;  // No run can be compared with this golden.
    }
  }
  std::vector<std::optional<GoldenOrigin>> origins = find_golden_origins(queries);
  for (std::size_t i = 0; i < origins.size(); ++i) {
    if (std::optional<GoldenOrigin>& origin = origins[i]) {
      orphans[i / std::size(kNamedFormats)].set_source(std::move(origin->source));
    }
  }
  return orphans;
}

std::map<Path, OldGolden> pair_with_orphans(const std::vector<Case>& cases) {
  std::vector<UnpairedGolden> orphans = orphans_among(cases);
  std::vector<UnpairedGolden> missing;
  for (const Case& subject : cases) {
    if (std::error_code ignored; orphans.empty() || subject.kind != Case::Kind::kScenario ||
                                 std::filesystem::exists(subject.golden, ignored)) {
      continue;
    }
    if (auto now = read_source(subject.scenario, read_file); now && !now->is_library) {
      missing.emplace_back(subject.golden, now->fingerprints.value_or(Fingerprints()));
      missing.back().set_source(std::move(*now));
    }
  }
  const auto partners =
      pair_by_score(orphans.size(), missing.size(), [&](std::size_t i, std::size_t k) {
        const auto features =
            orphans[i].source ? &UnpairedGolden::values : &UnpairedGolden::fingerprints;
        return rename_score(similarity(orphans[i].*features, missing[k].*features), orphans[i].path,
                            missing[k].path);
      });
  std::map<Path, OldGolden> old_goldens;
  for (std::size_t i = 0; i < orphans.size(); ++i) {
    if (const std::optional<std::size_t> partner = partners[i]) {
      old_goldens[absolute_of(missing[*partner].path)] = {orphans[i].path,
                                                          std::move(orphans[i].source)};
    }
  }
  return old_goldens;
}

}  // namespace

void Renames::explain(Verdict& verdict, const JudgeOptions& options) {
  if (verdict.kind != Verdict::Kind::kNoGolden) {
    return;
  }
  if (!old_goldens_) {
    old_goldens_ = pair_with_orphans(find_whole_suite(suite_));
  }
  const auto found = old_goldens_->find(absolute_of(verdict.subject.golden));
  if (found == old_goldens_->end()) {
    return;
  }
  const OldGolden& old = found->second;
  Verdict compared{.log = verdict.log, .engine = verdict.engine, .seeds = verdict.seeds};
  compare_with_golden(old.path, options, compared);
  if (const auto now = read_source(verdict.subject.scenario, read_file);
      now && old.source && compared.exit_code() == ExitCode::kDiffers) {
    Cause cause = compared.cause;
    add_field_changes(cause, *old.source, *now);
    compared.set_cause(std::move(cause));
  }
  verdict.old_golden = old.path;
  verdict.explanation = {{"the scenario seems to have been renamed or moved: its old golden is " +
                          printable(to_string(old.path))}};
  if (compared.kind == Verdict::Kind::kSame) {
    verdict.explanation.push_back({"the behaviour is the same"});
  } else if (compared.exit_code() == ExitCode::kDiffers) {
    verdict.explanation.push_back({"the behaviour changed too", Tone::kBad});
  }
  append(verdict.explanation, compared.explanation);
}

}  // namespace projsim
