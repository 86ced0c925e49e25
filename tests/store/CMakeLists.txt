wayfarer_test(store_test wayfarer_catalog wayfarer_test_support)
target_sources(store_test PRIVATE ../server/quiet_log.cc)
