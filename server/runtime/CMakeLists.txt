wayfarer_library(wayfarer_runtime wayfarer_path spdlog::spdlog Threads::Threads)
