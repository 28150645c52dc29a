# projsim_add_tests([SCENARIO_DIR dir] [GOLDEN_DIR dir] [PROGRAM path-or-target] [PREFIX text]
#                   [LABELS label...])
#
# Makes each scenario a CTest test, named PREFIX and its path. One more test fails if a golden has
# no scenario. Adding or removing a scenario makes the next build configure again.
#
# The folders are relative to the calling CMakeLists.txt, and default to scenarios and golden. The
# program defaults to the one that is built or that find_package found, or else to the one on the
# path. PREFIX defaults to "projsim/".
function(projsim_add_tests)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "SCENARIO_DIR;GOLDEN_DIR;PROGRAM;PREFIX" "LABELS")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "projsim_add_tests: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  foreach(default IN ITEMS SCENARIO_DIR=scenarios GOLDEN_DIR=golden PREFIX=projsim/ PROGRAM=projsim)
    string(REGEX MATCH "(.*)=(.*)" default ${default})
    if(NOT DEFINED arg_${CMAKE_MATCH_1})
      set(arg_${CMAKE_MATCH_1} ${CMAKE_MATCH_2})
    endif()
  endforeach()
  if(arg_PROGRAM STREQUAL "projsim" AND TARGET projsim::projsim)
    set(arg_PROGRAM projsim::projsim)
  elseif(arg_PROGRAM STREQUAL "projsim" AND NOT TARGET projsim)
    find_program(PROJSIM_PROGRAM projsim REQUIRED)
    set(arg_PROGRAM "${PROJSIM_PROGRAM}")
  endif()
  get_filename_component(scenarios "${arg_SCENARIO_DIR}" ABSOLUTE)
  get_filename_component(goldens "${arg_GOLDEN_DIR}" ABSOLUTE)

  string(REGEX REPLACE "([][*?])" "[\\1]" pattern "${scenarios}")
  file(GLOB_RECURSE files FOLLOW_SYMLINKS CONFIGURE_DEPENDS RELATIVE "${scenarios}" "${pattern}/*")
  # A lone bracket would join the items of a list. No path has two slashes in a row.
  string(REPLACE "[" "//open//" files "${files}")
  string(REPLACE "]" "//close//" files "${files}")
  set(found FALSE)
  foreach(file IN LISTS files)
    string(REPLACE "//open//" "[" file "${file}")
    string(REPLACE "//close//" "]" file "${file}")
    string(TOLOWER "${file}" lower)
    if(lower MATCHES "[.](txtpb|textproto|textpb|pbtxt|prototxt|json|pb|binpb)$" AND NOT lower MATCHES "(^|/)[.]")
      set(found TRUE)
      add_test(NAME "${arg_PREFIX}${file}"
               COMMAND "${arg_PROGRAM}" check --scenario-dir "${scenarios}" --golden-dir "${goldens}"
                       --shard 1/1 "${scenarios}/${file}")
      # A library is validated, and has nothing to run.
      set_tests_properties("${arg_PREFIX}${file}" PROPERTIES LABELS "${arg_LABELS}"
                           SKIP_REGULAR_EXPRESSION "^projsim: error: there is no scenario to run")
    endif()
  endforeach()
  if(NOT found)
    message(FATAL_ERROR "projsim_add_tests: there is no scenario in ${scenarios}")
  endif()

  # The first shard looks for stray goldens, and with this many it runs only one scenario.
  add_test(NAME "${arg_PREFIX}stray_goldens"
           COMMAND "${arg_PROGRAM}" check --scenario-dir "${scenarios}" --golden-dir "${goldens}"
                   --shard 1/1000000000)
  set_tests_properties("${arg_PREFIX}stray_goldens" PROPERTIES LABELS "${arg_LABELS}")
endfunction()
