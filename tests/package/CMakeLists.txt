# Debian's Python is the one that has Debian's grpcio. The test skips what it has no tools for.
find_program(WAYFARER_PYTHON python3 HINTS /usr/bin)
if(WAYFARER_PYTHON AND NOT WAYFARER_SANITIZE)
  add_test(NAME package_test COMMAND ${WAYFARER_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/package_test.py -v)
  set_tests_properties(package_test PROPERTIES ENVIRONMENT WAYFARER_BUILD=${PROJECT_BINARY_DIR})
endif()
