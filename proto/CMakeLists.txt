# Protobuf aborts a process that registers a name twice, and a game may well compile our .proto files
# itself. So ours is a copy in another package, which the code knows as v1 through a header for each.
file(GLOB public_schemas CONFIGURE_DEPENDS projsim/v1/*.proto)
set(generated_dir ${CMAKE_CURRENT_BINARY_DIR}/generated)
foreach(file IN LISTS public_schemas)
  get_filename_component(name ${file} NAME_WE)
  file(READ ${file} text)
  string(REGEX REPLACE "(package |import \")projsim([./])v1" "\\1projsim\\2compiled" text "${text}")
  file(GENERATE OUTPUT ${generated_dir}/projsim/compiled/${name}.proto CONTENT "${text}")
  file(GENERATE OUTPUT ${generated_dir}/projsim/v1/${name}.pb.h CONTENT
       "#include <projsim/compiled/${name}.pb.h>\nnamespace projsim { namespace v1 = compiled; }\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  list(APPEND schemas ${generated_dir}/projsim/compiled/${name}.proto)
endforeach()

# The generated code is a target of its own, so that our warnings do not apply to it.
list(TRANSFORM schemas REPLACE "proto$" "pb.cc" OUTPUT_VARIABLE generated)
list(TRANSFORM generated REPLACE "cc$" "h" OUTPUT_VARIABLE generated_headers)
add_custom_command(
  OUTPUT ${generated} ${generated_headers}
  COMMAND ${PROJSIM_PROTOC} -I${generated_dir} --cpp_out=${generated_dir} ${schemas}
  DEPENDS ${schemas} ${PROJSIM_PROTOC}
  COMMENT "Compiling the schema"
  VERBATIM)
add_library(projsim_schema STATIC ${generated})
projsim_optimise_lightly(projsim_schema)
target_compile_features(projsim_schema PUBLIC cxx_std_20)
target_include_directories(projsim_schema SYSTEM PUBLIC $<BUILD_INTERFACE:${generated_dir}>)
set(protobuf protobuf::libprotobuf)
string(REGEX REPLACE "[.]so$" ".a" archive "${Protobuf_LIBRARY}")
if(PROJSIM_STATIC_PROTOBUF AND archive MATCHES "[.]a$" AND EXISTS "${archive}")
  # The archive's code cannot go into a shared library.
  set(protobuf "$<IF:$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>,${archive},${protobuf}>")
  target_include_directories(projsim_schema SYSTEM PUBLIC $<BUILD_INTERFACE:${Protobuf_INCLUDE_DIR}>)
endif()
target_link_libraries(projsim_schema PUBLIC "$<BUILD_INTERFACE:${protobuf}>"
                                            $<INSTALL_INTERFACE:protobuf::libprotobuf>)
