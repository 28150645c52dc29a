#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace projsim {

enum class Tone : std::uint8_t { kPlain, kBad, kGood, kNotice };

/// A line of a report, with no line end.
struct Line {
  std::string text;
  Tone tone = Tone::kPlain;
};

using Lines = std::vector<Line>;

Lines lines_of(std::string_view text, Tone tone = Tone::kPlain);
void append(Lines& lines, const Lines& more);

/// Each line by two more spaces.
Lines indented(Lines lines);

/// With no colour, and each line ended.
std::string plain_text(const Lines& lines);

}  // namespace projsim
