#include "cli/golden/markdown_report.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/markup.h"
#include "io/file/text.h"

namespace projsim {

MarkdownReport::MarkdownReport(std::string_view title, std::size_t most)
    : text_(fmt::format("## {}\n", title)), most_(most) {}

void MarkdownReport::add_section(std::string_view title, Lines lines) {
  const std::size_t room = (most_ - std::min(most_, text_.size())) / 2;
  std::size_t size = title.size();
  std::size_t kept = 0;
  for (; kept < lines.size() && size + lines[kept].text.size() < room; ++kept) {
    size += lines[kept].text.size() + 1;
  }
  left_out_ += lines.size() - kept;
  lines.resize(kept);
  if (!lines.empty()) {
    text_ += fmt::format("\n### {}\n\n{}", title, markdown_block(lines));
  }
}

std::string MarkdownReport::text() const {
  return left_out_ == 0 ? text_
                        : fmt::format("{}\nThe job's output has {}.\n", text_,
                                      counted(left_out_, "more line"));
}

}  // namespace projsim
