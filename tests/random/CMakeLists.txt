file(GLOB sources CONFIGURE_DEPENDS draw/*.cpp check/*.cpp)
add_library(projsim_random_scenarios STATIC ${sources})
target_link_libraries(projsim_random_scenarios PUBLIC projsim_cli)
projsim_target(projsim_random_scenarios)
projsim_group_by_folder(projsim_random_scenarios ${sources})

add_executable(projsim_random main.cpp)
target_link_libraries(projsim_random PRIVATE projsim_random_scenarios)
projsim_target(projsim_random)

add_test(NAME random COMMAND projsim_random 0 300)
