wayfarer_library(wayfarer_htn_model absl::span absl::statusor absl::strings)
