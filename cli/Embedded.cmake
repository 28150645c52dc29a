# projsim_embedded defines what embedded.h declares.
add_library(projsim_embedded OBJECT)
target_compile_features(projsim_embedded PRIVATE cxx_std_20)
target_include_directories(projsim_embedded PRIVATE ${PROJECT_SOURCE_DIR})
set_target_properties(projsim_embedded PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

function(embed name)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/generated/${name}.cpp)
  list(JOIN ARGN "|" inputs)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DOUTPUT=${output} -DINPUTS=${inputs} -P
            ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
    DEPENDS ${ARGN} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
    COMMENT "Embedding ${name}"
    VERBATIM)
  target_sources(projsim_embedded PRIVATE ${output})
endfunction()

set(starter ${CMAKE_CURRENT_SOURCE_DIR}/starter)
embed(starter_scenario ${starter}/first_duel.txtpb)
embed(starter_gitattributes ${starter}/gitattributes)
embed(starter_github ${starter}/github.yml)
embed(starter_gitlab ${starter}/gitlab.yml)

file(GLOB_RECURSE engine_files CONFIGURE_DEPENDS RELATIVE ${starter}/engines ${starter}/engines/*)
list(FILTER engine_files EXCLUDE REGEX "__pycache__")
foreach(file IN LISTS engine_files)
  file(READ ${starter}/engines/${file} text)
  string(APPEND engine_entries "{\"${file}\", R\"starter(${text})starter\"},\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${starter}/engines/${file})
endforeach()
set(output ${CMAKE_CURRENT_BINARY_DIR}/generated/starter_engine_files.cpp)
file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[#include "cli/embedded.h"
auto projsim::embedded::starter_engine_files() -> decltype(starter_engine_files()) {
  return {@engine_entries@};
}
]])
target_sources(projsim_embedded PRIVATE ${output})

set(page ${CMAKE_CURRENT_SOURCE_DIR}/view/page)
set(scripts page timeline event_filter event_list link keys run shapes bodies old_bodies shaders paths overlays stage shot_events inspector main)
set(trace_scripts page timeline event_filter event_list link keys trace_cells trace_data trace_camera trace_stage
                  trace_plot trace_inspector trace_events trace_main)
list(TRANSFORM scripts REPLACE ".+" "${page}/\\0.js")
list(TRANSFORM trace_scripts REPLACE ".+" "${page}/\\0.js")
embed(viewer_body ${page}/body.html)
embed(viewer_style ${page}/style.css)
embed(viewer_script ${scripts})
embed(trace_body ${page}/trace_body.html)
embed(trace_script ${trace_scripts})
embed(watch_script ${CMAKE_CURRENT_SOURCE_DIR}/page/watch.js)

require_npm_package(three)
find_program(PROJSIM_ESBUILD esbuild HINTS ${PROJSIM_NODE_MODULES}/.bin REQUIRED DOC "esbuild, which bundles three.js")
set(bundle ${CMAKE_CURRENT_BINARY_DIR}/generated/three.js)
add_custom_command(
  OUTPUT ${bundle}
  COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=${PROJSIM_NODE_MODULES} ${PROJSIM_ESBUILD} ${page}/three_bundle.mjs --bundle
          --minify --global-name=THREE --legal-comments=none --log-level=warning --outfile=${bundle}
  DEPENDS ${page}/three_bundle.mjs ${PROJSIM_NODE_MODULES}/three/package.json
  VERBATIM)
embed(three_js ${page}/three_licence.txt ${bundle})

require_npm_package(echarts)
set(page ${CMAKE_CURRENT_SOURCE_DIR}/chart/page)
set(scripts table series_style scale line_labels kill_strip line_chart bar_chart chart_spec range_card)
list(TRANSFORM scripts REPLACE ".+" "${page}/\\0.js")
embed(echarts_js ${page}/echarts_notice.txt ${PROJSIM_NODE_MODULES}/echarts/dist/echarts.common.min.js)
embed(chart_svg_script ${scripts} ${page}/svg.js)
embed(chart_page_script ${scripts} ${page}/page.js)
embed(chart_style ${page}/style.css)

file(GLOB schemas CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/proto/projsim/v1/*.proto)
list(FILTER schemas EXCLUDE REGEX "/(project|recording|scenario)[.]proto$")
list(PREPEND schemas ${PROJECT_SOURCE_DIR}/proto/projsim/v1/scenario.proto)
set(descriptors ${CMAKE_CURRENT_BINARY_DIR}/schema.binpb)
add_custom_command(
  OUTPUT ${descriptors}
  COMMAND ${PROJSIM_PROTOC} -I. --include_imports --include_source_info
          --descriptor_set_out=${descriptors} projsim/compiled/scenario.proto
  DEPENDS ${schemas} ${PROJSIM_PROTOC}
  WORKING_DIRECTORY ${PROJECT_BINARY_DIR}/proto/generated
  VERBATIM)
embed(schema_text ${schemas})
embed(schema_descriptors ${descriptors})
