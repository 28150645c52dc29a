#include "io/message/sheet_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "io/file/limits.h"

namespace projsim {
namespace {

constexpr std::string_view kRemarkHint = "to keep a column as a remark, start its header with #";

bool is_blank_cell(std::string_view cell) {
  return plain_symbols(cell).empty() || is_any_word(cell, " - -- n/a ");
}

bool starts_with_number(std::string_view cell) {
  const std::string number = split_unit(cell).number;
  return parse_cell(number, '.') || parse_cell(number, ',');
}

/// "# old" is a remark, but "#7" is a label and "#REF!" a failed formula.
bool is_remark_cell(std::string_view cell) {
  return cell.starts_with('#') && !is_spreadsheet_error(cell) &&
         cell.find_first_of("0123456789") != 1;
}

/// Returns what two columns that would give the same thing have in common.
std::string target_of(const SheetColumn& column) {
  return column.field.steps.empty() ? fmt::format("{} {} {}", static_cast<int>(column.role),
                                                  column.step.number, column.step.unit)
                                    : column.field.path();
}

/// Trims a cell of no-break spaces too, which come with text that is pasted from a web page.
std::string trimmed_cell(std::string_view name) {
  constexpr std::string_view kNoBreak = "\xc2\xa0";
  while (name.starts_with(kNoBreak) || name.ends_with(kNoBreak)) {
    name = trim(name.substr(name.starts_with(kNoBreak) ? kNoBreak.size() : 0,
                            name.size() - kNoBreak.size()));
  }
  return std::string(name);
}

}  // namespace

bool is_any_word(std::string_view cell, std::string_view words) {
  const std::string word = lower_case(plain_symbols(cell));
  return word.find(' ') == std::string::npos && words.find(' ' + word + ' ') != std::string::npos;
}

SheetTable::SheetTable(std::string_view text, const std::string& file, double metre,
                       SheetReport& report)
    : text_(text), file_(file), metre_(metre), report_(report), lines_(text) {
  require_text();
  CsvHeader header = find_header();
  header_ = std::move(header.row);
  separator_ = header.separator;
  for (const std::string& cell : header_.cells) {
    columns_.push_back(column_for(cell));
  }
  is_refused_.resize(columns_.size());
  name_column_ = *find(ColumnRole::kName);
  read_body(header.body);
  check_columns();
  find_decimal_mark();
  if (rows_.empty() && report_.errors.empty()) {
    throw FileError(problem_at(header_.offsets[0], "there is no weapon below the header",
                               "a weapon's row has a name and at least one value"));
  }
}

void SheetTable::require_text() const {
  constexpr std::string_view kHint = "save it as \"CSV UTF-8\"";
  if (is_wide_text(text_) || !looks_like_text(text_)) {
    throw FileError({.file = file_,
                     .message = std::string(is_wide_text(text_) ? kWideText : "this is not text"),
                     .hint = std::string(kHint)});
  }
  if (const std::optional<std::size_t> offset = find_invalid_utf8(text_)) {
    throw FileError(
        problem_at(*offset, "this character is not UTF-8; the file may be in Windows-1252", kHint));
  }
}

CsvHeader SheetTable::find_header() const {
  enum Score : std::uint8_t { kNoName, kOnlyName, kCommented, kHeader };
  const auto score = [](const CsvRow& row) -> int {
    if (std::none_of(row.cells.begin(), row.cells.end(), is_name_header)) {
      return kNoName;
    }
    const bool has_values = std::any_of(row.cells.begin(), row.cells.end(), [](const auto& cell) {
      return !is_name_header(cell) && column_for(cell).is_read();
    });
    return !has_values ? kOnlyName : row.cells[0].starts_with('#') ? kCommented : kHeader;
  };
  const std::optional<CsvHeader> header = find_csv_header(text_, score);
  if (!header) {
    throw FileError(
        {.file = file_,
         .message = trim(text_).empty() ? "the spreadsheet is empty"
                                        : R"(no row is a header with a column "Name" or "Weapon")",
         .hint = "a spreadsheet of weapons starts with a header such as Name,Damage,RPM"});
  }
  if (score(header->row) == kOnlyName) {
    throw FileError(problem_at(header->row.offsets[0],
                               "the header has no known column other than the name",
                               "each weapon is a row, below a header such as Name,Damage,RPM"));
  }
  return *header;
}

void SheetTable::read_body(CsvReader& body) {
  std::vector<CsvRow> rows;
  std::size_t fewest_cells = SIZE_MAX;
  while (std::optional<CsvRow> row = body.next()) {
    const std::size_t count = row->cells.size();
    row->cells.resize(std::max(count, columns_.size()));
    row->offsets.resize(row->cells.size(), row->offsets.back());
    for (std::string& cell : row->cells) {
      cell = is_blank_cell(cell) ? "" : trimmed_cell(cell);
    }
    if (rows.empty() && is_row_of_units(*row)) {
      for (std::size_t i = 0; i < columns_.size(); ++i) {
        std::string unit = row->cells[i];
        std::erase_if(unit, [](char c) { return c == '(' || c == ')' || c == '[' || c == ']'; });
        if (!unit.empty() && columns_[i].dimension != Dimension::kText) {
          columns_[i].unit = unit;
        }
      }
    } else if (is_weapon(*row)) {
      fewest_cells = std::min(fewest_cells, count);
      rows.push_back(std::move(*row));
      require_within(Limit::kObjects, rows.size(), "the number of weapons", file_);
    }
  }
  if (const std::optional<std::size_t> line = body.open_quote()) {
    throw FileError({.file = file_, .line = *line, .message = "a quote is never closed"});
  }
  keep_sound_rows(std::move(rows), fewest_cells);
}

void SheetTable::keep_sound_rows(std::vector<CsvRow> rows, std::size_t fewest_cells) {
  std::map<std::string, std::size_t> lines;
  for (CsvRow& row : rows) {
    // A decimal comma with no quotes would shift every cell after it, even if the last is empty.
    if (row.cells.size() > columns_.size() &&
        ((separator_ == ',' && row.cells.size() > fewest_cells) ||
         std::any_of(row.cells.begin() + std::ssize(columns_), row.cells.end(),
                     [](const std::string& extra) { return !extra.empty(); }))) {
      add_error(problem_at(row.offsets[columns_.size()],
                           fmt::format("this row has {} cells, but the header has {}",
                                       row.cells.size(), columns_.size()),
                           "a cell that holds the separator needs quotes around it"));
    } else if (const auto [first, is_new] = lines.emplace(row.cells[name_column_], row.line);
               !is_new) {
      add_error(problem_at(row.offsets[name_column_],
                           fmt::format("{} is also the name of the weapon on line {}",
                                       quote(first->first), first->second),
                           "rename one of them, or start its name with # to leave it out"));
    } else {
      rows_.push_back(std::move(row));
    }
  }
}

/// A row such as ",hp,rpm,ms" has no name and no number, and at least one unit.
bool SheetTable::is_row_of_units(const CsvRow& row) const {
  const std::string& name = row.cells[name_column_];
  if ((!name.empty() && !is_any_word(name, " unit units (unit) (units) ")) ||
      std::any_of(row.cells.begin(), row.cells.end(), [](const std::string& cell) {
        return starts_with_number(cell) && !cell.starts_with("1/");
      })) {
    return false;
  }
  for (std::size_t i = 1; i < columns_.size(); ++i) {
    if (!row.cells[i].empty() && columns_[i].dimension != Dimension::kText) {
      return true;
    }
  }
  return false;
}

/// Returns false for a remark, a section's title, a row of totals and a repeated header.
bool SheetTable::is_weapon(const CsvRow& row) {
  const std::string& name = row.cells[name_column_];
  if (is_remark_cell(row.cells[0]) || is_remark_cell(name)) {
    return false;
  }
  bool has_values = false;
  bool repeats_header = true;
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    const std::string& cell = row.cells[i];
    const bool may_be_title = i == 0 && name.empty() && !starts_with_number(cell);
    has_values |= columns_[i].is_read() && i != name_column_ && !cell.empty() && !may_be_title;
    repeats_header &= !columns_[i].is_read() || cell == trimmed_cell(header_.cells[i]);
  }
  if (!has_values || repeats_header) {
    return false;
  }
  const std::size_t offset = row.offsets[name_column_];
  constexpr std::string_view kTotals = " total totals subtotal sum average avg mean median ";
  constexpr std::string_view kHint = "to keep a row as a remark, start it with #";
  if (is_any_word(name.empty() ? row.cells[0] : name, kTotals)) {
    add_warning(
        problem_at(offset, "this row looks like a summary, so it is not read as a weapon", kHint));
  } else if (name.empty() || is_spreadsheet_error(name)) {
    add_error(problem_at(offset, "this row has values, but no name", kHint));
  } else if (is_name_header(name) &&
             std::none_of(row.cells.begin(), row.cells.end(), starts_with_number)) {
    throw FileError(problem_at(offset, "this header differs from the one above",
                               "save each table as a file of its own"));
  } else {
    return true;
  }
  return false;
}

void SheetTable::check_columns() {
  std::map<std::string, std::size_t> targets;
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    const SheetColumn& column = columns_[i];
    const std::string& header = header_.cells[i];
    const auto refuse = [&](const std::string& message, std::string_view hint) {
      error(header_of(i), message, hint);
      is_refused_[i] = true;
    };
    if (header.empty()) {
      const auto has_cell = [&](const CsvRow& row) { return !row.cells[i].empty(); };
      if (std::any_of(rows_.begin(), rows_.end(), has_cell)) {
        add_warning(problem_at(header_.offsets[i],
                               fmt::format("column {} has no header, so it is not read", i + 1),
                               kRemarkHint));
      }
    } else if (column.role == ColumnRole::kUnknown) {
      const std::string hint = suggest_header(header);
      warn(header_of(i), "is unknown, so it is not read",
           hint.empty() ? kRemarkHint : std::string_view(hint));
    } else if (column.role == ColumnRole::kRemark) {
      // "# Pellets" may mean the number of pellets.
      if (is_any_word(header.substr(1), " pellets ")) {
        warn(header_of(i), "is treated as a remark, so it is not read",
             "to read it, remove the #; to keep it as a remark, start it with ##");
      }
    } else if (const auto [first, is_new] = targets.emplace(target_of(column), i); !is_new) {
      refuse("gives the same thing as the column " + quote(header_.cells[first->second]),
             kRemarkHint);
    } else if (first->first == "launcher.name" || first->first == "projectile.name" ||
               first->first == "launcher.projectile") {
      refuse("cannot be given, since it is always the weapon's name", kRemarkHint);
    } else if (column.dimension != Dimension::kText && !is_unit_of(column.unit, column.dimension)) {
      refuse(fmt::format("has the unit {}, which cannot be converted", quote(column.unit)),
             fmt::format("the column takes {}; {}", units_in_words(column.dimension), kRemarkHint));
    }
  }
}

/// The mark is known if some numbers show it, and none shows the other.
void SheetTable::find_decimal_mark() {
  std::set<char> marks;
  for (const CsvRow& row : rows_) {
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      if (columns_[i].dimension != Dimension::kText &&
          row.cells[i].find_first_of(".,") != std::string::npos) {
        const std::string number = split_unit(row.cells[i]).number;
        if (const auto mark = decimal_mark_in(number); mark && parse_cell(number, *mark)) {
          marks.insert(*mark);
        }
      }
    }
  }
  if (marks.size() == 1) {
    decimal_mark_ = *marks.begin();
  }
}

std::optional<std::size_t> SheetTable::find(ColumnRole role) const {
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    if (columns_[i].role == role) {
      return i;
    }
  }
  return std::nullopt;
}

std::optional<SheetCell> SheetTable::cell(const CsvRow& row, ColumnRole role) const {
  const std::optional<std::size_t> column = find(role);
  return column && !row.cells[*column].empty() ? std::optional(SheetCell{&row, *column})
                                               : std::nullopt;
}

std::optional<double> SheetTable::parse_number(SheetCell cell, const std::string& number) {
  const std::optional<char> shown = decimal_mark_in(number);
  // In a file that is separated by commas, a point is the decimal mark unless a number shows not.
  if (!shown && !decimal_mark_ && starts_with_number(number) &&
      number.find_first_of(separator_ == ',' ? "," : ".,") != std::string::npos) {
    error(cell, "could have a decimal mark or a thousands separator",
          "save it with no thousands separator, or with more or fewer than three decimals");
    return std::nullopt;
  }
  const std::optional<double> value =
      parse_cell(number, shown.value_or(decimal_mark_.value_or('.')));
  if (!value) {
    error(cell, is_spreadsheet_error(cell.text()) ? "is a formula's error" : "is not a number",
          "a cell with no value is empty, or \"-\"");
  }
  return value;
}

std::optional<Measure> SheetTable::measure(SheetCell cell) {
  const SheetColumn& column = columns_[cell.column];
  const auto [written, own_unit] = split_unit(cell.text());
  const std::optional<double> number =
      is_refused_[cell.column] ? std::nullopt : parse_number(cell, written);
  if (!number) {
    return std::nullopt;
  }
  const std::string& unit = own_unit.empty() ? column.unit : own_unit;
  const std::optional<Measure> value = convert_unit(*number, unit, column.dimension, metre_);
  if (unit.empty() && !column.doubt.empty()) {
    error(header_of(cell.column), fmt::format("could be {}", column.doubt));
    is_refused_[cell.column] = true;
  } else if (!value) {
    error(cell, "is not a number with a known unit",
          fmt::format("the column takes {}", units_in_words(column.dimension)));
  } else if (value->is_share && written.starts_with('+')) {
    error(cell, "could be a bonus or a total", "write the total with no +, as 150% or 1.5x");
  } else if (column.dimension == Dimension::kShare && unit.empty() && *number > 1) {
    error(cell, "is more than 1, which means 100%", "for a percentage, add (%) to the header");
  } else if (column.dimension == Dimension::kCount &&
             (*number < 0 || *number > UINT32_MAX || *number != std::floor(*number))) {
    error(cell, "is not a whole number from 0 to 4294967295");
  } else {
    if (own_unit.empty() && unit == "%" && *number > 0 && *number < 1) {
      warn(cell, "is read as less than 1%", "write the % in the cell, or take it from the header");
    }
    return value;
  }
  return std::nullopt;
}

std::optional<double> SheetTable::distance_in_header(std::size_t column) {
  const auto& [written, unit] = columns_[column].step;
  const std::optional<double> number = parse_number(header_of(column), written);
  return number ? std::optional(convert_unit(*number, unit, Dimension::kLength, metre_)->number)
                : std::nullopt;
}

std::string SheetTable::describe(SheetCell cell) const {
  return cell.row == &header_
             ? fmt::format("the column {} ", quote(cell.text()))
             : fmt::format("{} of {} is {}, which ", printable(header_.cells[cell.column]),
                           quote(cell.row->cells[name_column_]), quote(cell.text()));
}

void SheetTable::error(SheetCell cell, std::string_view message, std::string_view hint) {
  add_error(problem_at(cell.offset(), describe(cell).append(message), hint));
}

void SheetTable::warn(SheetCell cell, std::string_view message, std::string_view hint) {
  add_warning(problem_at(cell.offset(), describe(cell).append(message), hint));
}

Problem SheetTable::problem_at(std::size_t offset, std::string message,
                               std::string_view hint) const {
  const auto [line, column] = lines_.position_of(offset);
  return {.file = file_,
          .line = line,
          .column = column,
          .message = std::move(message),
          .hint = std::string(hint)};
}

void SheetTable::add_error(const Problem& problem) {
  // A cell is read again for each row that inherits it.
  if (std::any_of(report_.errors.begin(), report_.errors.end(), [&](const Problem& other) {
        return other.line == problem.line && other.column == problem.column;
      })) {
    return;
  }
  report_.errors.push_back(problem);
  stop_if_too_many(report_.errors);
}

void SheetTable::add_warning(Problem problem) {
  if (report_.warnings.size() < limit_value(Limit::kErrors)) {
    problem.severity = Problem::Severity::kWarning;
    report_.warnings.push_back(std::move(problem));
  }
}

}  // namespace projsim
