find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
wayfarer_test(import_test wayfarer_harness wayfarer_import PNG::PNG ZLIB::ZLIB)
target_compile_options(import_test PRIVATE -O0)
