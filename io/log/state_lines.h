// Writes and reads the JSON lines of `projsim state`, which docs/reference/log-format.md describes.
// `bisect` reads these lines from other releases, so a member may be added but never changed.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "io/file/output.h"
#include "io/log/header.h"
#include "io/log/snapshot.h"

namespace projsim {

/// The last line, which says how the run ended if it was run to its end.
struct LastLine {
  std::optional<RunEnd> run{};
};

void write_state_line(Output& output, const LogHeader& header);
void write_state_line(Output& output, const TickHashes& hashes);
void write_state_line(Output& output, const LastLine& last);

/// Writes all the lines for one tick, from the header to the last line.
void write_state(Output& output, const LogHeader& header, const TickHashes& hashes,
                 const Snapshot& snapshot);

/// `std::monostate` stands for a kind of line from a later release, or another program's line.
using StateLine = std::variant<std::monostate, LogHeader, TickHashes, Entity, LastLine>;

/// Parses line `number` of the file `name`. Throws `FileError` if it is a damaged line of state.
StateLine read_state_line(std::string_view line, const std::string& name, std::size_t number);

/// Returns "0x" and sixteen hexadecimal digits, in two's complement.
std::string raw_bits(Fixed number);

}  // namespace projsim
