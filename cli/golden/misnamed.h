// Finds scenarios that a search by extension would skip, such as "new.txtbp".
#pragma once

#include "io/file/files.h"
#include "io/file/problem.h"

namespace projsim {

/// Whether a file is meant as a scenario, though its extension is no scenario's. It is if its
/// extension is a near miss, or if it parses as a scenario with a timeline and is not a backup.
bool is_misnamed_scenario(const Path& file);

/// The error to report for such a file.
Problem misnamed_scenario_error(const Path& file);

}  // namespace projsim
