file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_executable(wayfarer-soak ${sources})
target_link_libraries(wayfarer-soak PRIVATE wayfarer_command wayfarer_harness wayfarer_plan_checker
                                            wayfarer_scenes)
target_compile_definitions(wayfarer-soak PRIVATE WAYFARER_VERSION="${PROJECT_VERSION}")
target_compile_options(wayfarer-soak PRIVATE -O0)
set_target_properties(wayfarer-soak PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
add_test(NAME wayfarer-soak COMMAND wayfarer-soak --minutes 0.05 --cores 1)
