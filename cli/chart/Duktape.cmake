# projsim_duktape is the JavaScript engine that draws a chart as SVG. It is compiled from its source,
# so that the static program and cross builds need no library for it.
find_path(PROJSIM_DUKTAPE_DIR duktape.c PATHS /usr/share/duktape NO_CMAKE_FIND_ROOT_PATH
          DOC "The folder of duktape.c, duktape.h and duk_config.h, of Duktape 2")
if(NOT EXISTS ${PROJSIM_DUKTAPE_DIR}/duktape.c)
  message(FATAL_ERROR "The program needs the source of Duktape 2. Install Debian's duktape-dev, or set "
                      "PROJSIM_DUKTAPE_DIR to the src folder of a release.")
endif()

add_library(projsim_duktape OBJECT ${PROJSIM_DUKTAPE_DIR}/duktape.c)
# Duktape is also valid C++, so the build needs no C compiler.
set_source_files_properties(${PROJSIM_DUKTAPE_DIR}/duktape.c PROPERTIES LANGUAGE CXX)
target_include_directories(projsim_duktape SYSTEM PUBLIC ${PROJSIM_DUKTAPE_DIR})
set_target_properties(projsim_duktape PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
if(NOT MSVC)
  # Without optimisation, or with sanitizers, a chart would take many seconds.
  target_compile_options(projsim_duktape PRIVATE -w -O2 -fno-sanitize=all)
endif()
