#pragma once

#include <string>

#include "io/file/problem.h"

namespace projsim {

/// The error for the file `name`, which holds `bytes` where a recording should be.
FileError not_a_recording(const std::string& name, std::string bytes);

}  // namespace projsim
