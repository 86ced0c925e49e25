# The empty call that `rpc` compares with is served by gRPC's own generated code.
wayfarer_stub_library(wayfarer_bench_stub ${PROJECT_SOURCE_DIR}/proto wayfarer/v1/path_service.proto)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
add_executable(wayfarer-bench ${sources})
target_link_libraries(wayfarer-bench PRIVATE wayfarer_bench_stub wayfarer_command wayfarer_harness
                                             wayfarer_htn wayfarer_import wayfarer_plan_checker
                                             wayfarer_catalog wayfarer_scenes)
target_compile_definitions(wayfarer-bench PRIVATE WAYFARER_VERSION="${PROJECT_VERSION}"
                           WAYFARER_TIME_CALLS="${CMAKE_CURRENT_SOURCE_DIR}/survey/time_calls.py")
target_compile_options(wayfarer-bench PRIVATE -O2)
add_dependencies(wayfarer-bench wayfarer)

# The survey fails if a call or command does, or if it has left out an RPC.
add_test(NAME survey_test COMMAND wayfarer-bench survey --sizes 1 --seconds 0)
