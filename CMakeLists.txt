cmake_minimum_required(VERSION 3.21)
project(projsim VERSION 0.1.0 DESCRIPTION "Deterministic projectile simulator" LANGUAGES CXX)

option(PROJSIM_BUILD_PROGRAM "Build the projsim program, and not only the simulator"
       ${PROJECT_IS_TOP_LEVEL})
option(PROJSIM_BUILD_LIBRARIES "Build the libraries that load scenario files: projsim::live and projsim::c"
       ${PROJSIM_BUILD_PROGRAM})
option(PROJSIM_BUILD_RUNTIME "Build the libraries that load only baked scenarios, and need no protobuf"
       ${PROJSIM_BUILD_LIBRARIES})
option(PROJSIM_INSTALL "Have rules to install and package what is built" ${PROJECT_IS_TOP_LEVEL})
option(PROJSIM_BUILD_TESTS "Build the tests and the benchmark" ${PROJECT_IS_TOP_LEVEL})
option(PROJSIM_STATIC_PROTOBUF "Link programs to protobuf's archive, if any, to start sooner" OFF)
option(PROJSIM_WARNINGS_AS_ERRORS "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
# Any of the libraries may go into a shared one, such as a game's plug-in.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
include(GNUInstallDirs)

# Settings for each of our own targets. Private headers are named from the project's root.
function(projsim_target target)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /utf-8 $<$<BOOL:${PROJSIM_WARNINGS_AS_ERRORS}>:/WX>)
  else()
    target_compile_options(
      ${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion
                        $<$<BOOL:${PROJSIM_WARNINGS_AS_ERRORS}>:-Werror>)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict) # False alarms: GCC bug 105329.
  endif()
endfunction()

# Small files spend most of their time in headers, so those of each folder are compiled together.
function(projsim_group_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(file IN LISTS ARGN)
    get_filename_component(folder ${file} DIRECTORY)
    get_filename_component(folder ${folder} NAME)
    set_source_files_properties(${file} PROPERTIES UNITY_GROUP ${folder})
  endforeach()
endfunction()

# Trades a little speed for compile time, in code that no step of the simulation runs.
function(projsim_optimise_lightly target)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
endfunction()

# Keeps the runtime library small at no cost in speed: the linker can drop what is not called, and
# there is less padding and less unwinding data.
function(projsim_keep_small target)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -ffunction-sections
                           "$<$<CXX_COMPILER_ID:GNU>:-falign-jumps=1;-falign-functions=1;-fno-reorder-blocks-and-partition>")
  endif()
endfunction()

# Keeps it smaller still, for code that takes little of a tick's time.
function(projsim_optimise_for_size target)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-Os>)
  endif()
endfunction()

# `name` is what users link, after projsim::. The other arguments are its folders of public headers.
function(projsim_public_library target name)
  add_library(projsim::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  foreach(folder IN LISTS ARGN)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/${folder}>)
  endforeach()
  target_include_directories(${target} PUBLIC $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endfunction()

include(cmake/ProjsimTests.cmake)

add_subdirectory(sim)
if(PROJSIM_BUILD_PROGRAM OR PROJSIM_BUILD_LIBRARIES)
  set(reads_scenario_files ON)
endif()
if(reads_scenario_files OR PROJSIM_BUILD_RUNTIME)
  add_subdirectory(io/core)
endif()
if(reads_scenario_files)
  include(cmake/ProjsimProtobuf.cmake)
  if(CMAKE_CROSSCOMPILING)
    find_program(PROJSIM_PROTOC protoc REQUIRED NO_CMAKE_FIND_ROOT_PATH)
  else()
    set(PROJSIM_PROTOC protobuf::protoc)
  endif()
  add_subdirectory(proto)
  add_subdirectory(io)
endif()
if(reads_scenario_files OR PROJSIM_BUILD_RUNTIME)
  add_subdirectory(bindings)
endif()
if(PROJSIM_BUILD_PROGRAM)
  add_subdirectory(cli)
endif()
if(PROJSIM_BUILD_PROGRAM AND PROJSIM_BUILD_LIBRARIES AND PROJSIM_BUILD_RUNTIME AND PROJSIM_BUILD_TESTS)
  enable_testing()
  add_subdirectory(examples)
  add_subdirectory(tests)
endif()
if(PROJSIM_INSTALL)
  include(cmake/Install.cmake)
endif()
if(PROJECT_IS_TOP_LEVEL)
  add_custom_target(projsim_layers COMMAND ${CMAKE_COMMAND} -P ${PROJECT_SOURCE_DIR}/cmake/CheckLayers.cmake
                    COMMENT "Checking the layers")
  add_dependencies(projsim_sim projsim_layers)
  add_subdirectory(tests/matrix EXCLUDE_FROM_ALL)
endif()
