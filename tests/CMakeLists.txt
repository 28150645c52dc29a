find_package(Catch2 REQUIRED)
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
find_path(GMP_INCLUDE_DIR gmpxx.h REQUIRED)
find_library(GMP_LIBRARY gmp REQUIRED)
find_library(GMPXX_LIBRARY gmpxx REQUIRED)

add_subdirectory(faults)
add_subdirectory(fuzz)

function(projsim_test_target target)
  projsim_target(${target})
  projsim_group_by_folder(${target} ${ARGN})
  if(NOT MSVC)
    # Optimising the tests would take far longer than running them.
    target_compile_options(${target} PRIVATE -O0)
  endif()
endfunction()

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(projsim_test_support STATIC ${sources})
target_link_libraries(projsim_test_support PUBLIC projsim_io Catch2::Catch2 ${GMPXX_LIBRARY} ${GMP_LIBRARY})
target_include_directories(projsim_test_support SYSTEM PUBLIC ${GMP_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
target_compile_definitions(
  projsim_test_support
  PUBLIC PROJSIM_CATCH_MAJOR=${Catch2_VERSION_MAJOR} PROJSIM_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  PRIVATE PROJSIM_PROGRAM_DIR="$<TARGET_FILE_DIR:projsim>"
          PROJSIM_FAULTY_DIR="$<TARGET_FILE_DIR:projsim_faulty>"
          PROJSIM_EXAMPLES_DIR="$<TARGET_FILE_DIR:hello>"
          PROJSIM_PROTOC="$<TARGET_FILE:protobuf::protoc>")
list(FILTER sources EXCLUDE REGEX "/main[.]cpp$") # Catch2's runner is slow to compile, and never changes.
projsim_test_target(projsim_test_support ${sources})

# The program LAYER_tests, from the *_test.cpp files of tests/LAYER and of any other folders named.
function(projsim_layer_tests layer)
  set(folders ${layer} ${ARGN})
  list(TRANSFORM folders APPEND /*_test.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  add_executable(${layer}_tests ${sources})
  target_link_libraries(${layer}_tests PRIVATE projsim_test_support)
  projsim_test_target(${layer}_tests ${sources})
  # One CTest test for each file. Catch2's -# tags each case with the name of its file.
  foreach(source IN LISTS sources)
    get_filename_component(stem ${source} NAME_WE)
    file(RELATIVE_PATH name ${CMAKE_CURRENT_SOURCE_DIR} ${source})
    add_test(NAME ${name} COMMAND ${layer}_tests "-#" "[#${stem}]")
    set_tests_properties(${name} PROPERTIES FAIL_REGULAR_EXPRESSION "No tests ran")
  endforeach()
endfunction()

projsim_layer_tests(sim)

projsim_layer_tests(io)
find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
target_link_libraries(io_tests PRIVATE draco::draco meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json PNG::PNG ZLIB::ZLIB)

projsim_layer_tests(bindings)
target_link_libraries(bindings_tests PRIVATE projsim_c_objects projsim_live)
target_compile_definitions(bindings_tests PRIVATE PROJSIM_C_LIBRARY="$<TARGET_FILE:projsim_c>"
                                                  PROJSIM_RUNTIME_LIBRARY="$<TARGET_FILE:projsim_runtime>")
add_dependencies(bindings_tests projsim hello player rollback simulator_only)

projsim_layer_tests(cli fuzz random)
target_link_libraries(cli_tests PRIVATE projsim_cli projsim_live projsim_fuzz_targets projsim_random_scenarios)
target_compile_definitions(cli_tests PRIVATE PROJSIM_MISHAPS="$<TARGET_FILE:projsim_mishaps>")
add_dependencies(cli_tests projsim projsim_faulty projsim_mishaps hello)

add_test(NAME scenarios COMMAND projsim check --shard 1/1 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
add_test(NAME verify COMMAND projsim verify scenarios WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

add_test(NAME docs COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/docs/examples.py $<TARGET_FILE:projsim>)
if(PROJSIM_INSTALL)
  add_test(NAME docs/installed COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/docs/installed.py ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR})
endif()

# Real games, from start to caught regression. They need Godot, Node.js, Mono and the npm registry.
foreach(game IN ITEMS godot lockstep writers)
  add_test(NAME games/${game} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/games/${game} $<TARGET_FILE:projsim>)
endforeach()
set_tests_properties(games/lockstep PROPERTIES COST 100) # It takes longest, so it starts first.

# These need Node.js, Chromium, Firefox, Xvfb, and what `npm ci` installs.
add_executable(projsim_draw_chart chart/draw.cpp)
target_link_libraries(projsim_draw_chart PRIVATE projsim_cli nlohmann_json::nlohmann_json)
projsim_test_target(projsim_draw_chart)
set(programs PROJSIM=$<TARGET_FILE:projsim> PROJSIM_HELLO=$<TARGET_FILE:hello>
             PROJSIM_DRAW_CHART=$<TARGET_FILE:projsim_draw_chart>)
file(GLOB page_tests CONFIGURE_DEPENDS viewer/*.test.mjs)
foreach(file IN LISTS page_tests)
  get_filename_component(page ${file} NAME_WE)
  foreach(browser IN ITEMS chromium firefox)
    add_test(NAME browser/${browser}/${page} COMMAND node --test ${file})
    set_tests_properties(browser/${browser}/${page} PROPERTIES ENVIRONMENT "PROJSIM_BROWSER=${browser};${programs}")
  endforeach()
endforeach()

add_subdirectory(bench)
add_subdirectory(random)
