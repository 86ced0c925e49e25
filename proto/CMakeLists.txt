# Generates messages and services for the .proto files below `root`, and adds them to `target`.
function(wayfarer_generate target root)
  set(out ${CMAKE_CURRENT_BINARY_DIR})
  foreach(proto IN LISTS ARGN)
    string(REGEX REPLACE "\\.proto$" "" stem ${out}/${proto})
    add_custom_command(
      OUTPUT ${stem}.pb.cc ${stem}.pb.h ${stem}.grpc.pb.cc ${stem}.grpc.pb.h
      COMMAND protobuf::protoc -I ${root} --cpp_out ${out} --grpc_out ${out}
              --plugin protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin> ${root}/${proto}
      DEPENDS ${root}/${proto})
    target_sources(${target} PRIVATE ${stem}.pb.cc)
    target_sources(wayfarer_grpc PRIVATE ${stem}.grpc.pb.cc)
    # Each defines the same file-local names.
    set_source_files_properties(${stem}.pb.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endforeach()
endfunction()

# The messages stand apart, so that most of the server builds and is tested without gRPC.
add_library(wayfarer_proto STATIC)
target_include_directories(wayfarer_proto SYSTEM PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}>)
target_link_libraries(wayfarer_proto PUBLIC protobuf::libprotobuf)
target_compile_options(wayfarer_proto PRIVATE -w -O2)

add_library(wayfarer_grpc STATIC)
target_link_libraries(wayfarer_grpc PUBLIC wayfarer_proto gRPC::grpc++)
target_compile_options(wayfarer_grpc PRIVATE -w -O1)
set_target_properties(wayfarer_grpc PROPERTIES UNITY_BUILD ON)

file(GLOB protos CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} wayfarer/v1/*.proto)
wayfarer_generate(wayfarer_proto ${CMAKE_CURRENT_SOURCE_DIR} ${protos})

# gRPC serves health checks without this file, but reflection, and so grpcurl, needs it.
find_path(WAYFARER_GRPC_PROTO_DIR grpc/health/v1/health.proto PATHS /usr/share/grpc-proto REQUIRED)
wayfarer_generate(wayfarer_proto ${WAYFARER_GRPC_PROTO_DIR} grpc/health/v1/health.proto)
