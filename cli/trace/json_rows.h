// Parses one line of JSON into a row of a trace.
#pragma once

#include <memory>
#include <set>
#include <stdexcept>
#include <string_view>

#include "cli/trace/columns.h"
#include "cli/trace/trace.h"

namespace projsim {

/// Says why a line is not a row. The reader adds the file and the line.
struct BadRow : std::runtime_error {
  explicit BadRow(const std::string& message, std::string advice = {})
      : std::runtime_error(message), hint(std::move(advice)) {}

  std::string hint;
};

/// Each line must come from a `LineReader`, for its padding. Both parsers throw `BadRow`.
class JsonRowParser {
 public:
  explicit JsonRowParser(const Columns& columns);
  ~JsonRowParser();

  /// Finds a line's tick, and reads no more of the line than that takes.
  Tick parse_tick(std::string_view line);
  /// Replaces all of `row` but its line, and returns its tick. A row that names no entity is left
  /// with an empty one.
  Tick parse(std::string_view line, TraceRow& row);

  /// Returns the headers of the columns that some row has had.
  std::vector<std::string> columns_found() const;

 private:
  class Walker;  ///< simdjson is slow to compile, so only json_rows.cpp includes it.

  std::unique_ptr<Walker> walker_;
};

/// Returns whether `line` starts an object and ends before closing it.
bool is_unclosed_object(std::string_view line);

/// Returns the tick of a line that starts with it, as `{"tick":12,` does.
std::optional<Tick> leading_tick(std::string_view line);

}  // namespace projsim
