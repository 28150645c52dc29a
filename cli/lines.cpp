#include "cli/lines.h"

#include "io/file/text.h"

namespace projsim {

Lines lines_of(std::string_view text, Tone tone) {
  Lines lines;
  while (!text.empty()) {
    lines.push_back({std::string(take_line(text)), tone});
  }
  return lines;
}

void append(Lines& lines, const Lines& more) {
  lines.insert(lines.end(), more.begin(), more.end());
}

Lines indented(Lines lines) {
  for (Line& line : lines) {
    line.text.insert(0, "  ");
  }
  return lines;
}

std::string plain_text(const Lines& lines) {
  std::string text;
  for (const Line& line : lines) {
    text += line.text + '\n';
  }
  return text;
}

}  // namespace projsim
