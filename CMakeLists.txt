cmake_minimum_required(VERSION 3.25)
project(Wayfarer VERSION 0.1.0 LANGUAGES C CXX)

option(WAYFARER_SERVICE "Build the server and clients; without them only core is built" ON)
option(WAYFARER_TESTS "Build the tests and benchmarks" ON)
set(WAYFARER_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize=")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Fused multiply-add would make results depend on the processor.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off)
set(CMAKE_CXX_FLAGS_SANITIZE "-O1 -g1 -D_GLIBCXX_ASSERTIONS")
if(WAYFARER_SANITIZE)
  add_compile_options(-fsanitize=${WAYFARER_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${WAYFARER_SANITIZE})
endif()

find_package(absl REQUIRED)
find_package(hwy REQUIRED)
find_package(Threads REQUIRED)

# Makes the current folder, but for its main.cc, one library that links the given targets.
function(wayfarer_library name)
  file(GLOB sources CONFIGURE_DEPENDS *.cc)
  list(FILTER sources EXCLUDE REGEX "/main\\.cc$")
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

# Makes a library of gRPC's classes for the services of one .proto file below `root`.
function(wayfarer_stub_library name root proto)
  string(REGEX REPLACE "\\.proto$" ".grpc.pb" stem ${PROJECT_BINARY_DIR}/proto/${proto})
  add_custom_command(
    OUTPUT ${stem}.cc ${stem}.h
    COMMAND protobuf::protoc -I ${root} --grpc_out ${PROJECT_BINARY_DIR}/proto
            --plugin protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin> ${root}/${proto}
    DEPENDS ${root}/${proto})
  add_library(${name} STATIC ${stem}.cc)
  target_link_libraries(${name} PUBLIC wayfarer_proto gRPC::grpc++)
  target_compile_options(${name} PRIVATE -w -O1)
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
endfunction()

# Adds each folder below the current one that has a CMakeLists.txt.
function(wayfarer_add_folders)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(list IN LISTS lists)
    get_filename_component(folder ${list} DIRECTORY)
    add_subdirectory(${folder})
  endforeach()
endfunction()

add_subdirectory(core)
if(WAYFARER_SERVICE)
  # Newer Protocol Buffers ship a CMake config, which knows their dependencies; Debian 12's do not.
  find_package(Protobuf CONFIG QUIET)
  if(NOT Protobuf_FOUND)
    find_package(Protobuf REQUIRED)
  endif()
  find_package(gRPC CONFIG REQUIRED)
  find_package(spdlog REQUIRED)
  add_subdirectory(proto)
  add_subdirectory(server)
  add_subdirectory(clients)
endif()
if(WAYFARER_TESTS AND WAYFARER_SERVICE)
  enable_testing()
  add_subdirectory(tests)
endif()
include(deploy/package/install.cmake)
