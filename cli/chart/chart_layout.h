// Gives each swept field its place in a chart: the x axis, the lines, or the panels.
#pragma once

#include <optional>

#include "cli/chart/charts.h"

namespace projsim {

/// Sorts a table's rows by their values in some columns, in the order in which those first appear.
struct RowGroups {
  std::vector<std::size_t> axes{};
  std::vector<std::size_t> group_of_row{};
  std::vector<std::size_t> first_rows{};

  std::size_t size() const { return first_rows.size(); }
};

struct ChartLayout {
  /// A plain name for each swept field: "foe position z" for "world.actors.foe.position.z".
  std::vector<std::string> labels;
  /// The swept fields that have only one value.
  std::vector<std::size_t> fixed_axes;
  /// The last swept field that has several numbers. If there is none, the charts have bars.
  std::optional<std::size_t> x_axis;
  std::vector<double> x_values;
  /// Of the remaining fields, the first with the most values makes the lines or the bars.
  RowGroups series;
  /// Each combination of the other fields has a panel.
  RowGroups panels;
};

/// Reads only the swept columns. Throws `std::runtime_error` if the table is too large to chart.
ChartLayout chart_layout(const ChartTable& table);

std::optional<double> finite_number(const std::string& cell);

}  // namespace projsim
