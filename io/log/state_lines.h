// What `projsim state` prints: JSON lines, which docs/log-format.md describes. Other releases
// bisect against this one through them, so a member may be added but never changed.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "io/file/output.h"
#include "io/log/header.h"
#include "io/log/snapshot.h"

namespace projsim {

inline constexpr std::string_view kStateFormat = "projsim-state";
inline constexpr std::uint32_t kStateFormatVersion = 1;

/// The last line. It says how the run ended, if it was run to its end.
struct LastLine {
  std::optional<RunEnd> run{};
};

void write_state_line(Output& output, const LogHeader& header);
void write_state_line(Output& output, const TickHashes& hashes);
void write_state_line(Output& output, const LastLine& last);

/// All the lines for one tick, from the header to the last.
void write_state(Output& output, const LogHeader& header, const TickHashes& hashes,
                 const Snapshot& snapshot);

/// The first is for a kind of line that a later release added, or a line that is not ours.
using StateLine = std::variant<std::monostate, LogHeader, TickHashes, Entity, LastLine>;

/// Throws `FileError`, for this line of the file `name`, if it is one of ours and is damaged.
StateLine read_state_line(std::string_view line, const std::string& name, std::size_t number);

/// "0x" and sixteen hexadecimal digits, in two's complement.
std::string raw_bits(Fixed number);

}  // namespace projsim
