find_package(CLI11 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp)
add_library(projsim_cli STATIC ${sources})
target_link_libraries(projsim_cli PUBLIC projsim_proto PRIVATE CLI11::CLI11)
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_DEFINITIONS
                                                        PROJSIM_VERSION="${PROJECT_VERSION}")
projsim_target(projsim_cli)

add_executable(projsim main.cpp)
target_link_libraries(projsim PRIVATE projsim_cli)
set_target_properties(projsim PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
projsim_target(projsim)
