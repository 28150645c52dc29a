# The runner needs only the simulator, so it builds for any platform.
add_executable(projsim_runner runner.cpp)
target_link_libraries(projsim_runner PRIVATE projsim_sim)
if(NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  target_link_libraries(projsim_runner PRIVATE Threads::Threads)
endif()
projsim_target(projsim_runner)

if(PROJSIM_BUILD_PROGRAM)
  file(GLOB generator CONFIGURE_DEPENDS ../random/draw/*.cpp)
  add_executable(projsim_pack pack.cpp ../support/skirmish.cpp ../support/reference_shapes.cpp
                              ${generator})
  projsim_group_by_folder(projsim_pack ${generator})
  target_link_libraries(projsim_pack PRIVATE projsim_cli)
  projsim_target(projsim_pack)
endif()
