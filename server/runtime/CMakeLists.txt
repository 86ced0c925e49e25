find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(PkgConfig REQUIRED)
# Its CMake config also wants libcurl, which only pushing needs.
pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-pull)

wayfarer_library(wayfarer_runtime absl::function_ref absl::statusor absl::str_format
                 spdlog::spdlog Threads::Threads OpenSSL::Crypto PkgConfig::prometheus
                 nlohmann_json::nlohmann_json)
target_compile_options(wayfarer_runtime PRIVATE -O2)
