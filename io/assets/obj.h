#pragma once

#include <projsim/scenario.h>

#include <string>

namespace projsim {

/// The faces of every object and group in Wavefront OBJ text. Throws `FileError`, for file `name`.
Mesh read_obj(const std::string& text, const std::string& name);

}  // namespace projsim
