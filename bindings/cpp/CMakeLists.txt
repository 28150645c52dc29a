# The C++ API for scenario files. Its header shows no protobuf.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(projsim_live STATIC ${sources})
projsim_public_library(projsim_live live)
target_link_libraries(projsim_live PUBLIC projsim_sim PRIVATE projsim_io)
projsim_target(projsim_live)
projsim_group_by_folder(projsim_live ${sources})
