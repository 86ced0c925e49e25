wayfarer_library(wayfarer_path wayfarer_grid hwy::hwy Threads::Threads)
# Highway compiles this file once for each instruction set, by including it again.
set_source_files_properties(bounds_flood.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
