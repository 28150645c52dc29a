find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)

# What `projsim init` writes is compiled into the program.
foreach(file IN ITEMS first_duel.txtpb gitattributes github.yml gitlab.yml)
  get_filename_component(name ${file} NAME_WE)
  file(READ starter/${file} starter_${name})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS starter/${file})
endforeach()
configure_file(starter/starter_files.h.in generated/starter_files.h @ONLY)

include(Embedded.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
file(GLOB usage_sources CONFIGURE_DEPENDS usage/*.cpp)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp ${usage_sources})
add_library(projsim_cli STATIC ${sources})
target_link_libraries(projsim_cli PUBLIC projsim_io PRIVATE projsim_embedded CLI11::CLI11
                      nlohmann_json::nlohmann_json TBB::tbb Threads::Threads)
target_include_directories(projsim_cli SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_DEFINITIONS
                                                        PROJSIM_VERSION="${PROJECT_VERSION}")
projsim_target(projsim_cli)
projsim_group_by_folder(projsim_cli ${sources})

add_executable(projsim main.cpp)
target_link_libraries(projsim PRIVATE projsim_cli)
set_target_properties(projsim PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
projsim_target(projsim)

# The man page and the completions are made from the commands' own declarations.
if(NOT CMAKE_CROSSCOMPILING)
  add_executable(projsim_usage ${usage_sources})
  target_link_libraries(projsim_usage PRIVATE projsim_cli)
  target_compile_definitions(projsim_usage PRIVATE PROJSIM_VERSION="${PROJECT_VERSION}")
  projsim_target(projsim_usage)
  projsim_group_by_folder(projsim_usage ${usage_sources})
  set(usage ${PROJECT_BINARY_DIR}/usage)
  add_custom_command(OUTPUT ${usage}/projsim.1 ${usage}/projsim ${usage}/_projsim
                     COMMAND projsim_usage ${usage} DEPENDS projsim_usage VERBATIM)
  add_custom_target(projsim_usage_files ALL DEPENDS ${usage}/projsim.1)
endif()
