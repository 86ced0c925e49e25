# Generates the messages of the .proto files below `root`, and adds them to wayfarer_proto.
function(wayfarer_generate root)
  set(out ${CMAKE_CURRENT_BINARY_DIR})
  foreach(proto IN LISTS ARGN)
    string(REGEX REPLACE "\\.proto$" "" stem ${out}/${proto})
    add_custom_command(
      OUTPUT ${stem}.pb.cc ${stem}.pb.h
      COMMAND protobuf::protoc -I ${root} --cpp_out ${out} ${root}/${proto}
      DEPENDS ${root}/${proto})
    target_sources(wayfarer_proto PRIVATE ${stem}.pb.cc)
  endforeach()
endfunction()

# Only messages: the server and the client find the methods through their descriptors.
add_library(wayfarer_proto STATIC)
target_include_directories(wayfarer_proto SYSTEM PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}>)
target_link_libraries(wayfarer_proto PUBLIC protobuf::libprotobuf)
target_compile_options(wayfarer_proto PRIVATE -w -O2)
# Each generated file defines the same file-local names.
set_target_properties(wayfarer_proto PROPERTIES UNITY_BUILD OFF)

file(GLOB protos CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} wayfarer/v1/*.proto)
wayfarer_generate(${CMAKE_CURRENT_SOURCE_DIR} ${protos})

find_path(WAYFARER_GRPC_PROTO_DIR grpc/health/v1/health.proto PATHS /usr/share/grpc-proto REQUIRED)
wayfarer_generate(${WAYFARER_GRPC_PROTO_DIR} grpc/health/v1/health.proto)
