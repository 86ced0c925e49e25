find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

wayfarer_library(wayfarer_import wayfarer_grid wayfarer_proto)
target_link_libraries(wayfarer_import PRIVATE nlohmann_json::nlohmann_json PkgConfig::zstd PNG::PNG
                                              pugixml::pugixml ZLIB::ZLIB)
target_compile_options(wayfarer_import PRIVATE -O1)
