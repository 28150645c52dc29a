// Builds a report in Markdown, within a length such as that of a comment on a pull request.
#pragma once

#include <string>
#include <string_view>

#include "cli/lines.h"

namespace projsim {

/// GitHub takes 65,536 characters in a comment.
inline constexpr std::size_t kLongestComment = 60'000;

class MarkdownReport {
 public:
  /// The report keeps to about `most` bytes. Both titles are Markdown.
  MarkdownReport(std::string_view title, std::size_t most);

  /// Adds the lines as a block of text, or as many as fit in half of the room that is left. A long
  /// section thus cannot crowd out those after it.
  void add_section(std::string_view title, Lines lines);
  /// Returns the report, which ends by saying how many lines did not fit.
  std::string text() const;

 private:
  std::string text_;
  std::size_t most_;
  std::size_t left_out_ = 0;
};

}  // namespace projsim
