// The files that the build compiles into the program. Embedded.cmake defines these functions.
#pragma once

#include <string_view>
#include <utility>
#include <vector>

namespace projsim::embedded {

std::string_view viewer_body();
std::string_view viewer_style();
std::string_view viewer_script();
std::string_view three_js();
std::string_view trace_body();
std::string_view trace_script();
std::string_view watch_script();

std::string_view echarts_js();
std::string_view chart_svg_script();
std::string_view chart_page_script();
std::string_view chart_style();

/// The scenario's .proto files, concatenated.
std::string_view schema_text();
/// The scenario's .proto files as a `FileDescriptorSet`, with their comments.
std::string_view schema_descriptors();

// The files in cli/starter, which `projsim init` writes.
std::string_view starter_scenario();
std::string_view starter_gitattributes();
std::string_view starter_github();
std::string_view starter_gitlab();
/// The path in cli/starter/engines, such as "godot/projsim.txtpb", and the content of each file.
std::vector<std::pair<std::string_view, std::string_view>> starter_engine_files();

}  // namespace projsim::embedded
