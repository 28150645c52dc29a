add_library(projsim_fuzz_targets STATIC seeds.cpp targets.cpp)
target_link_libraries(projsim_fuzz_targets PUBLIC projsim_cli PRIVATE ZLIB::ZLIB)
target_compile_definitions(projsim_fuzz_targets PRIVATE PROJSIM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
projsim_target(projsim_fuzz_targets)

option(PROJSIM_LIBFUZZER "Link the fuzz targets to libFuzzer, as the fuzz preset does" OFF)
if(PROJSIM_LIBFUZZER)
  add_executable(projsim_fuzz entry.cpp)
  target_link_options(projsim_fuzz PRIVATE -fsanitize=fuzzer)
  # Following the simulator's wide arithmetic makes it far slower, and guides nothing.
  target_compile_options(projsim_sim PRIVATE -O2 -fno-sanitize=fuzzer-no-link)
  set_source_files_properties(${PROJECT_SOURCE_DIR}/sim/runtime/state.cpp TARGET_DIRECTORY projsim_sim
                              PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
  target_compile_options(projsim_schema PRIVATE -fno-sanitize=all) # It is protobuf's code.
else()
  target_compile_options(projsim_fuzz_targets PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
  add_library(projsim_fuzz OBJECT entry.cpp)
endif()
target_link_libraries(projsim_fuzz PRIVATE projsim_fuzz_targets)
projsim_target(projsim_fuzz)
