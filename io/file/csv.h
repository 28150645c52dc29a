// Reads CSV, and the numbers in it, as spreadsheets and engines write them in any locale.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace projsim {

struct CsvRow {
  std::size_t line = 0;
  std::vector<std::string> cells;      ///< With no spaces at either end.
  std::vector<std::size_t> offsets{};  ///< Where each cell starts in the text.
};

/// Reads rows as RFC 4180 defines them, with any separator and line ends. Empty rows are skipped.
/// A row that starts with '#' may be a comment, so it ends with its line whatever quotes it has.
class CsvReader {
 public:
  CsvReader(std::string_view text, char separator)
      : start_(text.data()), rest_(text), separator_(separator) {}

  std::optional<CsvRow> next();

  /// Returns the line of a quote that was never closed, if there is one.
  std::optional<std::size_t> open_quote() const { return open_quote_; }

 private:
  void take_cells(CsvRow& row);
  std::string take_cell();

  const char* start_;
  std::string_view rest_;
  char separator_;
  std::size_t line_ = 1;
  std::optional<std::size_t> open_quote_;
};

struct CsvHeader {
  CsvRow row;
  char separator;
  CsvReader body;  ///< Reads the rows below the header.
};

/// Finds the header, which may be below some titles, and with it the separator. The header is the
/// first row with the highest `score` under any separator. A row that scores 0 is never the header.
std::optional<CsvHeader> find_csv_header(std::string_view text,
                                         const std::function<int(const CsvRow&)>& score);

/// Returns whether a cell is what a spreadsheet writes for a failed formula.
bool is_spreadsheet_error(std::string_view cell);

/// Returns the decimal mark, if a number's spelling shows it. "1.5" and "1,234.5"
/// show a point, and "1.234.567" a comma; "1,234" and "12" show neither.
std::optional<char> decimal_mark_in(std::string_view number);

/// Returns the place value of a number's last digit: 0.0001 for both "0.0833" and "8.33E-02".
double last_place_of(std::string_view number, char decimal_mark);

/// Respells a number with a decimal point and no groups. Its thousands may be grouped by the other
/// mark, spaces or apostrophes.
std::optional<std::string> plain_number(std::string_view number, char decimal_mark);

/// Parses what `plain_number` takes, if it is finite.
std::optional<double> parse_cell(std::string_view number, char decimal_mark);

}  // namespace projsim
