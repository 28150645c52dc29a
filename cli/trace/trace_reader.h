// Opens a file of any kind as a source of ticks.
#pragma once

#include <memory>

#include "cli/trace/columns.h"
#include "cli/trace/plain_file.h"
#include "cli/trace/trace.h"

namespace projsim {

/// Reads a trace in JSON lines or CSV, with its rows in any order. Its memory does not grow with
/// its length if the ticks are in order. Throws `FileError`, as it does if there is no row.
std::unique_ptr<TraceSource> read_trace(PlainFile file, const Columns& columns);

/// Returns whether the file is a log or a recording, even a damaged one.
bool is_a_log(PlainFile& file);

/// Reads a trace, an external game's log, or the events of the simulator's log or recording.
std::unique_ptr<TraceSource> read_any_trace(PlainFile file, const Columns& columns);

std::vector<TraceFacts> facts_of(const std::vector<std::unique_ptr<TraceSource>>& sources);

/// Throws `std::runtime_error` if no row of any source had one of the columns.
void require_columns_found(const Columns& columns, const std::vector<TraceFacts>& facts);

}  // namespace projsim
