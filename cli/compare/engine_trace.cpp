#include "cli/compare/engine_trace.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "cli/compare/csv.h"
#include "io/file/number_text.h"
#include "io/file/problem.h"
#include "io/file/text.h"

namespace projsim {
namespace {

constexpr Vector<const char*> kPosition{"x", "y", "z"};
constexpr Vector<const char*> kVelocity{"vx", "vy", "vz"};

/// "Pos X (m)" and "pos_x" are the same header.
std::string key_of(std::string_view header) {
  std::string key = lower_case(header.substr(0, header.find_first_of("([", 1)));
  std::erase_if(key, [](char c) { return c == ' ' || c == '_' || c == '-' || c == '#'; });
  return key;
}

/// Whether a cell is a number with either decimal mark. "nan" and "inf" count as numbers.
bool is_number(std::string_view cell) {
  return parse_double(cell) || parse_cell(cell, '.') || parse_cell(cell, ',');
}

/// Whether a cell is what a spreadsheet writes for a failed formula, such as "#N/A" or "#DIV/0!".
bool is_spreadsheet_error(std::string_view cell) {
  constexpr std::array<std::string_view, 9> kErrors{
      "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#ERROR!"};
  return std::find(kErrors.begin(), kErrors.end(), cell) != kErrors.end();
}

class TraceReader {
 public:
  TraceReader(std::string bytes, std::string name, const TraceFormat& format)
      : name_(std::move(name)), text_(decode_text(std::move(bytes))), format_(format) {}

  std::vector<TracedProjectile> read(double tick_rate) {
    if (is_wide_text(text_)) {
      fail(0, std::string(kWideText), "save it as UTF-8");
    }
    read_rows();
    settle_decimal_mark();
    const bool by_time = !columns_.contains("tick") ||
                         (format_.columns.contains("time") && !format_.columns.contains("tick"));
    const bool on_ticks =
        !by_time || std::all_of(rows_.begin(), rows_.end(),
                                [&](const CsvRow& row) { return is_on_a_tick(row, tick_rate); });

    std::vector<TracedProjectile> traced;
    std::map<std::string, std::size_t> places;
    for (const CsvRow& row : rows_) {
      const double tick = by_time ? number(row, "time") * tick_rate : number(row, "tick");
      if (tick < 0 || tick > 1e15) {
        fail(row.line, fmt::format("this {} is out of range", by_time ? "time" : "tick"));
      }
      const std::string id = columns_.contains("projectile") ? cell(row, "projectile") : "";
      const std::size_t place = places.emplace(id, places.size()).first->second;
      traced.resize(places.size(), {id, {}});
      traced[place].samples.push_back(
          {row.line, by_time && on_ticks ? std::round(tick) : tick, vector(row, kPosition),
           columns_.contains("vx") ? std::optional(vector(row, kVelocity)) : std::nullopt});
    }
    for (TracedProjectile& projectile : traced) {
      std::stable_sort(projectile.samples.begin(), projectile.samples.end(),
                       [](const Sample& a, const Sample& b) { return a.tick < b.tick; });
    }
    return traced;
  }

 private:
  using Columns = std::multimap<std::string, std::size_t>;

  [[noreturn]] void fail(std::size_t line, const std::string& message,
                         const std::string& hint = {}) const {
    throw FileError({.file = name_, .line = line, .message = message, .hint = hint});
  }

  std::string header_for(const std::string& role) const {
    const auto mapped = format_.columns.find(role);
    return mapped != format_.columns.end() ? std::string(trim(mapped->second)) : role;
  }

  Columns columns_in(const CsvRow& row) const {
    Columns found;
    for (const char* role : kTraceColumns) {
      const std::string header = header_for(role);
      const bool exactly = std::count(row.cells.begin(), row.cells.end(), header) > 0;
      for (std::size_t i = 0; i < row.cells.size(); ++i) {
        if (exactly ? row.cells[i] == header : key_of(row.cells[i]) == key_of(header)) {
          found.emplace(role, i);
        }
      }
    }
    return found;
  }

  /// The headers that a row with these columns lacks.
  std::vector<std::string> missing_from(const Columns& found) const {
    std::vector<std::string> missing;
    const bool has_velocity = found.contains("vx") || found.contains("vy") || found.contains("vz");
    for (const std::string role : kTraceColumns) {
      const bool needed =
          format_.columns.contains(role) || role.size() == 1 || (role[0] == 'v' && has_velocity) ||
          (role == "tick" && !found.contains("time") && !format_.columns.contains("time"));
      if (needed && !found.contains(role)) {
        missing.push_back(quote(header_for(role)) +
                          (role == "tick" && header_for(role) == role ? R"( or "time")" : ""));
      }
    }
    return missing;
  }

  /// The header is the first row, under any separator, that has the columns. Titles may be above
  /// it. A comment is the header only if no other row is, as in the files that NumPy writes.
  void read_rows() {
    constexpr int kMostTitleRows = 100;
    CsvRow likeliest;
    for (const char separator : {',', ';', '\t', '|'}) {
      CsvReader reader(text_, separator);
      std::optional<std::pair<CsvReader, CsvRow>> header;
      std::optional<CsvRow> row = reader.next();
      for (int tried = 0; row && tried < kMostTitleRows; ++tried, row = reader.next()) {
        const bool is_commented = row->cells[0].starts_with('#');
        if (missing_from(columns_in(*row)).empty() && (!header || !is_commented)) {
          header.emplace(reader, *row);
          if (!is_commented) {
            break;
          }
        }
        const auto likeness = [&](const CsvRow& r) {
          return std::pair(columns_in(r).size(), r.cells.size());
        };
        likeliest = likeness(*row) > likeness(likeliest) ? *row : likeliest;
      }
      if (header) {
        columns_ = columns_in(header->second);
        separator_ = separator;
        read_body(header->first, header->second);
        return;
      }
    }
    if (likeliest.cells.empty()) {
      fail(0, "the trace is empty");
    }
    fail(likeliest.line,
         fmt::format("the header has no column {}",
                     fmt::join(missing_from(columns_in(likeliest)), ", no ")),
         printable(fmt::format("it has {}; name yours as in --columns x=PosX",
                               fmt::join(likeliest.cells, ", "))));
  }

  void read_body(CsvReader& reader, const CsvRow& header) {
    for (const auto& [role, place] : columns_) {
      if (columns_.count(role) > 1) {
        fail(header.line, "two columns are named " + quote(header.cells[place]));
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

  /// A sample may start with '#' too: with a label such as "#7", or with a spreadsheet's error.
  bool is_comment(const CsvRow& row) const {
    const std::string& first = row.cells[0];
    if (!first.starts_with('#') || is_spreadsheet_error(first)) {
      return false;
    }
    return first.starts_with("# ") ||
           std::any_of(columns_.begin(), columns_.end(), [&](const auto& column) {
             const auto& [role, place] = column;
             return role != "projectile" &&
                    (place >= row.cells.size() || !is_number(row.cells[place]));
           });
  }

  /// A row of units, such as "s,m,m,m", has no number in any column of numbers.
  bool is_units(const CsvRow& row) const {
    return std::none_of(columns_.begin(), columns_.end(), [&](const auto& column) {
      const auto& [role, place] = column;
      return role != "projectile" && place < row.cells.size() &&
             (is_number(row.cells[place]) || is_spreadsheet_error(row.cells[place]));
    });
  }

  void settle_decimal_mark() {
    std::optional<char> mark = format_.decimal_mark;
    std::optional<std::pair<std::size_t, std::string>> doubtful;
    for (auto row = rows_.begin(); !mark && row != rows_.end(); ++row) {
      for (const auto& [role, place] : columns_) {
        const std::string text =
            role != "projectile" && place < row->cells.size() ? row->cells[place] : "";
        mark = mark ? mark : decimal_mark_in(text);
        // Between commas, a point can only be the decimal mark.
        if (!doubtful && text.find_first_of(separator_ == ',' ? "," : ".,") != std::string::npos) {
          doubtful = {row->line, text};
        }
      }
    }
    if (!mark && doubtful) {
      fail(doubtful->first,
           quote(doubtful->second) + " could have a decimal mark, or one for thousands",
           "give --decimal point or --decimal comma");
    }
    decimal_mark_ = mark.value_or('.');
  }

  const std::string& cell(const CsvRow& row, const std::string& role) const {
    const std::size_t place = columns_.find(role)->second;
    if (place >= row.cells.size() || row.cells[place].empty()) {
      fail(row.line, "this row has no " + header_for(role));
    }
    return row.cells[place];
  }

  double number(const CsvRow& row, const std::string& role) const {
    const std::optional<double> value = parse_cell(cell(row, role), decimal_mark_);
    if (!value) {
      fail(row.line,
           fmt::format("{} is {}, which is not a number with a decimal {}", header_for(role),
                       quote(cell(row, role)), decimal_mark_ == '.' ? "point" : "comma"));
    }
    return *value;
  }

  Real3 vector(const CsvRow& row, const Vector<const char*>& roles) const {
    Real3 v;
    for (const Axis axis : kAxes) {
      v[axis] = number(row, roles[format_.axes[axis]]) * format_.factors[axis];
    }
    return v;
  }

  /// Whether its time is a tick's, to the places that are written. If every row's is, the engine
  /// sampled at ticks, and 0.0167 means 1/60.
  bool is_on_a_tick(const CsvRow& row, double tick_rate) const {
    const double last_place = last_place_of(cell(row, "time"), decimal_mark_);
    const double time = number(row, "time");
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

std::vector<TracedProjectile> read_engine_trace(std::string bytes, const std::string& name,
                                                const TraceFormat& format, double tick_rate) {
  return TraceReader(std::move(bytes), name, format).read(tick_rate);
}

}  // namespace projsim
