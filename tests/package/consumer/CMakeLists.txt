# A user's project, which package_test.py builds against the installed package.
cmake_minimum_required(VERSION 3.25)
project(Consumer LANGUAGES C CXX)

find_package(Wayfarer 0.1 REQUIRED COMPONENTS core)
if(TARGET gRPC::grpc++)
  message(FATAL_ERROR "The core must not need gRPC")
endif()
add_executable(in_process in_process.cc)
target_link_libraries(in_process PRIVATE Wayfarer::core)

find_package(Wayfarer REQUIRED)
add_executable(remote remote.cc)
target_link_libraries(remote PRIVATE Wayfarer::client)
