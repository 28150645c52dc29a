#include "cli/terminal.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "cli/console.h"
#include "io/file/c_file.h"
#include "io/file/environment.h"

namespace projsim {
namespace {

bool takes_escapes(std::FILE* stream) {
  return is_terminal(stream) && environment("TERM") != "dumb";
}

}  // namespace

void Painter::declare(Options& options) {
  options.choice({"--color", "When to use colour (default: auto)"}, when_,
                 {"auto", "always", "never"});
}

void Painter::print(const Lines& lines) const {
  constexpr std::array kColours{0, 31, 32, 33};
  const bool in_colour = when_ == "always" || (when_ == "auto" && takes_escapes(stdout) &&
                                               environment("NO_COLOR").empty());
  std::string text;
  for (const Line& line : lines) {
    text += in_colour && line.tone != Tone::kPlain
                ? fmt::format("\x1b[{}m{}\x1b[0m\n",
                              kColours.at(static_cast<std::size_t>(line.tone)), line.text)
                : line.text + '\n';
  }
  projsim::print(text);
}

StatusLine::StatusLine() : enabled_(takes_escapes(stderr)) {}

// Spaces, and not an escape, wipe the line, so NO_COLOR leaves no escape at all.
void StatusLine::show(std::string_view text) {
  if (enabled_) {
    width_ = std::max(width_, text.size());
    static_cast<void>(std::fputs(fmt::format("\r{:{}}", text, width_).c_str(), stderr));
  }
}

void StatusLine::erase() {
  if (width_ > 0) {
    static_cast<void>(std::fputs(fmt::format("\r{:{}}\r", "", width_).c_str(), stderr));
    width_ = 0;
  }
}

void Progress::show_count(std::size_t done) {
  show(fmt::format("{} of {}{}", done, total_, unit_));
}

}  // namespace projsim
