# The C API. The tests link its objects, since they have a protobuf of their own.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(projsim_c_objects OBJECT ${sources})
target_include_directories(projsim_c_objects PUBLIC include)
target_link_libraries(projsim_c_objects PUBLIC projsim_live)
target_compile_definitions(projsim_c_objects PUBLIC PROJSIM_BUILDING_C_API
                                             PRIVATE PROJSIM_VERSION="${PROJECT_VERSION}")
projsim_target(projsim_c_objects)
projsim_group_by_folder(projsim_c_objects ${sources})

add_library(projsim_c SHARED)
projsim_public_library(projsim_c c)
target_link_libraries(projsim_c PRIVATE projsim_c_objects)
# The API only grows, so its SOVERSION never changes.
set_target_properties(projsim_c PROPERTIES OUTPUT_NAME projsim SOVERSION 1 LINKER_LANGUAGE CXX
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # The library exports only the API. It is never unloaded, because protobuf aborts if a schema is
  # registered twice, as it would be when an editor reloads a plug-in.
  target_link_options(projsim_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
                                        LINKER:-z,nodelete)
endif()

# A program that linked both APIs would register the schema twice too, so CMake refuses that.
set_target_properties(projsim_c projsim_live PROPERTIES COMPATIBLE_INTERFACE_STRING PROJSIM_ONLY_ONE_API)
set_target_properties(projsim_c PROPERTIES INTERFACE_PROJSIM_ONLY_ONE_API c)
set_target_properties(projsim_live PROPERTIES INTERFACE_PROJSIM_ONLY_ONE_API live)
