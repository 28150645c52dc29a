#pragma once

#include <string_view>

#include "cli/golden/suite.h"

namespace projsim {

/// Whether projsim wrote it, even if it has been damaged since.
bool looks_like_a_golden(const Path& file);

/// Whether a golden, which must be readable, has any shot or hit.
bool has_shots_or_hits(const Path& golden);

/// With any folders that it needs. Throws `FileError`, also if a link leads out of the goldens.
void write_golden(const Case& subject, std::string_view log);

/// With any folders that this leaves empty. Throws likewise.
void remove_golden(const Case& subject);

}  // namespace projsim
