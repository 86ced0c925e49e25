file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_executable(wayfarer ${sources})
target_link_libraries(wayfarer PRIVATE wayfarer_client wayfarer_command wayfarer_import
                                       wayfarer_picture)
target_compile_definitions(wayfarer PRIVATE WAYFARER_VERSION="${PROJECT_VERSION}")
target_compile_options(wayfarer PRIVATE -O1)
