#include "cli/review/branch_report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "cli/diff/log_report.h"
#include "cli/golden/annotations.h"
#include "cli/golden/markdown_report.h"
#include "cli/markup.h"

namespace projsim {
namespace {

constexpr std::array kExpectationFates{"removed", "loosened", "changed"};

/// A golden that behaves as before goes under that heading, whatever was edited.
bool is_listed_by_edit(const GoldenChange& change) {
  return change.kind != GoldenChange::Kind::kSame && !change.cause.changes.empty();
}

std::string name_with_origin(const GoldenChange& change) {
  return printable(change.golden) +
         (change.renamed_from.empty() ? ""
                                      : " (renamed from " + printable(change.renamed_from) + ')');
}

Lines describe_golden(const GoldenChange& change) {
  std::string extent = change.extent;
  if (change.kind == GoldenChange::Kind::kSame && !change.cause.changes.empty()) {
    extent = fmt::format("{}", fmt::join(change.cause.phrases(), "; "));
  }
  Lines lines{{name_with_origin(change) + (extent.empty() ? "" : ": ") + extent}};
  append(lines, indented(change.details));
  return lines;
}

Lines describe_kills_of(const GoldenChange& change) {
  Lines lines;
  for (const Line& kill : change.kills) {
    lines.push_back({name_with_origin(change) + ": " + kill.text, Tone::kBad});
  }
  return lines;
}

/// Returns a line such as "loosened: count 3 → 2", and one with the old expectation.
Lines describe_expectation(const ExpectationChange& change) {
  return {{fmt::format("{}{}{}", kExpectationFates.at(static_cast<std::size_t>(change.kind)),
                       change.edits.empty() ? "" : ": ", fmt::join(change.edits, "; ")),
           Tone::kBad},
          {"  was " + change.old_text}};
}

Lines describe_load_failure(const LoadFailure& failure) {
  constexpr std::size_t kMostNamed = 8;
  std::vector<std::string> names;
  names.reserve(failure.files.size());
  for (const std::string& file : failure.files) {
    names.push_back(printable(file));
  }
  Lines lines = lines_of(to_string(failure.errors));
  lines.push_back({"  in " + list_of(names, kMostNamed)});
  return lines;
}

std::string json_place(const Problem& place) {
  return fmt::format(R"("file":{},"line":{})", json_string(place.file),
                     place.line == 0 ? "null" : std::to_string(place.line));
}

std::string json_text_or_null(const std::string& text) {
  return text.empty() ? "null" : json_string(text);
}

std::string json_list(const auto& items, const auto& write) {
  std::vector<std::string> texts;
  std::transform(items.begin(), items.end(), std::back_inserter(texts), write);
  return fmt::format("[{}]", fmt::join(texts, ","));
}

std::string json_field_change(const FieldChange& change) {
  const auto value = [&](std::size_t side) {
    const std::string& text = change.values.at(side);
    return text == FieldChange::kAbsent ? "null" : json_text_or_null(text);
  };
  return fmt::format(R"({{"kind":{},"name":{},"field":{},"old":{},"new":{},{}}})",
                     json_text_or_null(change.kind), json_text_or_null(change.name),
                     json_text_or_null(change.field), value(0), value(1), json_place(change.place));
}

std::string json_golden(const GoldenChange& change) {
  constexpr std::array kStatuses{"damaged", "changed", "changed", "added",
                                 "removed", "changed", "same"};
  return fmt::format(
      R"({{"golden":{},"renamed_from":{},"status":"{}","cause":{},"changes":{},"difference":{}}})",
      json_string(change.golden), json_text_or_null(change.renamed_from),
      kStatuses.at(static_cast<std::size_t>(change.kind)), json_string(change.summary),
      json_list(change.cause.changes, json_field_change), change.json);
}

std::string json_expectation(const ExpectationChange& change) {
  return fmt::format(R"({{"status":"{}",{},"old":{},"edits":{}}})",
                     kExpectationFates.at(static_cast<std::size_t>(change.kind)),
                     json_place(change.place), json_string(change.old_text),
                     json_list(change.edits, json_string));
}

std::string json_unnoticed(const UnnoticedChange& edit) { return json_field_change(edit.change); }

std::string json_error(const Problem& error) {
  return fmt::format(R"({{{},"message":{}}})", json_place(error), json_string(error.message));
}

std::string json_load_failure(const LoadFailure& failure) {
  return fmt::format(R"({{"errors":{},"files":{}}})", json_list(failure.errors, json_error),
                     json_list(failure.files, json_string));
}

std::string annotate_removed(const GoldenChange& change) {
  return github_annotation(
      {.file = change.golden},
      change.kills.empty() ? Problem::Severity::kNote : Problem::Severity::kWarning,
      change.kills.empty() ? "the golden is removed" : plain_text(change.kills));
}

}  // namespace

BranchReport::BranchReport(BranchReview review) : review_(std::move(review)) {
  std::stable_sort(
      review_.goldens.begin(), review_.goldens.end(), [](const auto& a, const auto& b) {
        return std::tie(a.kind, a.summary, a.golden) < std::tie(b.kind, b.summary, b.golden);
      });
  std::map<std::string, std::size_t> indices;
  for (const GoldenChange& change : review_.goldens) {
    const std::string key = is_listed_by_edit(change)
                                ? fmt::format("{}", fmt::join(change.cause.phrases(), "\n"))
                                : change.summary;
    const auto [index, is_new] = indices.try_emplace(key, groups_.size());
    (is_new ? groups_.emplace_back() : groups_[index->second]).push_back(change);
  }
}

void BranchReport::add_failed_run(const Path& golden) {
  ++failed_runs_;
  const Path path = path_from_here(golden);
  std::erase_if(review_.unnoticed, [&](const UnnoticedChange& edit) {
    return std::find(edit.goldens.begin(), edit.goldens.end(), path) != edit.goldens.end();
  });
}

ExitCode BranchReport::exit_code() const {
  if (!review_.invalid.empty()) {
    return ExitCode::kError;
  }
  const auto worst = groups_.empty() ? GoldenChange::Kind::kSame : groups_.front().front().kind;
  return worst == GoldenChange::Kind::kDamaged ? ExitCode::kError
         : worst == GoldenChange::Kind::kSame  ? ExitCode::kOk
                                               : ExitCode::kDiffers;
}

std::string BranchReport::headline() const {
  using enum GoldenChange::Kind;
  const auto count = [&](GoldenChange::Kind kind) {
    return static_cast<std::size_t>(
        std::count_if(review_.goldens.begin(), review_.goldens.end(),
                      [&](const GoldenChange& change) { return change.kind == kind; }));
  };
  std::size_t invalid = 0;
  for (const LoadFailure& failure : review_.invalid) {
    invalid += failure.files.size();
  }
  const std::size_t changed = review_.goldens.size() - count(kSame) - count(kRemoved);
  std::vector<std::string> parts;
  for (const auto& [number, noun, rest] :
       {std::tuple(invalid, "file", " cannot be loaded"),
        std::tuple(failed_runs_, "run", " changed and not accepted"),
        std::tuple(changed, "golden", " changed"),
        std::tuple(count(kRemoved), "golden", " removed"),
        std::tuple(unnoticed_count(), "change", " that no golden noticed")}) {
    if (number > 0) {
      parts.push_back(counted(number, noun) + rest);
    }
  }
  std::string text =
      parts.empty() ? "No golden changed its behaviour" : fmt::format("{}", fmt::join(parts, "; "));
  if (!review_.expectations.empty()) {
    text += fmt::format("; {} removed, loosened or changed",
                        counted(review_.expectations.size(), "expectation"));
  }
  if (!review_.unreached.empty()) {
    text += fmt::format("; {} that no scenario reaches", counted(unreached_count(), "change"));
  }
  if (!review_.removed.empty()) {
    text += fmt::format("; {} removed", counted(review_.removed.size(), "definition"));
  }
  return text;
}

std::vector<BranchReport::Section> BranchReport::sections() const {
  Lines kills;
  for (const Group& group : groups_) {
    for (const GoldenChange& change : group) {
      append(kills, describe_kills_of(change));
    }
  }
  Lines expectations;
  for (const ExpectationChange& change : review_.expectations) {
    Lines lines = describe_expectation(change);
    const bool is_removed = change.kind == ExpectationChange::Kind::kRemoved;
    lines[0].text.insert(0, file_and_line(change.place) + (is_removed ? " at the base: " : ": "));
    append(expectations, lines);
  }
  Lines unreached;
  for (const FieldChange& change : review_.unreached) {
    unreached.push_back({change.words_and_place(), Tone::kBad});
  }
  Lines unnoticed;
  for (const UnnoticedChange& edit : review_.unnoticed) {
    unnoticed.push_back({edit.change.words_and_place(), Tone::kBad});
  }
  Lines removed;
  for (const FieldChange& change : review_.removed) {
    removed.push_back({change.words_and_place()});
  }
  Lines invalid;
  for (const LoadFailure& failure : review_.invalid) {
    append(invalid, describe_load_failure(failure));
  }
  std::vector<Section> sections{
      {"files that cannot be loaded", "Files that cannot be loaded", invalid},
      {"kills and time to kill", "Kills and time to kill", kills},
      {"expectations", "Expectations", expectations},
      {"changed, but no golden noticed", "Changed, but no golden noticed", unnoticed},
      {"changes that no scenario reaches", "Changes that no scenario reaches", unreached},
      {"removed definitions", "Removed definitions", removed}};
  std::erase_if(sections, [](const Section& section) { return section.body.empty(); });

  for (const Group& group : groups_) {
    sections.push_back(section_of(group));
  }
  return sections;
}

BranchReport::Section BranchReport::section_of(const Group& group) const {
  const std::vector<std::string> phrases = is_listed_by_edit(group.front())
                                               ? group.front().cause.phrases()
                                               : std::vector{group.front().summary};
  Section section{phrases.front(), markdown_code(phrases.front()), {}};
  if (phrases.size() > 1) {
    section.title = "several edits, any of which may be the cause";
    section.markdown_title = "Several edits, any of which may be the cause";
    for (const std::string& phrase : phrases) {
      section.body.push_back({"edit: " + phrase, Tone::kNotice});
    }
  }
  for (GoldenChange change : group) {
    std::erase_if(change.cause.changes, [&](const FieldChange& edit) {
      return std::any_of(review_.unnoticed.begin(), review_.unnoticed.end(),
                         [&](const UnnoticedChange& listed) {
                           return listed.change.words_and_place() == edit.words_and_place();
                         });
    });
    append(section.body, describe_golden(change));
  }
  return section;
}

Lines BranchReport::as_text() const {
  Lines text{{headline()}};
  for (const Section& section : sections()) {
    append(text, {{""}, {section.title, Tone::kNotice}});
    append(text, indented(section.body));
  }
  return text;
}

std::string BranchReport::as_markdown(std::size_t most) const {
  MarkdownReport report(headline(), most);
  for (const Section& section : sections()) {
    report.add_section(section.markdown_title, section.body);
  }
  return report.text();
}

std::string BranchReport::as_json() const {
  std::vector<std::string> goldens;
  for (const Group& group : groups_) {
    std::transform(group.begin(), group.end(), std::back_inserter(goldens), json_golden);
  }
  return fmt::format(
      R"({{"goldens":[{}],"expectations":{},"unreached":{},)"
      R"("unnoticed":{},"removed":{},"invalid":{}}})",
      fmt::join(goldens, ","), json_list(review_.expectations, json_expectation),
      json_list(review_.unreached, json_field_change), json_list(review_.unnoticed, json_unnoticed),
      json_list(review_.removed, json_field_change), json_list(review_.invalid, json_load_failure));
}

std::string BranchReport::as_annotations(Problem::Severity of_unguarded) const {
  std::string text;
  for (const UnnoticedChange& edit : review_.unnoticed) {
    text += github_annotation(edit.change.place, of_unguarded,
                              edit.change.words() + ", and no golden noticed");
  }
  for (const FieldChange& change : review_.unreached) {
    text += github_annotation(change.place, of_unguarded,
                              change.words() + ", and no scenario reaches it");
  }
  for (const ExpectationChange& change : review_.expectations) {
    // The line of a removed expectation now holds something else.
    const bool is_removed = change.kind == ExpectationChange::Kind::kRemoved;
    text += github_annotation(is_removed ? Problem{.file = change.place.file} : change.place,
                              Problem::Severity::kWarning,
                              "an expectation was " + plain_text(describe_expectation(change)));
  }
  for (const Group& group : groups_) {
    Lines effects;
    for (const GoldenChange& change : group) {
      text += change.kind == GoldenChange::Kind::kRemoved ? annotate_removed(change) : "";
      append(effects, change.kills.empty() ? Lines{describe_golden(change).front()}
                                           : describe_kills_of(change));
    }
    if (is_listed_by_edit(group.front())) {
      text += github_annotations(group.front().cause, Problem::Severity::kNote, effects);
    }
  }
  for (const FieldChange& change : review_.removed) {
    text += github_annotation(change.place, Problem::Severity::kNote, change.words());
  }
  return text;
}

}  // namespace projsim
