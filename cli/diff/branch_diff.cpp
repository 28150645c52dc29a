// Sums up what a git branch did to the goldens, for `diff --base`.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "cli/diff/log_report.h"
#include "cli/markup.h"
#include "cli/system/git.h"
#include "io/file/text.h"

namespace projsim {
namespace {

struct GoldenChange {
  /// In the order in which a reviewer wants to see them.
  enum class Kind : std::uint8_t { kDamaged, kKills, kOutcome, kAdded, kRemoved, kDrift, kSame };

  std::string golden;
  Kind kind = Kind::kSame;
  std::string cause;
  Lines details{};
  std::string extent{};
  Lines kills{};
  std::string json = "null";
};

GoldenChange summarize_golden(const std::string& golden, const Difference& diff) {
  using enum GoldenChange::Kind;
  GoldenChange change{golden,
                      diff.is_drift() ? kDrift : kOutcome,
                      describe_cause(diff),
                      describe_outcome(diff),
                      describe_extent(diff),
                      describe_kills(diff),
                      to_json(diff)};
  for (const Line& kill : change.kills) {
    change.kind = kKills;
    std::erase_if(change.details, [&](const Line& line) { return line.text == kill.text; });
  }
  if (diff.passes()) {
    change.kind = kSame;
    change.extent = diff.tolerated ? change.extent : change.cause;
    change.cause = diff.tolerated ? "drift within the tolerance" : "the same behaviour";
  } else if (change.cause.empty()) {
    change.cause = "the logs do not say why";
  }
  return change;
}

/// `old_object` is git's name for the golden at the base, or is empty if the golden is new.
GoldenChange compare_golden(const Path& file, const std::string& old_object, FieldRules& rules) {
  const std::string golden = to_string(file);
  if (!std::filesystem::exists(file)) {
    return {golden, GoldenChange::Kind::kRemoved, "removed goldens"};
  }
  try {
    const LogFile after{read_file(file), golden};
    if (old_object.empty()) {
      compare_log_files(after, after, rules);  // This throws if the golden is damaged.
      return {golden, GoldenChange::Kind::kAdded, "new goldens"};
    }
    const LogFile before{git({"cat-file", "--filters", old_object}), golden + " at the base"};
    return summarize_golden(golden, compare_log_files(before, after, rules));
  } catch (const FileError& error) {
    return {golden, GoldenChange::Kind::kDamaged, "damaged goldens", lines_of(error.what())};
  }
}

std::vector<GoldenChange> find_golden_changes(const std::string& base,
                                              const std::vector<Path>& paths, FieldRules& rules) {
  const std::string commit = git_line({"merge-base", "--end-of-options", base, "HEAD"});
  const Path top = checkout_root();
  std::vector<std::string> list_new{"ls-files", "-z", "--others", "--full-name", "--"};
  std::vector<std::string> list_changed{
      "diff", "-z", "--name-status", "--no-renames", "--no-relative", commit, "--"};
  for (const Path& path : paths) {
    if (!std::filesystem::exists(path) && git({"ls-tree", commit, "--", to_string(path)}).empty()) {
      throw FileError({.file = to_string(path),
                       .message = "there is no such golden or folder, now or at " + base});
    }
    list_new.push_back(to_string(path));
    list_changed.push_back(to_string(path));
  }

  // Ignored files count as new, since many projects ignore *.log and so lose their new goldens.
  std::map<std::string, std::string> old_objects;
  for (const std::string& name : git_list(list_new)) {
    old_objects[name] = "";
  }
  const std::vector<std::string> listing = git_list(list_changed);
  for (std::size_t i = 0; i + 1 < listing.size(); i += 2) {
    old_objects[listing[i + 1]] = listing[i] == "A" ? "" : commit + ":" + listing[i + 1];
  }

  std::vector<GoldenChange> changes;
  std::map<std::string, GoldenChange::Kind> worst_by_cause;
  for (const auto& [name, old_object] : old_objects) {
    if (extension_of(name) == ".log") {
      const Path file =
          (top / name).lexically_proximate(canonical_path(std::filesystem::current_path()));
      const auto& change = changes.emplace_back(compare_golden(file, old_object, rules));
      auto& worst = worst_by_cause.try_emplace(change.cause, change.kind).first->second;
      worst = std::min(worst, change.kind);
    }
  }
  std::sort(changes.begin(), changes.end(), [&](const GoldenChange& a, const GoldenChange& b) {
    return std::tie(worst_by_cause[a.cause], a.cause, a.kind, a.golden) <
           std::tie(worst_by_cause[b.cause], b.cause, b.kind, b.golden);
  });
  return changes;
}

}  // namespace

DiffReport diff_branch(const std::string& base, const std::vector<Path>& paths, FieldRules& rules) {
  constexpr std::array kStatuses{"damaged", "changed", "changed", "added",
                                 "removed", "changed", "same"};
  DiffReport report;
  std::size_t changed = 0;
  Lines kills;
  std::vector<std::pair<std::string, Lines>> by_cause;
  std::vector<std::string> objects;
  for (const GoldenChange& change : find_golden_changes(base, paths, rules)) {
    const std::string name = printable(change.golden);
    if (change.kind != GoldenChange::Kind::kSame) {
      ++changed;
      const bool is_damaged = change.kind == GoldenChange::Kind::kDamaged;
      report.code = std::max(report.code, is_damaged ? ExitCode::kError : ExitCode::kDiffers);
    }
    for (const Line& kill : change.kills) {
      kills.push_back({name + ": " + kill.text, Tone::kBad});
    }
    if (by_cause.empty() || by_cause.back().first != change.cause) {
      by_cause.emplace_back(change.cause, Lines());
    }
    by_cause.back().second.push_back({name + (change.extent.empty() ? "" : ": ") + change.extent});
    append(by_cause.back().second, indented(change.details));
    objects.push_back(fmt::format(R"({{"golden":{},"status":"{}","cause":{},"difference":{}}})",
                                  json_string(change.golden),
                                  kStatuses.at(static_cast<std::size_t>(change.kind)),
                                  json_string(change.cause), change.json));
  }
  report.json = fmt::format(R"({{"goldens":[{}]}})", fmt::join(objects, ","));
  report.text = {
      {changed == 0 ? "No golden changed its behaviour" : counted(changed, "golden") + " changed"}};
  report.markdown = fmt::format("## {}\n", report.text[0].text);
  const auto add_section = [&](const std::string& title, const std::string& markdown_title,
                               const Lines& body) {
    append(report.text, {{""}, {title, Tone::kNotice}});
    append(report.text, indented(body));
    report.markdown += fmt::format("\n### {}\n\n{}", markdown_title, markdown_block(body));
  };
  if (!kills.empty()) {
    add_section("kills and time to kill", "Kills and time to kill", kills);
  }
  for (const auto& [cause, body] : by_cause) {
    add_section(cause, markdown_code(cause), body);
  }
  return report;
}

}  // namespace projsim
