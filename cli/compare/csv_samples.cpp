// Takes samples and events from a trace in CSV, which may have times in place of ticks.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "cli/compare/samples.h"
#include "cli/trace/columns.h"
#include "io/file/csv.h"
#include "io/file/problem.h"
#include "io/file/text.h"

namespace projsim {
namespace {

constexpr Vector<const char*> kPosition{"x", "y", "z"};
constexpr Vector<const char*> kVelocity{"vx", "vy", "vz"};

/// Returns whether a cell is a number with either decimal mark. "nan" and "inf" count as numbers.
bool is_number(std::string_view cell) {
  return parse_double(cell) || parse_cell(cell, '.') || parse_cell(cell, ',');
}

class CsvSampleReader {
 public:
  CsvSampleReader(std::string bytes, std::string name, const TraceFormat& format)
      : name_(std::move(name)), text_(decode_text(std::move(bytes))), format_(format) {}

  EngineTrace read(double tick_rate) {
    if (is_wide_text(text_)) {
      fail(0, std::string(kWideText), "save it as UTF-8");
    }
    read_rows();
    decimal_mark_ = format_.decimal_mark ? *format_.decimal_mark : detect_decimal_mark();
    const bool by_time = !columns_.contains("tick") ||
                         (format_.columns.contains("time") && !format_.columns.contains("tick"));
    const bool on_ticks =
        !by_time || std::all_of(rows_.begin(), rows_.end(),
                                [&](const CsvRow& row) { return is_on_a_tick(row, tick_rate); });

    EngineTrace trace;
    for (const CsvRow& row : rows_) {
      const double tick = by_time ? number(row, "time") * tick_rate : number(row, "tick");
      if (tick < 0 || tick > 1e15) {
        fail(row.line, fmt::format("this {} is out of range", by_time ? "time" : "tick"));
      }
      if (const std::string event = text(row, "event"); !event.empty()) {
        const std::size_t known = trace.events.size();
        trace.add(
            {row.line,
             {static_cast<std::int64_t>(on_ticks ? std::round(tick) : std::ceil(tick))},
             event,
             text(row, "projectile"),
             text(row, "target"),
             text(row, "part"),
             text(row, "damage").empty() ? std::nullopt : std::optional(number(row, "damage"))},
            format_);
        // An event that the simulator does not have may be only a remark on a sample.
        if (trace.events.size() > known || text(row, "x").empty()) {
          continue;
        }
      }
      // In a file of several kinds of row, one with no position at all is not a sample.
      if (columns_.contains("event") &&
          (text(row, "x") + text(row, "y") + text(row, "z")).empty()) {
        continue;
      }
      trace.add(columns_.contains("projectile") ? cell(row, "projectile") : "",
                {row.line, by_time && on_ticks ? std::round(tick) : tick, vector(row, kPosition),
                 columns_.contains("vx") ? std::optional(vector(row, kVelocity)) : std::nullopt},
                format_);
    }
    for (TracedProjectile& projectile : trace.projectiles) {
      std::stable_sort(projectile.samples.begin(), projectile.samples.end(),
                       [](const Sample& a, const Sample& b) { return a.tick < b.tick; });
    }
    return trace;
  }

 private:
  /// The index of the cell for each of `kTraceColumns` that the header has.
  using Columns = std::multimap<std::string, std::size_t>;

  [[noreturn]] void fail(std::size_t line, const std::string& message,
                         const std::string& hint = {}) const {
    throw FileError({.file = name_, .line = line, .message = message, .hint = hint});
  }

  std::string header_for(const std::string& column) const {
    const auto mapped = format_.columns.find(column);
    return mapped != format_.columns.end() ? std::string(trim(mapped->second)) : column;
  }

  Columns columns_in(const CsvRow& row) const {
    Columns found;
    for (const char* column : kTraceColumns) {
      const std::string header = header_for(column);
      const bool exactly = std::count(row.cells.begin(), row.cells.end(), header) > 0;
      for (std::size_t i = 0; i < row.cells.size(); ++i) {
        if (exactly ? row.cells[i] == header : header_key(row.cells[i]) == header_key(header)) {
          found.emplace(column, i);
        }
      }
    }
    // The names that any trace may use stand in for those that the header lacks.
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      const std::string key = header_key(row.cells[i]);
      const char* column = key == "frame" && !found.contains("time") ? "tick"
                           : key == "entity"                         ? "projectile"
                                                                     : "";
      if (*column != 0 && !found.contains(column) && !format_.columns.contains(column)) {
        found.emplace(column, i);
      }
    }
    return found;
  }

  /// Lists the headers that are needed and are not among `found`.
  std::vector<std::string> missing_headers(const Columns& found) const {
    std::vector<std::string> missing;
    const bool has_velocity = found.contains("vx") || found.contains("vy") || found.contains("vz");
    const bool has_only_events = found.contains("event") && !found.contains("x") &&
                                 !found.contains("y") && !found.contains("z");
    for (const std::string column : kTraceColumns) {
      const bool needed =
          format_.columns.contains(column) ||
          (column.size() == 1 && !has_only_events) ||  // x, y or z.
          (column[0] == 'v' && has_velocity) ||
          (column == "tick" && !found.contains("time") && !format_.columns.contains("time"));
      if (needed && !found.contains(column)) {
        missing.push_back(
            quote(header_for(column)) +
            (column == "tick" && header_for(column) == column ? R"( or "time")" : ""));
      }
    }
    return missing;
  }

  /// The header is the first row, under any separator, that has the columns. Titles may be above
  /// it. A comment is the header only if no other row is, as in the files that NumPy writes.
  void read_rows() {
    CsvRow best_guess;
    std::size_t most_columns = 0;
    std::optional<CsvHeader> header = find_csv_header(text_, [&](const CsvRow& row) {
      const Columns found = columns_in(row);
      if (std::pair(found.size(), row.cells.size()) >
          std::pair(most_columns, best_guess.cells.size())) {
        most_columns = found.size();
        best_guess = row;
      }
      return !missing_headers(found).empty() ? 0 : row.cells[0].starts_with('#') ? 1 : 2;
    });
    if (header) {
      columns_ = columns_in(header->row);
      separator_ = header->separator;
      read_body(header->body, header->row);
      return;
    }
    if (best_guess.cells.empty()) {
      fail(0, "the trace is empty");
    }
    fail(best_guess.line,
         fmt::format("the header has no column {}",
                     fmt::join(missing_headers(columns_in(best_guess)), ", no ")),
         printable(
             fmt::format("the header has {}; give your own column names, as in --columns x=PosX",
                         fmt::join(best_guess.cells, ", "))));
  }

  void read_body(CsvReader& reader, const CsvRow& header) {
    for (const auto& [column, index] : columns_) {
      if (columns_.count(column) > 1) {
        fail(header.line, "two columns are named " + quote(header.cells[index]));
      }
    }
    bool is_below_header = true;
    while (std::optional<CsvRow> row = reader.next()) {
      if (row->cells == header.cells) {
        is_below_header = true;
        continue;
      }
      if (is_comment(*row) || (std::exchange(is_below_header, false) && is_units(*row))) {
        continue;
      }
      // A decimal comma with no quotes would shift every cell after it.
      if (std::any_of(row->cells.begin() + static_cast<std::ptrdiff_t>(
                                               std::min(header.cells.size(), row->cells.size())),
                      row->cells.end(), [](const std::string& extra) { return !extra.empty(); })) {
        fail(row->line, fmt::format("this row has {} cells, but the header has {}",
                                    row->cells.size(), header.cells.size()));
      }
      rows_.push_back(std::move(*row));
    }
    if (const auto line = reader.open_quote()) {
      fail(*line, "a quote is never closed");
    }
    if (rows_.empty()) {
      fail(header.line, "there is no sample below the header");
    }
  }

  /// Returns the cells in the columns that hold numbers. A cell that the row lacks is empty.
  std::vector<std::string_view> number_cells(const CsvRow& row) const {
    std::vector<std::string_view> cells;
    for (const auto& [column, index] : columns_) {
      if (column.size() <= 2 || column == "tick" || column == "time") {
        cells.push_back(index < row.cells.size() ? row.cells[index] : std::string_view());
      }
    }
    return cells;
  }

  /// A comment starts with '#', but so may a sample: with a label such as "#7", or with "#N/A".
  bool is_comment(const CsvRow& row) const {
    if (!row.cells[0].starts_with('#') || is_spreadsheet_error(row.cells[0])) {
      return false;
    }
    const std::vector<std::string_view> cells = number_cells(row);
    return row.cells[0].starts_with("# ") ||
           !(text(row, "event").empty() ? std::all_of(cells.begin(), cells.end(), is_number)
                                        : std::any_of(cells.begin(), cells.end(), is_number));
  }

  /// A row of units, such as "s,m,m,m", has no number in any column of numbers.
  bool is_units(const CsvRow& row) const {
    const std::vector<std::string_view> cells = number_cells(row);
    return std::none_of(cells.begin(), cells.end(), is_number) &&
           std::none_of(cells.begin(), cells.end(), is_spreadsheet_error);
  }

  char detect_decimal_mark() const {
    std::optional<std::pair<std::size_t, std::string>> ambiguous;
    for (const CsvRow& row : rows_) {
      const std::string damage = text(row, "event").empty() ? "" : text(row, "damage");
      std::vector<std::string_view> cells = number_cells(row);
      cells.emplace_back(damage);
      for (const std::string_view number : cells) {
        if (const std::optional<char> mark = decimal_mark_in(number)) {
          return *mark;
        }
        // In a file that is separated by commas, a point can only be the decimal mark.
        if (!ambiguous &&
            number.find_first_of(separator_ == ',' ? "," : ".,") != std::string::npos) {
          ambiguous.emplace(row.line, number);
        }
      }
    }
    if (ambiguous) {
      fail(ambiguous->first,
           quote(ambiguous->second) + " could have a decimal mark or a thousands separator",
           "give --decimal point or --decimal comma");
    }
    return '.';
  }

  /// Returns "" if the file or the row lacks the column.
  std::string text(const CsvRow& row, const std::string& column) const {
    const auto found = columns_.find(column);
    return found != columns_.end() && found->second < row.cells.size() ? row.cells[found->second]
                                                                       : "";
  }

  std::string cell(const CsvRow& row, const std::string& column) const {
    std::string found = text(row, column);
    if (found.empty()) {
      fail(row.line, "this row has no " + header_for(column));
    }
    return found;
  }

  double number(const CsvRow& row, const std::string& column) const {
    const std::optional<double> value = parse_cell(cell(row, column), decimal_mark_);
    if (!value) {
      fail(row.line,
           fmt::format("{} is {}, which is not a number with a decimal {}", header_for(column),
                       quote(cell(row, column)), decimal_mark_ == '.' ? "point" : "comma"));
    }
    return *value;
  }

  Real3 vector(const CsvRow& row, const Vector<const char*>& names) const {
    Real3 v;
    for (const Axis axis : kAxes) {
      v[axis] = number(row, names[format_.axes[axis]]) * format_.factors[axis];
    }
    return v;
  }

  /// Returns whether a row's time is a whole number of ticks, to the digits that are written. If
  /// that holds for every row, the engine sampled at ticks, and 0.0167 means 1/60.
  bool is_on_a_tick(const CsvRow& row, double tick_rate) const {
    const double last_place = last_place_of(cell(row, "time"), decimal_mark_);
    const double time = number(row, "time");
    // The slack is half the last digit, up to a quarter of a tick, and at least a float's error.
    const double slack =
        std::max(std::min(0.5001 * last_place, 0.25 / tick_rate), 1e-9 + time * 2e-7);
    return std::abs(time - std::round(time * tick_rate) / tick_rate) <= slack;
  }

  std::string name_;
  std::string text_;
  const TraceFormat& format_;
  Columns columns_;
  std::vector<CsvRow> rows_;
  char separator_ = ',';
  char decimal_mark_ = '.';
};

}  // namespace

EngineTrace read_csv_samples(std::string bytes, const std::string& name, const TraceFormat& format,
                             double tick_rate) {
  return CsvSampleReader(std::move(bytes), name, format).read(tick_rate);
}

}  // namespace projsim
