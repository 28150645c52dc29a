# The faulty simulation defines its symbols first, so the linker leaves the sound one in the library.
add_executable(projsim_faulty faulty_simulation.cpp ${PROJECT_SOURCE_DIR}/cli/main.cpp)
target_link_libraries(projsim_faulty PRIVATE projsim_cli)
projsim_target(projsim_faulty)

add_library(projsim_mishaps MODULE mishaps.cpp)
target_link_libraries(projsim_mishaps PRIVATE ${CMAKE_DL_LIBS})
target_compile_features(projsim_mishaps PRIVATE cxx_std_20)
projsim_target(projsim_mishaps)
