# The simulator. It needs only the standard library and xxHash's header. With Highway's headers too,
# it uses vector instructions on x86-64.
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

# Each FILE.cpp in weapons/processors/ registers its kinds of processor in `register_FILE`.
file(GLOB processors CONFIGURE_DEPENDS weapons/processors/*.cpp)
foreach(file IN LISTS processors)
  get_filename_component(name ${file} NAME_WE)
  string(APPEND processor_declarations "void register_${name}(ProcessorKinds& kinds);\n")
  string(APPEND processor_calls "register_${name}(kinds);\n")
endforeach()
configure_file(weapons/actions/kinds.cpp.in kinds.cpp @ONLY)

option(PROJSIM_UNITY "Compile the whole simulator in two units, which is quicker from cold" OFF)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(projsim_sim STATIC ${CMAKE_CURRENT_BINARY_DIR}/kinds.cpp)
if(NOT PROJSIM_UNITY)
  string(JOIN "|" seldom_run /actions/ /processors/ "/collision/(convex|mesh_shells)" "/world/(playback|strafing|water_flow)"
         "/combat/(armour|immunity_and_fire|knockback|pushed_actors)" "/flight/movement_(recall|rolling)" /weapons/pointing
         "/weapons/(gun|prediction|schedule|shooter|strikes)" /world/game_queries "/runtime/(baked|commands|debug_shapes|entities|roster|saved_definitions|scenario_validation|state_validation)")
  set(small_sources ${sources})
  list(FILTER small_sources INCLUDE REGEX ${seldom_run})
  list(FILTER sources EXCLUDE REGEX ${seldom_run})
  add_library(projsim_sim_small OBJECT ${small_sources})
  target_include_directories(projsim_sim_small PRIVATE include)
  target_compile_features(projsim_sim_small PRIVATE cxx_std_20)
  projsim_target(projsim_sim_small)
  projsim_keep_small(projsim_sim_small)
  projsim_optimise_for_size(projsim_sim_small)
  projsim_group_by_folder(projsim_sim_small ${small_sources})
  target_sources(projsim_sim PRIVATE $<TARGET_OBJECTS:projsim_sim_small>)
endif()
target_sources(projsim_sim PRIVATE ${sources})
projsim_public_library(projsim_sim sim include)
target_compile_features(projsim_sim PUBLIC cxx_std_20)
target_include_directories(projsim_sim SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
projsim_target(projsim_sim)
projsim_keep_small(projsim_sim)

# Highway includes its source file again for each instruction set, so that is a unit of its own.
find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h)
list(FILTER sources EXCLUDE REGEX "_simd[.]cpp$")
set_source_files_properties(flight/cohort_simd.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(HIGHWAY_INCLUDE_DIR)
  target_include_directories(projsim_sim SYSTEM PRIVATE ${HIGHWAY_INCLUDE_DIR})
  target_compile_definitions(projsim_sim PRIVATE PROJSIM_HAS_HIGHWAY)
endif()

if(PROJSIM_UNITY)
  list(LENGTH sources count)
  math(EXPR half "${count} / 2 + 1")
  set_target_properties(projsim_sim PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE ${half})
else()
  # The tests link a faulty copy of this file in its place, so it is a unit of its own.
  list(FILTER sources EXCLUDE REGEX "/simulation[.]cpp$")
  projsim_group_by_folder(projsim_sim ${sources})
endif()
