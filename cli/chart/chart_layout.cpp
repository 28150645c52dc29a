#include "cli/chart/chart_layout.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <stdexcept>

#include "io/core/names.h"
#include "io/file/text.h"

namespace projsim {
namespace {

constexpr std::size_t kMaxChartRows = 5000;
constexpr std::size_t kMaxSeries = 64;  // page/series_style.js has this many different styles.
constexpr std::size_t kMaxPanels = 32;
constexpr std::size_t kMaxSeriesInAllPanels = 512;

/// Leaves out the words of a path that only say where in a scenario a thing is declared.
std::string plain_label(std::string_view path) {
  for (const std::string_view start :
       {"world.actors.", "world.solids.", "world.", "launchers.", "projectiles."}) {
    if (path.starts_with(start)) {
      path.remove_prefix(start.size());
      break;
    }
  }
  if (constexpr std::string_view kEnding = ".extends"; path.ends_with(kEnding)) {
    path.remove_suffix(kEnding.size());
  }
  std::string label(path);
  std::replace_if(
      label.begin(), label.end(), [](char c) { return c == '.' || c == '_'; }, ' ');
  return label;
}

/// Two fields that would have the same label keep their paths.
std::vector<std::string> axis_labels(const ChartTable& table) {
  std::vector<std::string> plain;
  plain.reserve(table.axis_count);
  for (std::size_t axis = 0; axis < table.axis_count; ++axis) {
    plain.push_back(plain_label(table.header[axis]));
  }
  std::vector<std::string> labels;
  for (std::size_t axis = 0; axis < table.axis_count; ++axis) {
    const bool is_unique = std::count(plain.begin(), plain.end(), plain[axis]) == 1;
    labels.push_back(is_unique ? plain[axis] : table.header[axis]);
  }
  return labels;
}

RowGroups group_rows(const ChartTable& table, std::vector<std::size_t> axes) {
  RowGroups groups{.axes = std::move(axes)};
  std::map<std::vector<std::string>, std::size_t> indices;
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    std::vector<std::string> key;
    key.reserve(groups.axes.size());
    for (const std::size_t axis : groups.axes) {
      key.push_back(table.rows[row][axis]);
    }
    const auto [entry, is_new] = indices.try_emplace(key, indices.size());
    groups.group_of_row.push_back(entry->second);
    if (is_new) {
      groups.first_rows.push_back(row);
    }
  }
  return groups;
}

/// Returns a column's different numbers in rising order, or none if any cell is not a number.
std::vector<double> distinct_numbers(const ChartTable& table, std::size_t column) {
  std::set<double> numbers;
  for (const std::vector<std::string>& row : table.rows) {
    const std::optional<double> number = finite_number(row[column]);
    if (!number) {
      return {};
    }
    numbers.insert(*number);
  }
  return {numbers.begin(), numbers.end()};
}

void check_group_counts(const ChartTable& table, const ChartLayout& layout) {
  const auto check = [&](std::size_t count, std::size_t most, const std::string& things,
                         const std::vector<std::size_t>& axes) {
    if (count <= most) {
      return;
    }
    std::string paths;
    for (const std::size_t axis : axes) {
      paths += (paths.empty() ? "" : " or ") + printable(table.header[axis]);
    }
    throw std::runtime_error(
        fmt::format("the chart would have {} {}, but it shows at most {}\n"
                    "  sweep fewer values of {}, or write the table as CSV",
                    count, things, most, paths));
  };
  const std::string marks = layout.x_axis ? "lines" : "bars";
  check(layout.series.size(), kMaxSeries, marks, layout.series.axes);
  check(layout.panels.size(), kMaxPanels, "panels", layout.panels.axes);
  check(layout.series.size() * layout.panels.size(), kMaxSeriesInAllPanels,
        marks + " in all its panels", layout.panels.axes);
}

}  // namespace

std::optional<double> finite_number(const std::string& cell) {
  const std::optional<double> number = parse_double(cell);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

ChartLayout chart_layout(const ChartTable& table) {
  check_chart_size(table.rows.size());
  ChartLayout layout;
  layout.labels = axis_labels(table);
  for (std::size_t axis = 0; axis < table.axis_count; ++axis) {
    if (std::vector<double> numbers = distinct_numbers(table, axis); numbers.size() > 1) {
      layout.x_axis = axis;
      layout.x_values = std::move(numbers);
    }
  }
  layout.series = group_rows(table, {});
  std::vector<std::size_t> panel_axes;
  for (std::size_t axis = 0; axis < table.axis_count; ++axis) {
    if (axis == layout.x_axis) {
      continue;
    }
    RowGroups values = group_rows(table, {axis});
    (values.size() > 1 ? panel_axes : layout.fixed_axes).push_back(axis);
    if (values.size() > layout.series.size()) {
      layout.series = std::move(values);
    }
  }
  for (const std::size_t axis : layout.series.axes) {
    std::erase(panel_axes, axis);
  }
  layout.panels = group_rows(table, std::move(panel_axes));
  check_group_counts(table, layout);
  return layout;
}

void check_chart_size(std::size_t rows) {
  if (rows > kMaxChartRows) {
    throw std::runtime_error(
        fmt::format("the sweep has {} combinations, but a chart shows at most {}\n"
                    "  sweep fewer values, or write the table as CSV",
                    rows, kMaxChartRows));
  }
}

void check_chart_axes(const ChartTable& table) { chart_layout(table); }

}  // namespace projsim
