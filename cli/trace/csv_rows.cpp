#include "cli/trace/csv_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "cli/trace/values.h"
#include "io/file/csv.h"
#include "io/file/problem.h"
#include "io/file/text.h"

namespace projsim {
namespace {

constexpr std::size_t kSampleSize = 1 << 20;

/// A column of CSV, as a member of JSON.
struct Member {
  std::string key;
  std::optional<Role> role{};
};

Member member_for(const std::string& header, const Columns& columns) {
  // An index such as that of "id[2]" is part of a field's name, and is no unit.
  const auto is_called = [&](std::string_view name) {
    const bool has_index = header.size() > 2 && header.ends_with(']') &&
                           parse_integer<int>(header.substr(header.size() - 2, 1));
    return has_index ? header == name : header_key(header) == header_key(name);
  };
  const auto mapped = std::find_if(columns.begin(), columns.end(),
                                   [&](const Column& column) { return is_called(column.header); });
  for (const auto& [name, role] : kRoles) {
    if (mapped != columns.end() ? lower_case(mapped->name) == name : is_called(name)) {
      return {mapped != columns.end() ? mapped->header : std::string(name), role};
    }
  }
  return {mapped != columns.end() ? mapped->header
                                  : header.substr(header.starts_with("# ") ? 2 : 0)};
}

class CsvConverter {
 public:
  CsvConverter(PlainFile& file, const Columns& columns) : file_(file), columns_(columns) {}

  /// The header is the first row, under any separator, that has a tick. A row of one cell or a
  /// comment is the header only if no other is, since a title may be the word "Frame".
  bool find_header() {
    const std::string sample = decode_text(file_.head(kSampleSize));
    const std::optional<CsvHeader> header = find_csv_header(sample, [&](const CsvRow& row) {
      const bool has_tick = std::any_of(row.cells.begin(), row.cells.end(), [&](auto& cell) {
        return member_for(cell, columns_).role == Role::kTick;
      });
      return !has_tick ? 0 : row.cells.size() == 1 ? 1 : row.cells[0].starts_with('#') ? 2 : 3;
    });
    if (header) {
      header_ = header->row;
      separator_ = header->separator;
      decimal_mark_ = find_decimal_mark(header->body);
    }
    return header.has_value();
  }

  void convert(const PlainFile::Write& write) {
    name_members();
    LineReader lines(file_, {}, file_.size(), kSampleSize);
    std::string out;
    std::uint64_t written = 1;
    while (const std::optional<std::string_view> line = lines.next()) {
      line_ = lines.start().line;
      if (line_ <= header_.line) {
        continue;
      }
      // A quoted cell may go on over several lines.
      std::string text(*line);
      bool is_open = has_open_quote(text);
      for (std::optional<std::string_view> more; is_open && (more = lines.next());) {
        (text += '\n') += *more;
        is_open = std::count(more->begin(), more->end(), '"') % 2 == 0;
      }
      const std::optional<CsvRow> row = CsvReader(text, separator_).next();
      out.assign(static_cast<std::size_t>(line_ - written), '\n');
      written = line_;
      if (lines.is_unended() && lines.start().line == line_ && !trim(text).starts_with('#') &&
          (is_open || file_.is_cut_short() || (row && row->cells.size() < header_.cells.size()))) {
        out += '{';  // The last line is half written, and stays so.
      } else if (is_open) {
        fail("a quote is never closed");
      } else if (row && is_data(*row)) {
        append_row(out, row->cells);
      }
      write(out);
    }
  }

 private:
  [[noreturn]] void fail(const std::string& message) const {
    throw FileError(
        {.file = file_.name(), .line = static_cast<std::size_t>(line_), .message = message});
  }

  bool has_open_quote(const std::string& text) const {
    CsvReader reader(text, separator_);
    return text.find('"') != std::string::npos && (reader.next(), reader.open_quote());
  }

  /// Returns the mark that the first number to show one has.
  static std::optional<char> find_decimal_mark(CsvReader rest) {
    while (const std::optional<CsvRow> row = rest.next()) {
      for (const std::string& cell : row->cells) {
        if (const auto mark = decimal_mark_in(cell);
            mark && parse_cell(cell, *mark) && cell.find(*mark) != std::string::npos) {
          return mark;
        }
      }
    }
    return std::nullopt;
  }

  void name_members() {
    line_ = header_.line;
    std::set<std::string> keys;
    for (const std::string& header : header_.cells) {
      members_.push_back(member_for(header, columns_));
      if (!header.empty() && !keys.insert(members_.back().key).second) {
        fail("two columns are named " + quote(header));
      }
    }
  }

  /// Returns false for a repeated header, a comment, and a row of units right below the header.
  bool is_data(const CsvRow& row) {
    if (row.cells == header_.cells) {
      is_below_header_ = true;
      return false;
    }
    const auto is_number = [](const std::string& cell) { return parse_double(cell).has_value(); };
    const bool has_number = std::any_of(row.cells.begin(), row.cells.end(), is_number);
    if (row.cells[0].starts_with("# ") || (row.cells[0].starts_with('#') && !has_number)) {
      return false;
    }
    return !std::exchange(is_below_header_, false) || has_number;
  }

  void append_row(std::string& out, const std::vector<std::string>& cells) const {
    out += '{';
    for (std::size_t i = 0; i < cells.size(); ++i) {
      // A decimal comma with no quotes would shift every cell after it.
      if (i >= members_.size() && !cells[i].empty()) {
        fail(fmt::format("this row has {} cells, but the header has {}", cells.size(),
                         members_.size()));
      }
      if (!cells[i].empty() && !members_[i].key.empty()) {
        append_quoted(out += out.back() == '{' ? "" : ",", members_[i].key);
        (out += ':') += json_for(cells[i], members_[i]);
      }
    }
    out += '}';
  }

  std::string json_for(const std::string& cell, const Member& member) const {
    if (member.role.value_or(Role::kTick) != Role::kTick) {
      // The names "7" and "007" differ, but a spreadsheet may write the first as "7.0".
      return cell.ends_with(".0") && parse_double(cell) ? cell : quote(cell);
    }
    // A hexadecimal checksum such as "00001e02" is not the number 100.
    constexpr std::size_t kShortestChecksum = 8;
    if (cell.size() >= kShortestChecksum &&
        cell.find_first_not_of("0123456789eE") == std::string::npos &&
        cell.find_first_of("eE") != std::string::npos) {
      return quote(cell);
    }
    if (decimal_mark_ != ',' && parse_double(cell)) {
      return cell;
    }
    if (const std::string word = lower_case(cell); word == "true" || word == "false") {
      return word;
    }
    // If no number shows the decimal mark, a cell such as "1,234" stays text.
    const std::string number =
        decimal_mark_ ? plain_number(cell, *decimal_mark_).value_or(cell) : cell;
    return parse_double(number) ? number : quote(cell);
  }

  PlainFile& file_;
  const Columns& columns_;
  CsvRow header_;
  std::vector<Member> members_;
  char separator_ = ',';
  std::optional<char> decimal_mark_;
  std::uint64_t line_ = 0;
  bool is_below_header_ = true;
};

}  // namespace

bool convert_csv_to_json(PlainFile& file, const Columns& columns) {
  CsvConverter converter(file, columns);
  if (!converter.find_header()) {
    return false;
  }
  file.rewrite([&](const PlainFile::Write& write) { converter.convert(write); });
  return true;
}

}  // namespace projsim
