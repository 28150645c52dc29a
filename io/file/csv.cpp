#include "io/file/csv.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "io/file/text.h"

namespace projsim {
namespace {

constexpr std::string_view kDigits = "0123456789";

char other_mark(char mark) { return mark == '.' ? ',' : '.'; }

/// Replaces a Unicode minus with "-", and each space or quote that groups thousands with "'".
std::string to_ascii_number(std::string_view number) {
  std::string text(number);
  for (const auto& [fancy, plain] : {std::pair<std::string_view, char>("\xe2\x88\x92", '-'),
                                     {"\xc2\xa0", '\''},
                                     {"\xe2\x80\xaf", '\''},
                                     {"\xe2\x80\x99", '\''},
                                     {" ", '\''}}) {
    for (std::size_t at = 0; (at = text.find(fancy, at)) != std::string::npos;) {
      text.replace(at, fancy.size(), 1, plain);
    }
  }
  return text;
}

/// A mark can group thousands if it has one to three digits before it, with no leading 0, and three
/// after it.
bool can_group_thousands(std::string_view number, std::size_t at) {
  const std::string_view before = number.substr(0, at);
  const std::size_t start = before.find_last_not_of(kDigits) + 1;
  const std::size_t end = std::min(number.find_first_not_of(kDigits, at + 1), number.size());
  const bool leads = before.find_first_of(kDigits) == start;
  return end - at == 4 && at > start && at - start <= 3 && (!leads || number[start] != '0') &&
         number.find_first_of("eE") == std::string_view::npos;
}

}  // namespace

std::optional<CsvRow> CsvReader::next() {
  while (!rest_.empty()) {
    CsvRow row{line_, {}};
    if (rest_.substr(std::min(rest_.find_first_not_of(" \t"), rest_.size())).starts_with('#')) {
      const std::string_view line = rest_.substr(0, rest_.find_first_of("\r\n"));
      CsvReader within_line = *this;
      within_line.rest_ = line;
      within_line.take_cells(row);
      rest_.remove_prefix(line.size());
    } else {
      take_cells(row);
    }
    rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest_.size()));
    ++line_;
    if (std::any_of(row.cells.begin(), row.cells.end(),
                    [](const std::string& cell) { return !cell.empty(); })) {
      return row;
    }
  }
  return std::nullopt;
}

void CsvReader::take_cells(CsvRow& row) {
  while (true) {
    row.offsets.push_back(static_cast<std::size_t>(rest_.data() - start_));
    row.cells.push_back(take_cell());
    if (!rest_.starts_with(separator_)) {
      return;
    }
    rest_.remove_prefix(1);
  }
}

std::string CsvReader::take_cell() {
  rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size()));
  std::string cell;
  while (rest_.starts_with('"')) {
    const std::size_t close = rest_.find('"', 1);
    if (close == std::string_view::npos) {
      open_quote_ = line_;
      rest_.remove_prefix(rest_.size());
      break;
    }
    const std::string_view quoted = rest_.substr(1, close - 1);
    line_ += static_cast<std::size_t>(std::count(quoted.begin(), quoted.end(), '\n'));
    rest_.remove_prefix(close + 1);
    cell.append(quoted).append(rest_.starts_with('"') ? "\"" : "");
  }
  const auto ends_cell = [&](char c) { return c == separator_ || c == '\r' || c == '\n'; };
  const std::string_view bare(rest_.begin(), std::find_if(rest_.begin(), rest_.end(), ends_cell));
  rest_.remove_prefix(bare.size());
  return std::string(trim(cell.empty() ? bare : std::string_view(cell.append(bare))));
}

std::optional<CsvHeader> find_csv_header(std::string_view text,
                                         const std::function<int(const CsvRow&)>& score) {
  constexpr int kMaxTitleRows = 100;
  std::optional<CsvHeader> header;
  int best = 0;
  for (const char separator : {',', ';', '\t', '|'}) {
    CsvReader reader(text, separator);
    std::optional<CsvRow> row = reader.next();
    for (int tried = 0; row && tried < kMaxTitleRows; ++tried, row = reader.next()) {
      if (const int points = score(*row); points > best) {
        best = points;
        header = {*row, separator, reader};
      }
    }
  }
  return header;
}

bool is_spreadsheet_error(std::string_view cell) {
  constexpr std::array<std::string_view, 9> kErrors{
      "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#ERROR!"};
  return std::find(kErrors.begin(), kErrors.end(), cell) != kErrors.end();
}

std::optional<char> decimal_mark_in(std::string_view number) {
  const std::size_t first = number.find_first_of(".,");
  const std::size_t last = number.find_last_of(".,");
  if (first == std::string_view::npos || (first == last && can_group_thousands(number, last))) {
    return std::nullopt;
  }
  return first != last && number[first] == number[last] ? other_mark(number[last]) : number[last];
}

double last_place_of(std::string_view number, char decimal_mark) {
  const std::string text = to_ascii_number(number);
  const std::size_t end = std::min(text.find_first_of("eE"), text.size());
  const std::size_t mark = text.find(decimal_mark);
  const double places = mark < end ? static_cast<double>(end - mark - 1) : 0;
  const double exponent = end < text.size() ? parse_double(text.substr(end + 1)).value_or(0) : 0;
  return std::pow(10, exponent - places);
}

std::optional<std::string> plain_number(std::string_view number, char decimal_mark) {
  const std::string text = to_ascii_number(number);
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] != other_mark(decimal_mark) && text[i] != '\'') {
      plain += text[i] == decimal_mark ? '.' : text[i];
    } else if (!can_group_thousands(text, i) || plain.find('.') != std::string::npos) {
      return std::nullopt;
    }
  }
  return parse_double(plain) ? std::optional(plain) : std::nullopt;
}

std::optional<double> parse_cell(std::string_view number, char decimal_mark) {
  const std::optional<double> value = parse_double(plain_number(number, decimal_mark).value_or(""));
  return value && std::isfinite(*value) ? value : std::nullopt;
}

}  // namespace projsim
