wayfarer_library(wayfarer_client wayfarer_proto absl::statusor absl::str_format
                 absl::synchronization gRPC::grpc++)
target_compile_options(wayfarer_client PRIVATE -O2)

# The retry policy is written once, for clients in every language.
set(policy_file ${CMAKE_CURRENT_SOURCE_DIR}/../retry_policy.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${policy_file})
file(READ ${policy_file} policy)
file(CONFIGURE OUTPUT retry_policy.inc CONTENT "R\"json(@policy@)json\"\n" @ONLY)
target_include_directories(wayfarer_client PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
