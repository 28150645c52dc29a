// Draws a picture as an HTML page or an SVG still. Each is one file that loads no other.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/view/picture.h"

namespace projsim {

std::string viewer_page(const Picture& picture);
/// Returns the page of traces, around the JSON that it shows.
std::string trace_page(std::string_view title, std::string_view data);
/// Makes a page of either kind reload itself when its file is rewritten. The page shows `error`
/// over the drawing, unless that is empty.
std::string watched_page(std::string_view page, const std::string& error);

/// Returns the class that colours a line of a report.
constexpr const char* name_of(Tone tone) {
  return std::array{"plain", "bad", "good", "notice"}.at(static_cast<std::size_t>(tone));
}

struct IndexEntry {
  std::string label;  ///< "FAIL" or "ERROR".
  std::string name;
  Lines report;
  std::string page;  ///< The page's path from the index. It is empty if there is no page.
};

/// Returns the page that lists the failures of `check --html`.
std::string index_page(std::string_view summary, const std::vector<IndexEntry>& entries);

/// Whether `file` is a page that projsim wrote.
bool looks_like_a_page(const Path& file);

enum class Viewpoint : std::uint8_t { kSide, kTop };

/// Returns an SVG of the whole run, with the bodies as they stand at `tick`.
std::string draw_still(const Picture& picture, Viewpoint viewpoint, Tick tick);

inline constexpr double kStillWidth = 960;

/// Returns an SVG with `drawing` under its title, and over its captions.
std::string still_frame(const std::string& title, const std::string& drawing, double height,
                        std::string_view drawing_class, const Lines& captions);

}  // namespace projsim
