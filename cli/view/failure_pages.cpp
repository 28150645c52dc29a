#include "cli/view/failure_pages.h"

#include <fmt/format.h>

namespace projsim {
namespace {

/// Each is a megabyte or more, and one change can fail every scenario.
constexpr std::size_t kMostPages = 50;

std::string page_for(const Case& subject, const Verdict& verdict) {
  std::optional<OldRun> golden;
  if (verdict.kind < Verdict::Kind::kNoGolden) {
    golden = read_golden_run(subject.golden);
  }
  return viewer_page(take_picture(load_scenario(subject.scenario), subject.name(), golden));
}

}  // namespace

void FailurePages::add(const Case& subject, const Verdict& verdict, const Result& result) {
  const Path page =
      ("pages" / subject.golden.lexically_relative(subject.goldens)).replace_extension(".html");
  const bool has_run = result.code != ExitCode::kOk && !verdict.log.empty();
  const bool has_page = has_run && pages_ < kMostPages;
  if (has_page) {
    ++pages_;
    write_page(page, page_for(subject, verdict));
  } else if (looks_like_a_page(folder_ / page)) {
    std::filesystem::remove(folder_ / page);
  }
  if (result.code != ExitCode::kOk) {
    entries_.push_back({std::string(label_for(result.code)), result.name, result.report,
                        has_page ? to_string(page) : ""});
    if (has_run && !has_page) {
      entries_.back().report.push_back(
          {fmt::format("only the first {} failures have a page", kMostPages)});
    }
  }
}

void FailurePages::write_index(const std::string& file, std::string_view summary) const {
  write_page(file, index_page(summary, entries_));
}

void FailurePages::write_page(const Path& page, const std::string& text) const {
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
