// The lines that reports are made of, and the phrases that several reports use.
#pragma once

#include <projsim/numbers.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace projsim {

/// Selects the colour of a line on a terminal.
enum class Tone : std::uint8_t { kPlain, kBad, kGood, kNotice };

struct Line {
  std::string text;  ///< It has no line end.
  Tone tone = Tone::kPlain;
};

using Lines = std::vector<Line>;

Lines lines_of(std::string_view text, Tone tone = Tone::kPlain);
void append(Lines& lines, const Lines& more);
/// Indents each line by two more spaces.
Lines indented(Lines lines);
/// Joins the lines without colour, and ends each with a line end.
std::string plain_text(const Lines& lines);

/// Formats a number for people, with at most `places` decimal places. `places` is at least 1.
std::string rounded(double value, int places);
std::string rounded(Fixed value, int places);
/// Returns a phrase such as "tick 212 (3.533 s)".
std::string moment(Tick tick, Fixed time);
/// Keeps the first `most` items, and replaces the rest with one such as "and 5 more".
std::vector<std::string> abridged(std::vector<std::string> items, std::size_t most);
/// Returns a list such as "a, b, and 5 more", which has up to `most` of the names.
std::string list_of(std::vector<std::string> names, std::size_t most);

}  // namespace projsim
