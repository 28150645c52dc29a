find_package(CLI11 REQUIRED)
find_package(FastFloat REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(simdjson REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

include(NodeModules.cmake)
include(Embedded.cmake)
include(chart/Duktape.cmake)

# Traces can be gigabytes long, so the code that reads them is fully optimised.
file(GLOB trace_sources CONFIGURE_DEPENDS trace/*.cpp)
add_library(projsim_trace OBJECT ${trace_sources})
target_link_libraries(projsim_trace PRIVATE projsim_io FastFloat::fast_float simdjson::simdjson ZLIB::ZLIB)
projsim_target(projsim_trace)
projsim_group_by_folder(projsim_trace ${trace_sources})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/cli/starter/") # Those are for users' games.
list(REMOVE_ITEM sources ${trace_sources} ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp ${CMAKE_CURRENT_SOURCE_DIR}/usage/main.cpp)
add_library(projsim_cli STATIC ${sources})
target_link_libraries(projsim_cli PUBLIC projsim_io projsim_live PRIVATE projsim_embedded projsim_trace CLI11::CLI11
                      projsim_duktape nlohmann_json::nlohmann_json TBB::tbb Threads::Threads)
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_DEFINITIONS
                                                        PROJSIM_VERSION="${PROJECT_VERSION}")
projsim_target(projsim_cli)
projsim_optimise_lightly(projsim_cli)
projsim_group_by_folder(projsim_cli ${sources})
# These folders are so small that their headers take most of the time, so they share two units.
foreach(file IN LISTS sources)
  if(file MATCHES "/cli/(bisect|external|lockstep|shrink|system|verify)/[^/]*$")
    set_source_files_properties(${file} PROPERTIES UNITY_GROUP runs)
  elseif(file MATCHES "/cli/(compare|diff|golden|schema|sweep)/[^/]*$")
    set_source_files_properties(${file} PROPERTIES UNITY_GROUP reports)
  endif()
endforeach()

add_executable(projsim main.cpp)
target_link_libraries(projsim PRIVATE projsim_cli)
set_target_properties(projsim PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
projsim_target(projsim)

# Writing the JSON Schema compares the .proto files with the structs' rows, so a field that only one
# of them has fails the build.
if(PROJSIM_BUILD_TESTS AND NOT CMAKE_CROSSCOMPILING)
  add_custom_command(TARGET projsim POST_BUILD
                     COMMAND projsim schema --format json > ${PROJECT_BINARY_DIR}/projsim.schema.json
                     VERBATIM)
endif()

# The man page and the completions are made from the commands' own declarations.
if(NOT CMAKE_CROSSCOMPILING)
  add_executable(projsim_usage usage/main.cpp)
  target_link_libraries(projsim_usage PRIVATE projsim_cli)
  target_compile_definitions(projsim_usage PRIVATE PROJSIM_VERSION="${PROJECT_VERSION}")
  projsim_target(projsim_usage)
  set(usage ${PROJECT_BINARY_DIR}/usage)
  add_custom_command(OUTPUT ${usage}/projsim.1 ${usage}/projsim ${usage}/_projsim
                     COMMAND projsim_usage ${usage} DEPENDS projsim_usage VERBATIM)
  add_custom_target(projsim_usage_files ALL DEPENDS ${usage}/projsim.1)
endif()

# The same objects as one static Linux program. Debian has no archives of fmt, meshoptimizer,
# simdjson or TBB, so `./dev static` builds those first. glibc warns of each function that would
# still load a library.
set(PROJSIM_STATIC_ARCHIVES "" CACHE PATH "The folder of archives that projsim_static needs")
if(PROJSIM_STATIC_ARCHIVES)
  add_executable(projsim_static EXCLUDE_FROM_ALL $<TARGET_OBJECTS:projsim>)
  foreach(part IN ITEMS cli live io core sim schema)
    target_link_libraries(projsim_static PRIVATE $<TARGET_FILE:projsim_${part}>)
  endforeach()
  foreach(archive IN ITEMS fmt meshoptimizer simdjson tbb)
    target_link_libraries(projsim_static PRIVATE ${PROJSIM_STATIC_ARCHIVES}/lib${archive}.a)
  endforeach()
  target_link_libraries(projsim_static PRIVATE -lprotobuf -ldraco -lpng -lz Threads::Threads)
  target_link_options(projsim_static PRIVATE -static -s LINKER:--gc-sections,--fatal-warnings)
  set_target_properties(projsim_static PROPERTIES LINKER_LANGUAGE CXX
                        OUTPUT_NAME projsim-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/package)
  add_dependencies(projsim_static projsim)
endif()
