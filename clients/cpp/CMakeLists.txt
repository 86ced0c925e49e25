wayfarer_library(wayfarer_client wayfarer_proto absl::statusor absl::str_format gRPC::grpc++)
target_compile_options(wayfarer_client PRIVATE -O2)
