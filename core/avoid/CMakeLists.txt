wayfarer_library(wayfarer_avoid wayfarer_path absl::inlined_vector hwy::hwy)
# Packing a Vec2 into one register goes through memory, and stalls on it.
target_compile_options(wayfarer_avoid PRIVATE -fno-math-errno -fno-tree-slp-vectorize)
# Highway compiles these files once for each instruction set, by including them again. They hold
# vectors in structs, which takes a fixed width, and gain nothing from more than eight lanes.
set_source_files_properties(
  neighbour_search.cc reciprocal.cc
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
             COMPILE_DEFINITIONS
             "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV|HWY_AVX3|HWY_AVX3_DL|HWY_SSSE3)")
