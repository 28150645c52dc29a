#include "cli/golden/failure_pages.h"

#include <fmt/format.h>

#include "cli/view/trace_drawing.h"

namespace projsim {
namespace {

/// Each page is a megabyte or more, and one change can fail every scenario.
constexpr std::size_t kMostFailurePages = 50;

/// Draws the log that the check kept, since a game may do something else if it runs again.
std::string page_of_game(const Verdict& verdict, FieldRules rules) {
  TraceSet set{.title = verdict.subject.name(), .rules = std::move(rules)};
  std::string golden;
  if (verdict.kind < Verdict::Kind::kNoGolden) {
    golden = read_file(verdict.subject.golden);
    set.traces.push_back(trace_of_log("golden", golden));
  }
  set.traces.push_back(trace_of_log("now", verdict.log));
  TraceSurvey survey = survey_traces(std::move(set));
  survey.report = verdict.report();
  return draw_trace_page(survey).text;
}

}  // namespace

void FailurePages::write_page(const Verdict& verdict) {
  const Case& subject = verdict.subject;
  const Path page = ("pages" / subject.relative_golden()).replace_extension(".html");
  const bool has_run = verdict.exit_code() != ExitCode::kOk && !verdict.log.empty();
  const bool has_page = has_run && pages_.size() < kMostFailurePages;
  if (has_page && verdict.engine) {
    write(page, page_of_game(verdict, verdict.engine->rules(tolerance_)));
  } else if (has_page) {
    const std::optional<OldRun> golden =
        verdict.kind < Verdict::Kind::kNoGolden
            ? std::optional(read_golden_run(subject.golden, subject.scenario))
            : std::nullopt;
    write(page, viewer_page(take_picture(load_scenario(subject.scenario), subject.name(), golden)));
  } else if (looks_like_a_page(folder_ / page)) {
    std::filesystem::remove(folder_ / page);
  }
  if (has_run) {
    pages_[subject.name()] = has_page ? to_string(page) : "";
  }
}

void FailurePages::add_to_index(const Verdict& verdict, Lines report) {
  const auto page = pages_.find(verdict.subject.name());
  if (page != pages_.end() && page->second.empty()) {
    report.push_back({fmt::format("only the first {} failures have a page", kMostFailurePages)});
  }
  entries_.push_back({std::string(label_for(verdict.exit_code())), verdict.subject.name(),
                      std::move(report), page == pages_.end() ? "" : page->second});
}

void FailurePages::write_index(const std::string& file, std::string_view summary) const {
  write(file, index_page(summary, entries_));
}

void FailurePages::write(const Path& page, const std::string& text) const {
  const Path file = folder_ / page;
  if (std::filesystem::exists(file) && !looks_like_a_page(file)) {
    throw FileError({.file = to_string(file),
                     .message = "projsim did not write this page, so it does not replace it",
                     .hint = "give --html a folder of its own"});
  }
  make_folders(file.parent_path());
  write_file(file, text);
}

}  // namespace projsim
