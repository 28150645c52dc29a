// Files that the build puts inside the program.
#pragma once

#include <string_view>

namespace projsim::embedded {

std::string_view viewer_body();
std::string_view viewer_style();
std::string_view viewer_script();
std::string_view three_js();

/// The scenario's .proto files, one after another.
std::string_view schema_text();
/// The same, as a `FileDescriptorSet` with their comments.
std::string_view schema_descriptors();

}  // namespace projsim::embedded
