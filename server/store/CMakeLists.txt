find_package(PostgreSQL REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(ZLIB REQUIRED)

wayfarer_library(wayfarer_store absl::statusor absl::str_format Threads::Threads)
target_link_libraries(wayfarer_store PRIVATE PostgreSQL::PostgreSQL SQLite::SQLite3 ZLIB::ZLIB)
target_compile_options(wayfarer_store PRIVATE -O1)
