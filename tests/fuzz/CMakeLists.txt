# In the build that ./run makes, each target is a libFuzzer program. In any other it is a test that
# replays its seeds.
if(WAYFARER_SANITIZE MATCHES "fuzzer")
  set(fuzzing ON)
  # Generated code has nothing to find, and takes the longest to instrument.
  target_compile_options(wayfarer_proto PRIVATE -O1 -fno-sanitize=all)
endif()

add_library(wayfarer_fuzz_target OBJECT mutation.cc target.cc)
target_include_directories(wayfarer_fuzz_target PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(wayfarer_fuzz_target PUBLIC absl::status absl::strings absl::str_format)
target_compile_options(wayfarer_fuzz_target PUBLIC $<$<NOT:$<BOOL:${fuzzing}>>:-O0>)
if(fuzzing)
  target_link_options(wayfarer_fuzz_target INTERFACE -fsanitize=fuzzer)
else()
  target_sources(wayfarer_fuzz_target PRIVATE replay.cc)
endif()

# Makes NAME.cc and any further SOURCES the program fuzz_NAME.
function(wayfarer_fuzz name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LINK")
  add_executable(fuzz_${name} ${name}.cc ${ARG_SOURCES})
  target_link_libraries(fuzz_${name} PRIVATE wayfarer_fuzz_target ${ARG_LINK})
  set_target_properties(fuzz_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  if(NOT fuzzing)
    add_test(NAME fuzz_${name} COMMAND fuzz_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  endif()
endfunction()

add_library(wayfarer_fuzz_planning OBJECT planning.cc)
target_link_libraries(wayfarer_fuzz_planning PUBLIC wayfarer_fuzz_target wayfarer_htn)

find_package(PNG REQUIRED)
wayfarer_fuzz(game_domains LINK wayfarer_fuzz_planning)
wayfarer_fuzz(hddl LINK wayfarer_fuzz_planning)
wayfarer_fuzz(map_text LINK wayfarer_grid wayfarer_test_support)
wayfarer_fuzz(importers SOURCES importer_seeds.cc LINK wayfarer_import PNG::PNG)
wayfarer_fuzz(handlers SOURCES handler_seeds.cc message_mutator.cc replies.cc
                       LINK wayfarer_rpc wayfarer_test_support)
