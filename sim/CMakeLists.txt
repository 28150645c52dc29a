# The simulator. It needs only the standard library and xxHash's header.
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(projsim_sim STATIC ${sources})
add_library(projsim::sim ALIAS projsim_sim)
target_compile_features(projsim_sim PUBLIC cxx_std_20)
target_include_directories(projsim_sim PUBLIC include)
target_include_directories(projsim_sim SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
projsim_target(projsim_sim)
