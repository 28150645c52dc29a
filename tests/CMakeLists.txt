find_package(Catch2 REQUIRED)
find_package(ZLIB REQUIRED)
find_path(GMP_INCLUDE_DIR gmpxx.h REQUIRED)
find_library(GMP_LIBRARY gmp REQUIRED)
find_library(GMPXX_LIBRARY gmpxx REQUIRED)

add_subdirectory(faults)
add_subdirectory(fuzz)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
add_executable(projsim_tests ${sources})
target_link_libraries(projsim_tests PRIVATE projsim_cli projsim_c_objects projsim_fuzz_targets
                                            Catch2::Catch2 ZLIB::ZLIB ${GMPXX_LIBRARY} ${GMP_LIBRARY})
target_include_directories(projsim_tests SYSTEM PRIVATE ${GMP_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
target_compile_definitions(
  projsim_tests
  PRIVATE PROJSIM_CATCH_MAJOR=${Catch2_VERSION_MAJOR}
          PROJSIM_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
          PROJSIM_PROGRAM_DIR="$<TARGET_FILE_DIR:projsim>"
          PROJSIM_FAULTY_DIR="$<TARGET_FILE_DIR:projsim_faulty>"
          PROJSIM_EXAMPLES_DIR="$<TARGET_FILE_DIR:hello>"
          PROJSIM_MISHAPS="$<TARGET_FILE:projsim_mishaps>"
          PROJSIM_C_LIBRARY="$<TARGET_FILE:projsim_c>"
          PROJSIM_PROTOC="$<TARGET_FILE:protobuf::protoc>")
if(NOT MSVC)
  # Optimising the tests would take far longer than running them.
  target_compile_options(projsim_tests PRIVATE -O0)
endif()
add_dependencies(projsim_tests projsim projsim_faulty projsim_mishaps hello rollback simulator_only)
projsim_target(projsim_tests)
projsim_group_by_folder(projsim_tests ${sources})

# One CTest test for each file. Catch2's -# tags each case with the name of its file.
list(FILTER sources INCLUDE REGEX "_test[.]cpp$")
foreach(source IN LISTS sources)
  get_filename_component(stem ${source} NAME_WE)
  file(RELATIVE_PATH name ${CMAKE_CURRENT_SOURCE_DIR} ${source})
  add_test(NAME ${name} COMMAND projsim_tests "-#" "[#${stem}]")
  set_tests_properties(${name} PROPERTIES FAIL_REGULAR_EXPRESSION "No tests ran")
endforeach()

add_test(NAME scenarios COMMAND projsim check --shard 1/1 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
add_test(NAME verify COMMAND projsim verify scenarios WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

add_test(NAME docs COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/docs/examples.py $<TARGET_FILE:projsim>)

# It needs Node.js, Chromium, and what `npm ci` installs.
add_test(NAME viewer COMMAND node --test ${CMAKE_CURRENT_SOURCE_DIR}/viewer/viewer.test.mjs)
set_tests_properties(viewer PROPERTIES ENVIRONMENT
                     "PROJSIM=$<TARGET_FILE:projsim>;PROJSIM_HELLO=$<TARGET_FILE:hello>")

add_subdirectory(bench)
