#include "cli/review/failure_groups.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "cli/golden/annotations.h"
#include "cli/review/field_changes.h"
#include "cli/review/golden_origin.h"

namespace projsim {
namespace {

constexpr std::size_t kMostNamed = 8;

bool differs_by_an_edit(const Verdict& verdict) {
  return (verdict.kind == Verdict::Kind::kDrifted || verdict.kind == Verdict::Kind::kDiffers) &&
         verdict.cause.is_in_scenario();
}

/// An invalid scenario's errors, apart from its warnings and the notes on its imports.
struct SortedErrors {
  std::vector<Problem> shared;  ///< Those in its imports. If there is none, all are here.
  std::vector<Problem> own;
};

SortedErrors errors_of(const Verdict& verdict) {
  SortedErrors errors;
  for (const Problem& problem : verdict.problems) {
    if (problem.severity == Problem::Severity::kError) {
      (problem.file == verdict.subject.name() ? errors.own : errors.shared).push_back(problem);
    }
  }
  if (errors.shared.empty()) {
    errors.shared.swap(errors.own);  // A library's errors then match those of its importers.
  }
  return errors;
}

std::string key_of_cause(const Verdict& verdict) {
  return verdict.kind == Verdict::Kind::kBadScenario
             ? "invalid " + to_string(errors_of(verdict).shared)
             : (verdict.kind == Verdict::Kind::kStale ? "stale " : "differs ") +
                   verdict.cause.key();
}

Line list_scenarios(const std::vector<const Verdict*>& members) {
  std::vector<std::string> names;
  names.reserve(members.size());
  for (const Verdict* member : members) {
    names.push_back(printable(member->subject.name()));
  }
  return {"in " + list_of(names, kMostNamed)};
}

/// Gives a line to each scenario. Those with unmet expectations or changed kills come first.
Lines describe_members(const std::vector<const Verdict*>& members) {
  Lines serious;
  Lines others;
  for (const Verdict* member : members) {
    Lines details;
    for (const Problem& unmet : member->unmet) {
      details.push_back({unmet.place() + ": " + unmet.message, Tone::kBad});
    }
    append(details, member->kills);
    Lines& lines = details.empty() ? others : serious;
    lines.push_back({printable(member->subject.name()) + ": " + member->extent});
    append(lines, indented(details));
  }
  append(serious, others);
  return serious;
}

}  // namespace

bool may_share_cause(const Verdict& verdict) {
  return differs_by_an_edit(verdict) ||
         (verdict.kind == Verdict::Kind::kStale && verdict.unmet.empty()) ||
         (verdict.kind == Verdict::Kind::kBadScenario && !errors_of(verdict).shared.empty());
}

void find_changed_values(std::span<Verdict> verdicts) {
  std::vector<std::pair<Verdict*, ScenarioSource>> edited;
  std::vector<OriginQuery> queries;
  for (Verdict& verdict : verdicts) {
    const Case& subject = verdict.subject;
    if (auto now =
            differs_by_an_edit(verdict) ? read_source(subject.scenario, read_file) : std::nullopt) {
      queries.push_back(
          {subject.scenario, subject.golden, verdict.cause.fingerprints[0], now->files()});
      edited.emplace_back(&verdict, std::move(*now));
    }
  }
  const std::vector<std::optional<GoldenOrigin>> origins = find_golden_origins(queries);
  for (std::size_t i = 0; i < origins.size(); ++i) {
    if (const auto& [verdict, now] = edited[i]; origins[i]) {
      Cause cause = verdict->cause;
      add_field_changes(cause, origins[i]->source, now);
      verdict->set_cause(std::move(cause));
    }
  }
}

std::string FailureGroup::subject() const {
  const char* const noun = first().kind == Verdict::Kind::kBadScenario ? "file" : "scenario";
  return members.size() == 1 ? first().subject.name()
                             : counted(members.size(), noun) + ", with one cause";
}

Lines FailureGroup::report() const {
  if (members.size() == 1) {
    return first().report();
  }
  if (differs_by_an_edit(first())) {
    Lines lines = first().cause.lines();
    append(lines, describe_members(members));
    return lines;
  }
  if (first().kind == Verdict::Kind::kStale) {
    Lines lines = first().explanation;
    lines.push_back(list_scenarios(members));
    return lines;
  }
  Lines lines = lines_of(to_string(errors_of(first()).shared));
  lines.push_back(list_scenarios(members));
  for (const Verdict* member : members) {
    append(lines, lines_of(to_string(errors_of(*member).own)));
  }
  return lines;
}

std::string FailureGroup::annotations() const {
  const bool is_invalid = first().kind == Verdict::Kind::kBadScenario;
  const bool is_alone = members.size() == 1;
  const auto severity = first().kind >= Verdict::Kind::kDrifted ? Problem::Severity::kError
                                                                : Problem::Severity::kNote;
  // The cause goes first, since GitHub shows only the first few annotations.
  std::string text;
  if (!first().cause.changes.empty()) {
    text = github_annotations(first().cause, severity, describe_members(members));
  } else if (is_invalid && !is_alone) {
    for (const Problem& error : errors_of(first()).shared) {
      text += github_annotation(error);
    }
  } else if (!first().explanation.empty() && (!is_invalid || first().problems.empty())) {
    text = github_annotation({.file = first().subject.name()}, severity,
                             plain_text(is_alone ? first().explanation : report()));
  }
  for (const Verdict* member : members) {
    for (const Problem& problem :
         is_invalid && !is_alone ? errors_of(*member).own : member->problems) {
      text += github_annotation(problem);
    }
    for (const Problem& unmet : member->unmet) {
      text += github_annotation(unmet);
    }
  }
  return text;
}

std::vector<FailureGroup> group_by_cause(std::span<const Verdict> verdicts) {
  std::vector<FailureGroup> groups;
  std::map<std::string, std::size_t> indices;
  for (const Verdict& verdict : verdicts) {
    const std::size_t index =
        may_share_cause(verdict)
            ? indices.try_emplace(key_of_cause(verdict), groups.size()).first->second
            : groups.size();
    (index == groups.size() ? groups.emplace_back() : groups[index]).members.push_back(&verdict);
  }
  return groups;
}

}  // namespace projsim
