find_package(GTest REQUIRED)

# Makes the current folder one test program that links the given targets.
function(wayfarer_test name)
  file(GLOB sources CONFIGURE_DEPENDS *.cc)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE GTest::gmock_main ${ARGN})
  # Tests spend their time in the compiler and in the libraries, not in their own code.
  target_compile_options(${name} PRIVATE -O1)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

wayfarer_add_folders()
