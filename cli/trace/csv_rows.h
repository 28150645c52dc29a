// Turns a trace in CSV into JSON lines, so that one reader serves both.
#pragma once

#include "cli/trace/columns.h"
#include "cli/trace/plain_file.h"

namespace projsim {

/// Rewrites `file` with each row on the line on which it began. Returns false, and changes nothing,
/// if no row near the top is a header with a tick. Throws `FileError`.
bool convert_csv_to_json(PlainFile& file, const Columns& columns);

}  // namespace projsim
