wayfarer_stub_library(wayfarer_health_stub ${WAYFARER_GRPC_PROTO_DIR} grpc/health/v1/health.proto)
wayfarer_library(wayfarer_rpc wayfarer_catalog wayfarer_convert wayfarer_runtime
                 wayfarer_health_stub gRPC::grpc++ gRPC::grpc++_reflection)
target_compile_options(wayfarer_rpc PRIVATE -O2)
