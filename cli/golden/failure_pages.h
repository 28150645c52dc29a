// Writes what `check --html` asks for: a viewer page for each failure, in a folder that mirrors the
// goldens, and an index of them.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cli/golden/verdict.h"
#include "cli/view/pages.h"

namespace projsim {

/// Each member throws `FileError`.
class FailurePages {
 public:
  /// `tolerance` is that of the check, so that a game's page opens where the check failed.
  explicit FailurePages(Path folder, std::optional<Fixed> tolerance = {})
      : folder_(std::move(folder)), tolerance_(tolerance) {}

  /// Writes a failure's page, or removes the page that an earlier failure of the case left.
  void write_page(const Verdict& verdict);
  /// Lists a failure in the index, with a link to its page.
  void add_to_index(const Verdict& verdict, Lines report);
  void write_index(const std::string& file, std::string_view summary) const;

 private:
  void write(const Path& page, const std::string& text) const;

  Path folder_;
  std::optional<Fixed> tolerance_;
  std::map<std::string, std::string>
      pages_;  ///< For each failure that ran, its page if it has one.
  std::vector<IndexEntry> entries_;
};

}  // namespace projsim
