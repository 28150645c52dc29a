// Draws a sweep's table as charts, in an SVG file or in an offline page.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace projsim {

/// The first `axis_count` columns are the swept fields. Cells are plain, unescaped text, and an
/// empty cell has no value.
struct ChartTable {
  std::string title;
  std::size_t axis_count = 0;
  std::vector<std::string> header;
  std::vector<std::vector<std::string>> rows{};
};

/// Throws `std::runtime_error` unless each of `charts` is a standard chart or a column of `header`.
/// The standard charts are time_to_kill, kill_time, shots_to_kill, hit_rate, damage and range_card.
void check_chart_names(const std::vector<std::string>& charts,
                       const std::vector<std::string>& header);

/// Throws `std::runtime_error` if a table of this many rows is too large to chart.
void check_chart_size(std::size_t rows);

/// Throws `std::runtime_error` if the swept values make too many lines or panels. The rows need
/// only their swept cells, so a sweep can be refused before it runs.
void check_chart_axes(const ChartTable& table);

/// Returns `charts` as one SVG file. An empty list means the standard charts that
/// have data. Throws `std::runtime_error` for a table too large to chart, or a column of text.
std::string chart_svg(const ChartTable& table, const std::vector<std::string>& charts);

/// Returns the same charts, and the whole table, as one HTML file. If `reloads` is set, the open
/// page watches its own file and redraws when the file is rewritten.
std::string chart_page(const ChartTable& table, const std::vector<std::string>& charts,
                       bool reloads);

}  // namespace projsim
