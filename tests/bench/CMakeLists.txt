file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_executable(wayfarer-bench ${sources})
target_link_libraries(wayfarer-bench PRIVATE wayfarer_command wayfarer_grpc wayfarer_harness
                                             wayfarer_htn wayfarer_import wayfarer_plan_checker
                                             wayfarer_catalog wayfarer_scenes)
target_compile_definitions(wayfarer-bench PRIVATE WAYFARER_VERSION="${PROJECT_VERSION}")
target_compile_options(wayfarer-bench PRIVATE -O2)
