// Reads a text log, a summary or a recording back into one form, for comparing and viewing.
#pragma once

#include <projsim/simulation.h>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "io/log/header.h"
#include "io/log/summary.h"

namespace projsim {

/// A field of an event, as the log spells it.
struct LoggedField {
  std::string_view name;
  std::string_view value;

  friend bool operator==(const LoggedField&, const LoggedField&) = default;
};

/// An event of any kind, including one that a later release added.
struct LoggedEvent {
  Tick tick;
  Fixed time;
  std::string_view name;
  std::string_view projectile;  ///< The id, or empty if the event has no projectile.
  std::string_view details;     ///< The rest of the line.

  std::vector<LoggedField> fields() const;
  /// Returns the value of a field, or "" if the event has no such field.
  std::string_view field(std::string_view field_name) const;

  friend bool operator==(const LoggedEvent&, const LoggedEvent&) = default;
};

/// A parsed log. Its string views point into `text`.
struct Log {
  std::shared_ptr<const std::string> text;
  LogHeader header{};
  std::vector<LoggedEvent> events{};  ///< This is empty in a summary.
  Tally summary{};                    ///< This is empty in a full log.
  std::vector<StateSpan> spans{};
  Hash digest = 0;
};

/// Parses a recording, or a text log with any kind of line end and an optional byte-order mark.
/// Throws `FileError`, naming the file `name`, if the bytes are not a log or are damaged.
Log read_log(std::string bytes, const std::string& name);

/// Adds up a full log's events, or returns the totals that a summary states.
Tally totals_of(const Log& log);

}  // namespace projsim
