#include "cli/chart/chart_data.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "io/core/names.h"
#include "io/file/text.h"

namespace projsim {
namespace {

using Json = nlohmann::json;
using Names = std::vector<std::string>;

constexpr std::size_t kMaxChartRows = 5000;
constexpr std::size_t kMaxSeries = 64;  // page/series_style.js has this many different styles.
/// A longer range card would bury the charts, so it is drawn only if it is asked for by name.
constexpr std::size_t kMaxDefaultCardRows = 30;

constexpr std::string_view kRangeCard = "range_card";
/// Each standard chart that plots one column, and that column.
constexpr std::array<std::pair<std::string_view, std::string_view>, 4> kStandardPlots = {
    {{"time_to_kill", "time_to_kill_p50"},
     {"shots_to_kill", "shots_to_kill"},
     {"hit_rate", "hit_rate"},
     {"damage", "damage_per_hit"}}};
constexpr std::array<std::string_view, 6> kCardColumns = {
    "drop", "flight_time", "impact_speed", "damage_per_hit", "shots_to_kill", "time_to_kill_p50"};

std::optional<double> finite_number(const std::string& cell) {
  const std::optional<double> number = parse_double(cell);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

/// Returns the last two parts of a path: "position.z" for "world.actors.foe.position.z".
std::string path_ending(const std::string& path) {
  const std::size_t last = path.rfind('.');
  const std::size_t before =
      last == 0 || last == std::string::npos ? std::string::npos : path.rfind('.', last - 1);
  return before == std::string::npos ? path : path.substr(before + 1);
}

class ChartPlanner {
 public:
  explicit ChartPlanner(const ChartTable& table) : table_(table) {
    check_chart_size(table.rows.size());
    if (table.rows.empty() || table.axis_count > table.header.size() ||
        any_row([&](const Names& row) { return row.size() != table.header.size(); })) {
      throw std::runtime_error("a chart needs rows, each with a cell for every column");
    }
    for (std::size_t axis = 0; axis < table.axis_count; ++axis) {
      const bool varies =
          any_row([&](const Names& row) { return row[axis] != table.rows[0][axis]; });
      (varies ? series_axes_ : fixed_axes_).push_back(axis);
      if (has_several_numbers(axis)) {
        x_axis_ = axis;
      }
    }
    if (x_axis_) {
      std::erase(series_axes_, *x_axis_);
      for (const Names& row : table.rows) {
        x_values_.push_back(*finite_number(row[*x_axis_]));
      }
      std::sort(x_values_.begin(), x_values_.end());
      x_values_.erase(std::unique(x_values_.begin(), x_values_.end()), x_values_.end());
    }
  }

  Json plan(const Names& charts) const {
    Json rows = Json::array();
    for (const Names& row : table_.rows) {
      rows.push_back(printable_cells(row));
    }
    Names fixed;
    for (const std::size_t axis : fixed_axes_) {
      fixed.push_back(table_.header[axis] + " = " + table_.rows[0][axis]);
    }
    Json panels = Json::array();
    for (const std::string& name : charts.empty() ? default_charts() : charts) {
      const Json panel = panel_of(name);
      if (std::find(panels.begin(), panels.end(), panel) == panels.end()) {
        panels.push_back(panel);
      }
    }
    return {{"title", printable(table_.title)},
            {"header", printable_cells(table_.header)},
            {"rows", std::move(rows)},
            {"axisCount", table_.axis_count},
            {"fixed", printable_cells(fixed)},
            {"xColumn", x_axis_ ? Json(*x_axis_) : Json()},
            {"xShortName", x_axis_ ? printable(short_name(*x_axis_)) : ""},
            {"xValues", x_values_},
            {"series", series()},
            {"panels", std::move(panels)}};
  }

 private:
  static Names printable_cells(Names cells) {
    for (std::string& cell : cells) {
      cell = printable(cell);
    }
    return cells;
  }

  template <class Test>
  bool any_row(const Test& test) const {
    return std::any_of(table_.rows.begin(), table_.rows.end(), test);
  }

  /// Returns whether every cell is a number, and they are not all equal, as "10" and "10.0" are.
  bool has_several_numbers(std::size_t column) const {
    const std::optional<double> first = finite_number(table_.rows[0][column]);
    return !any_row([&](const Names& row) { return !finite_number(row[column]); }) &&
           any_row([&](const Names& row) { return finite_number(row[column]) != first; });
  }

  std::optional<std::size_t> find_column(std::string_view name) const {
    const auto found = std::find(table_.header.begin(), table_.header.end(), name);
    if (found == table_.header.end()) {
      return std::nullopt;
    }
    return static_cast<std::size_t>(found - table_.header.begin());
  }

  bool has_number_above(std::string_view name, double least) const {
    const auto column = find_column(name);
    return column && any_row([&](const Names& row) {
             return finite_number(row[*column]).value_or(least) > least;
           });
  }

  bool has_numbers(std::string_view name) const { return has_number_above(name, -HUGE_VAL); }

  /// Returns the ending of a swept column's path, or all of it if another has the same ending.
  std::string short_name(std::size_t axis) const {
    std::string ending = path_ending(table_.header[axis]);
    for (std::size_t other = 0; other < table_.axis_count; ++other) {
      if (other != axis && path_ending(table_.header[other]) == ending) {
        return table_.header[axis];
      }
    }
    return ending;
  }

  /// A name such as "rifle" stands alone. A number or a flag needs its field: "spread.cone=2".
  std::string series_name(const Names& row) const {
    std::string name;
    for (const std::size_t axis : series_axes_) {
      const std::string& value = row[axis];
      const bool needs_field =
          value.empty() || value == "true" || value == "false" || finite_number(value);
      name += (name.empty() ? "" : ", ") + (needs_field ? short_name(axis) + "=" : "") + value;
    }
    return printable(name);
  }

  Json series() const {
    std::map<Names, std::size_t> indices;
    std::vector<std::size_t> series_of_row;
    for (const Names& row : table_.rows) {
      Names key;
      for (const std::size_t axis : series_axes_) {
        key.push_back(row[axis]);
      }
      series_of_row.push_back(indices.try_emplace(key, indices.size()).first->second);
    }
    if (indices.size() > kMaxSeries) {
      throw std::runtime_error(fmt::format(
          "the chart would have {} {}, but it shows at most {}\n"
          "  there is one for each combination of values{}, so sweep fewer, or write the table as "
          "CSV",
          indices.size(), x_axis_ ? "lines" : "bars", kMaxSeries,
          x_axis_ ? " other than " + printable(table_.header[*x_axis_]) : ""));
    }
    Json list = Json::array();
    for (std::size_t index = 0; index < table_.rows.size(); ++index) {
      const Names& row = table_.rows[index];
      if (series_of_row[index] == list.size()) {
        list.push_back({{"name", series_name(row)},
                        {"index", list.size()},
                        {"rows", Json::array_t(std::max<std::size_t>(x_values_.size(), 1))}});
      }
      const double x = x_axis_ ? *finite_number(row[*x_axis_]) : 0;
      const auto step = std::lower_bound(x_values_.begin(), x_values_.end(), x) - x_values_.begin();
      list[series_of_row[index]]["rows"][static_cast<std::size_t>(step)] = index;
    }
    return list;
  }

  Names default_charts() const {
    Names charts;
    for (const auto& [name, column] : kStandardPlots) {
      // If fewer than half of the runs kill, there is no median, and that is worth showing.
      if (has_numbers(column) || (name == "time_to_kill" && has_number_above("kill_rate", 0))) {
        charts.emplace_back(name);
      }
    }
    if (x_values_.size() <= kMaxDefaultCardRows && !card_columns().empty()) {
      charts.emplace_back(kRangeCard);
    }
    return charts.empty() ? Names{"hit_rate"} : charts;
  }

  std::vector<std::size_t> card_columns() const {
    std::vector<std::size_t> columns;
    for (const std::string_view name : kCardColumns) {
      if (has_numbers(name)) {
        columns.push_back(*find_column(name));
      }
    }
    return columns;
  }

  Json panel_of(std::string_view name) const {
    if (name == kRangeCard) {
      return {{"kind", "card"}, {"columns", card_columns()}};
    }
    for (const auto& [chart, column] : kStandardPlots) {
      if (name == chart && find_column(column)) {
        name = column;
      }
    }
    const auto column = find_column(name);
    if (!column) {
      throw std::runtime_error(
          fmt::format("the sweep has no column for the chart {}", quote(name)));
    }
    for (const Names& row : table_.rows) {
      if (!row[*column].empty() && !parse_double(row[*column])) {
        throw std::runtime_error(
            fmt::format("--chart {} cannot be drawn, because its value {} is not a number",
                        quote(name), quote(row[*column])));
      }
    }
    return {{"kind", "plot"}, {"column", *column}};
  }

  const ChartTable& table_;
  std::optional<std::size_t> x_axis_;
  std::vector<std::size_t> series_axes_;
  std::vector<std::size_t> fixed_axes_;
  std::vector<double> x_values_;
};

}  // namespace

void check_chart_names(const Names& charts, const Names& header) {
  Names known;
  for (const auto& [name, column] : kStandardPlots) {
    known.emplace_back(name);
  }
  known.emplace_back(kRangeCard);
  const std::string choices =
      fmt::format("the charts are {}, or any column", fmt::join(known, ", "));
  known.insert(known.end(), header.begin(), header.end());
  for (const std::string& name : charts) {
    if (std::find(known.begin(), known.end(), name) == known.end()) {
      const std::string hint = suggest(name, known);
      throw std::runtime_error(fmt::format("--chart {} is neither a chart nor a column\n  {}",
                                           quote(name), hint.starts_with("did") ? hint : choices));
    }
  }
}

void check_chart_size(std::size_t rows) {
  if (rows > kMaxChartRows) {
    throw std::runtime_error(
        fmt::format("the sweep has {} combinations, but a chart shows at most {}\n"
                    "  sweep fewer values, or write the table as CSV",
                    rows, kMaxChartRows));
  }
}

std::string chart_data(const ChartTable& table, const Names& charts) {
  check_chart_names(charts, table.header);
  const Json data = ChartPlanner(table).plan(charts);
  std::string text;
  for (const char c : data.dump(-1, ' ', true, Json::error_handler_t::replace)) {
    c == '<' ? text.append("\\u003c") : text.append(1, c);
  }
  return text;
}

}  // namespace projsim
