#pragma once

#include <projsim/simulation.h>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "io/log/header.h"
#include "io/log/tally.h"

namespace projsim {

/// A field as the log spells it.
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
  std::string_view projectile;  ///< Empty if it has none.
  std::string_view details;     ///< The rest of the line.

  std::vector<LoggedField> fields() const;
  /// Empty if it has no such field.
  std::string_view field(std::string_view field_name) const;

  friend bool operator==(const LoggedEvent&, const LoggedEvent&) = default;
};

/// A log, read back. Its views point into `text`.
struct Log {
  std::shared_ptr<const std::string> text;
  LogHeader header;
  std::vector<LoggedEvent> events;  ///< None in a summary.
  Tally summary;                    ///< Empty in a full log.
  std::vector<StateSpan> spans;
  Hash digest = 0;
};

/// Reads a recording; or a text log, with any line ends and a byte-order mark. Throws `FileError`,
/// for the file `name`, if it is no log or is damaged.
Log read_log(std::string bytes, const std::string& name);

/// The totals of its events; or, for a summary, those that it states.
Tally totals_of(const Log& log);

}  // namespace projsim
