#include "cli/review/branch_review.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/diff/log_report.h"
#include "cli/golden/verdict.h"
#include "cli/review/case_pairs.h"
#include "cli/review/field_changes.h"
#include "cli/review/unreached.h"
#include "cli/trace/trace_log.h"
#include "io/log/log.h"

namespace projsim {
namespace {

GoldenChange summarize_golden(const std::string& golden, const Difference& diff) {
  using enum GoldenChange::Kind;
  GoldenChange change{golden,
                      diff.is_drift() ? kDrift : kOutcome,
                      describe_cause(diff),
                      describe_outcome(diff),
                      describe_extent(diff),
                      describe_kills(diff),
                      to_json(diff),
                      cause_of(diff)};
  for (const Line& kill : change.kills) {
    change.kind = kKills;
    std::erase_if(change.details, [&](const Line& line) { return line.text == kill.text; });
  }
  if (diff.passes()) {
    change.kind = kSame;
    change.is_tolerated = diff.tolerated;
    change.extent = diff.tolerated ? change.extent : change.summary;
    change.summary = diff.tolerated ? "drift within the tolerance" : "the same behaviour";
  } else if (change.summary.empty()) {
    change.summary = "the logs do not say why";
  }
  return change;
}

Tally totals_in(const LogFile& log) {
  if (!is_external_log(log.bytes)) {
    return totals_of(read_log(log.bytes, log.name));
  }
  FieldRules none;
  return compare_log_files(log, log, none).trace->tallies[0];
}

/// Lists the kills of a removed golden, since it may have been renamed beyond recognition.
Lines kills_in_removed(const LogFile& log) {
  Lines kills;
  try {
    for (const auto& [target, totals] : totals_in(log).targets) {
      if (totals.killed) {
        kills.push_back({fmt::format("{} was killed at tick {}, and the golden is removed", target,
                                     totals.killed->tick.count)});
      }
    }
  } catch (const FileError&) {
    return {};  // Removing a damaged golden is no error.
  }
  return kills;
}

/// Returns nothing if the golden did not change.
std::optional<GoldenChange> compare_golden(const CasePair& pair, const Branch& branch,
                                           FieldRules& rules) {
  using enum GoldenChange::Kind;
  const std::string golden = to_string(pair.golden);
  const std::string old_name = to_string(pair.old_golden) + " at the base";
  if (!std::filesystem::exists(pair.golden)) {
    if (!branch.has_changed(pair.old_golden) || !branch.had(pair.old_golden)) {
      return std::nullopt;
    }
    return GoldenChange{.golden = to_string(pair.old_golden),
                        .kind = kRemoved,
                        .summary = "removed goldens",
                        .kills = kills_in_removed({branch.read_old(pair.old_golden), old_name})};
  }
  if (!pair.is_renamed() && !branch.has_changed(pair.golden)) {
    return std::nullopt;
  }
  try {
    const LogFile after{read_file(pair.golden), golden};
    if (!branch.had(pair.old_golden)) {
      compare_log_files(after, after, rules);  // This throws if the golden is damaged.
      return GoldenChange{golden, kAdded, "new goldens"};
    }
    GoldenChange change = summarize_golden(
        golden, compare_log_files({branch.read_old(pair.old_golden), old_name}, after, rules));
    change.renamed_from = pair.is_renamed() ? to_string(pair.old_golden) : "";
    return change;
  } catch (const FileError& error) {
    return GoldenChange{golden, kDamaged, "damaged goldens", lines_of(error.what())};
  }
}

std::vector<Problem> load_errors(const Path& scenario) {
  try {
    load_scenario(scenario, {.allows_external = true});
    return {};
  } catch (const FileError& error) {
    std::vector<Problem> errors = error.problems();
    std::erase_if(errors, [](const Problem& problem) {
      return problem.severity != Problem::Severity::kError;
    });
    return errors;
  }
}

std::uint32_t most_seeds(const ScenarioSource& source) {
  std::uint32_t most = 0;
  for (const auto& expectation : source.document().scenario().expect()) {
    most = std::max(most, expectation.seeds());
  }
  return most;
}

bool behaves_as_before(const std::optional<GoldenChange>& golden) {
  return !golden || (golden->kind == GoldenChange::Kind::kSame && !golden->is_tolerated);
}

class Reviewer {
 public:
  Reviewer(const Branch& branch, FieldRules& rules)
      : branch_(branch), rules_(rules), unreached_(branch), unnoticed_(branch) {}

  /// A case that is not under review may still reach a definition, or notice an edit.
  void add_other(const CasePair& pair) {
    if (const auto source = source_of(pair.scenario, read_file)) {
      unreached_.add_uses(*source);
      if (const auto golden =
              has_changed(*source) ? compare_golden(pair, branch_, rules_) : std::nullopt;
          !behaves_as_before(golden)) {
        add_noticed(*golden, source_of(pair.old_scenario, branch_.old_reader()), *source);
      }
    }
  }

  void add(const CasePair& pair) {
    std::optional<GoldenChange> golden = compare_golden(pair, branch_, rules_);
    const std::optional<ScenarioSource> after = source_of(pair.scenario, read_file);
    const std::optional<ScenarioSource> before =
        golden || !after || pair.old_scenario != pair.scenario || has_changed(*after)
            ? source_of(pair.old_scenario, branch_.old_reader())
            : std::nullopt;
    if (!pair.scenario.empty() && (!after || !after->fingerprints)) {
      add_invalid(pair.scenario);
    }
    if (after && !behaves_as_before(golden)) {
      add_noticed(*golden, before, *after);
      golden->extent += golden->extent.empty() ? "" : note_on_seeds(most_seeds(*after));
    } else if (after && before && !after->is_library) {
      unnoticed_.add_same(*before, *after, pair.golden);
    }
    if (after) {
      unreached_.add_new(*after);
      unreached_.add_uses(*after);
    }
    if (before) {
      unreached_.add_old(*before);
      if (after || pair.scenario.empty()) {
        add_expectations(*before, after);
      }
    }
    if (golden && before && after) {
      add_field_changes(golden->cause, *before, *after);
    }
    if (golden) {
      review_.goldens.push_back(std::move(*golden));
    }
  }

  BranchReview finish() {
    review_.unreached = unreached_.list();
    review_.removed = unreached_.list_removed();
    review_.unnoticed = unnoticed_.list();
    return std::move(review_);
  }

 private:
  static std::optional<ScenarioSource> source_of(const Path& scenario, const ReadFile& read) {
    return scenario.empty() ? std::nullopt : read_source(scenario, read);
  }

  bool has_changed(const ScenarioSource& source) const {
    const std::vector<Path> files = source.files();
    return std::any_of(files.begin(), files.end(),
                       [&](const Path& file) { return branch_.has_changed(file); });
  }

  void add_invalid(const Path& scenario) {
    const std::vector<Problem> errors = load_errors(scenario);
    const auto [index, is_new] =
        invalid_indices_.try_emplace(to_string(errors), review_.invalid.size());
    if (is_new) {
      review_.invalid.push_back({errors});
    }
    review_.invalid[index->second].files.push_back(to_string(scenario));
  }

  void add_noticed(const GoldenChange& golden, const std::optional<ScenarioSource>& before,
                   const ScenarioSource& after) {
    if (golden.kind == GoldenChange::Kind::kAdded) {
      unnoticed_.add_new(after);
    } else if (before) {
      unnoticed_.add_changed(*before, after);
    }
  }

  void add_expectations(const ScenarioSource& before, const std::optional<ScenarioSource>& after) {
    for (ExpectationChange& change :
         compare_expectations(before.document(), after ? &after->document() : nullptr)) {
      if (!after) {
        change.edits = {"its scenario was deleted"};
      }
      review_.expectations.push_back(std::move(change));
    }
  }

  const Branch& branch_;
  FieldRules& rules_;
  UnreachedChanges unreached_;
  UnnoticedChanges unnoticed_;
  std::map<std::string, std::size_t> invalid_indices_;  ///< By the text of the errors.
  BranchReview review_;
};

}  // namespace

BranchReview review_branch(const Branch& branch, const std::vector<Roots>& suites,
                           const std::vector<Path>& goldens, FieldRules& rules) {
  std::vector<Path> wanted;
  std::transform(goldens.begin(), goldens.end(), std::back_inserter(wanted), path_from_here);
  Reviewer reviewer(branch, rules);
  for (const CasePair& pair : pair_cases(branch, suites)) {
    if (std::any_of(wanted.begin(), wanted.end(), [&](const Path& path) {
          return is_in(pair.golden, path) || is_in(pair.old_golden, path);
        })) {
      reviewer.add(pair);
    } else {
      reviewer.add_other(pair);
    }
  }
  return reviewer.finish();
}

}  // namespace projsim
