wayfarer_library(wayfarer_rpc wayfarer_catalog wayfarer_convert wayfarer_runtime gRPC::grpc++
                 gRPC::grpc++_reflection)
target_compile_options(wayfarer_rpc PRIVATE -O2)
