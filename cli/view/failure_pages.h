#pragma once

#include <string>
#include <vector>

#include "cli/golden/reports.h"
#include "cli/view/pages.h"

namespace projsim {

/// What `check --html` writes: an index of the failures, and a page for each, in a folder that
/// mirrors the goldens. Its members throw `FileError`.
class FailurePages {
 public:
  explicit FailurePages(Path folder) : folder_(std::move(folder)) {}

  /// For a case that passes, it removes the page that an earlier failure left.
  void add(const Case& subject, const Verdict& verdict, const Result& result);

  void write_index(const std::string& file, std::string_view summary) const;

 private:
  void write_page(const Path& page, const std::string& text) const;

  Path folder_;
  std::vector<IndexEntry> entries_;
  std::size_t pages_ = 0;
};

}  // namespace projsim
