wayfarer_test(production_test wayfarer_harness wayfarer_store)
add_dependencies(production_test wayfarer)
# Its loads would starve other tests, and they it.
set_tests_properties(production_test PROPERTIES RUN_SERIAL ON)
