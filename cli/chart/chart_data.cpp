#include "cli/chart/chart_data.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "cli/chart/chart_layout.h"
#include "io/core/names.h"
#include "io/file/text.h"

namespace projsim {
namespace {

using Json = nlohmann::json;
using Names = std::vector<std::string>;

/// A longer range card would bury the charts, so it is drawn only if it is asked for by name.
constexpr std::size_t kMaxDefaultCardRows = 30;
constexpr std::size_t kMaxDefaultCards = 64;

constexpr std::string_view kRangeCard = "range_card";
/// Each standard chart that plots one column, and that column.
constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kStandardPlots = {
    {{"time_to_kill", "time_to_kill_p50"},
     {"kill_time", "kill_time_p50"},
     {"shots_to_kill", "shots_to_kill"},
     {"hit_rate", "hit_rate"},
     {"damage", "damage_per_shot"}}};
constexpr std::array<std::string_view, 7> kCardColumns = {
    "drop",          "flight_time",      "impact_speed", "damage_per_shot",
    "shots_to_kill", "time_to_kill_p50", "kill_time_p50"};

class ChartPlanner {
 public:
  explicit ChartPlanner(const ChartTable& table) : table_(table) {
    if (table.rows.empty() || table.axis_count > table.header.size() ||
        any_row([&](const Names& row) { return row.size() != table.header.size(); })) {
      throw std::runtime_error("a chart needs rows, each with a cell for every column");
    }
    layout_ = chart_layout(table);
  }

  Json plan(const Names& charts) const {
    Json rows = Json::array();
    for (const Names& row : table_.rows) {
      rows.push_back(printable_cells(row));
    }
    Json drawn = Json::array();
    for (const std::string& name : charts.empty() ? default_charts() : charts) {
      const Json chart = chart_of(name);
      if (std::find(drawn.begin(), drawn.end(), chart) == drawn.end()) {
        drawn.push_back(chart);
      }
    }
    const std::optional<std::size_t> x_axis = layout_.x_axis;
    return {{"title", printable(table_.title)},
            {"header", printable_cells(table_.header)},
            {"rows", std::move(rows)},
            {"axisCount", table_.axis_count},
            {"fixed", describe_values(layout_.fixed_axes, 0)},
            {"xColumn", x_axis ? Json(*x_axis) : Json()},
            {"xLabel", x_axis ? printable(layout_.labels[*x_axis]) : ""},
            {"xValues", layout_.x_values},
            {"series", series()},
            {"panels", panels()},
            {"charts", std::move(drawn)}};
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

  /// Returns, for example, "gun aim part = head, foe armour = 50".
  std::string describe_values(const std::vector<std::size_t>& axes, std::size_t row) const {
    std::string text;
    for (const std::size_t axis : axes) {
      text += (text.empty() ? "" : ", ") + layout_.labels[axis] + " = " + table_.rows[row][axis];
    }
    return printable(text);
  }

  /// A name such as "rifle" stands alone. A number or a flag needs its field: "foe armour = 50".
  std::string series_name(std::size_t row) const {
    if (layout_.series.axes.empty()) {
      return {};
    }
    const std::string& value = table_.rows[row][layout_.series.axes.front()];
    const bool needs_field =
        value.empty() || value == "true" || value == "false" || finite_number(value);
    return needs_field ? describe_values(layout_.series.axes, row) : printable(value);
  }

  Json series() const {
    Json list = Json::array();
    for (const std::size_t row : layout_.series.first_rows) {
      list.push_back({{"name", series_name(row)}, {"index", list.size()}});
    }
    return list;
  }

  Json panels() const {
    const std::vector<double>& xs = layout_.x_values;
    const Json no_steps = Json::array_t(std::max<std::size_t>(xs.size(), 1));
    Json list = Json::array();
    for (const std::size_t row : layout_.panels.first_rows) {
      list.push_back({{"title", describe_values(layout_.panels.axes, row)},
                      {"rows", Json::array_t(layout_.series.size(), no_steps)}});
    }
    for (std::size_t row = 0; row < table_.rows.size(); ++row) {
      const double x = layout_.x_axis ? *finite_number(table_.rows[row][*layout_.x_axis]) : 0;
      const auto step = std::lower_bound(xs.begin(), xs.end(), x) - xs.begin();
      Json& panel = list[layout_.panels.group_of_row[row]];
      panel["rows"][layout_.series.group_of_row[row]][static_cast<std::size_t>(step)] = row;
    }
    return list;
  }

  Names default_charts() const {
    Names charts;
    for (const auto& [name, column] : kStandardPlots) {
      // If fewer than half of the runs kill, there is no median, and that is worth showing.
      const bool is_median_time = column.ends_with("_p50") && find_column(column);
      if (has_numbers(column) || (is_median_time && has_number_above("kill_rate", 0))) {
        charts.emplace_back(name);
      }
    }
    if (layout_.x_values.size() <= kMaxDefaultCardRows &&
        layout_.series.size() * layout_.panels.size() <= kMaxDefaultCards &&
        !card_columns().empty()) {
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

  Json chart_of(std::string_view name) const {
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
  ChartLayout layout_;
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
