wayfarer_library(wayfarer_htn_model absl::flat_hash_map absl::span absl::statusor absl::strings)
