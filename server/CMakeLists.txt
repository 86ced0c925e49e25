find_package(CLI11 REQUIRED)

wayfarer_add_folders()

add_executable(wayfarer-server main.cc access_flags.cc flags.cc)
target_link_libraries(wayfarer-server PRIVATE wayfarer_rpc CLI11::CLI11)
target_compile_definitions(wayfarer-server PRIVATE WAYFARER_VERSION="${PROJECT_VERSION}")
target_compile_options(wayfarer-server PRIVATE -O1)
