# The simulator alone, built from source. It needs xxHash's header, and no protobuf.
cmake_minimum_required(VERSION 3.21)
project(simulator_only LANGUAGES CXX)

set(PROJSIM_REPOSITORY "" CACHE STRING "The URL of projsim's repository")
set(PROJSIM_TAG main CACHE STRING "The commit to take")
include(FetchContent)
FetchContent_Declare(projsim GIT_REPOSITORY "${PROJSIM_REPOSITORY}" GIT_TAG "${PROJSIM_TAG}")
FetchContent_MakeAvailable(projsim)

add_executable(simulator_only main.cpp)
target_link_libraries(simulator_only PRIVATE projsim::sim)
