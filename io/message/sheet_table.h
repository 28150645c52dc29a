// A spreadsheet as a table: its columns, the rows that are weapons, and the numbers in their cells.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/file/csv.h"
#include "io/file/text.h"
#include "io/message/sheet.h"
#include "io/message/sheet_columns.h"

namespace projsim {

/// One cell of a table.
struct SheetCell {
  const CsvRow* row;
  std::size_t column;

  const std::string& text() const { return row->cells[column]; }
  std::size_t offset() const { return row->offsets[column]; }
};

class SheetTable {
 public:
  /// Adds problems to `report`. Throws `FileError` if the text is no table of weapons.
  SheetTable(std::string_view text, const std::string& file, double metre, SheetReport& report);

  const std::vector<SheetColumn>& columns() const { return columns_; }
  /// The rows that are weapons. Each has a cell for every column, and a blank cell is empty.
  const std::vector<CsvRow>& rows() const { return rows_; }
  SheetCell header_of(std::size_t column) const { return {&header_, column}; }

  /// Returns the first column that has the role.
  std::optional<std::size_t> find(ColumnRole role) const;
  /// Returns the row's cell in that column, unless it is empty.
  std::optional<SheetCell> cell(const CsvRow& row, ColumnRole role) const;

  /// Returns the number in a cell that is not empty, or else reports why there is none.
  std::optional<Measure> measure(SheetCell cell);
  /// Returns the distance in a header such as "Damage at 25 m", or else reports why there is none.
  std::optional<double> distance_in_header(std::size_t column);

  /// The message goes on from the cell's description, as in `Reload of "AK-47" is "soon", `.
  void error(SheetCell cell, std::string_view message, std::string_view hint = {});
  void warn(SheetCell cell, std::string_view message, std::string_view hint = {});

 private:
  void require_text() const;
  CsvHeader find_header() const;
  void read_body(CsvReader& body);
  /// Leaves out, with an error, each row that has too many cells or a name that is taken.
  void keep_sound_rows(std::vector<CsvRow> rows, std::size_t fewest_cells);
  bool is_row_of_units(const CsvRow& row) const;
  bool is_weapon(const CsvRow& row);
  void check_columns();
  void find_decimal_mark();
  std::optional<double> parse_number(SheetCell cell, const std::string& number);

  std::string describe(SheetCell cell) const;
  Problem problem_at(std::size_t offset, std::string message, std::string_view hint) const;
  void add_error(const Problem& problem);
  void add_warning(Problem problem);

  std::string_view text_;
  const std::string& file_;
  double metre_;
  SheetReport& report_;
  LineIndex lines_;
  CsvRow header_;
  char separator_ = ',';
  std::optional<char> decimal_mark_;
  std::vector<SheetColumn> columns_;
  std::vector<bool> is_refused_;  ///< For each column, whether an error stands for all its cells.
  std::size_t name_column_ = 0;
  std::vector<CsvRow> rows_;
};

/// Whether a cell is one of `words`, which have a space before and after each, in any case.
bool is_any_word(std::string_view cell, std::string_view words);

}  // namespace projsim
