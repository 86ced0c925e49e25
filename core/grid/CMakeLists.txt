wayfarer_library(wayfarer_grid absl::statusor absl::strings absl::str_format absl::span
                 absl::flat_hash_map absl::function_ref)
