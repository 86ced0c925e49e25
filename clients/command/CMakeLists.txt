find_package(CLI11 REQUIRED)

wayfarer_library(wayfarer_command absl::status CLI11::CLI11)
target_compile_options(wayfarer_command PRIVATE -O0)
