# One libFuzzer program for each folder of the corpus. scripts/fuzz builds and runs them.
add_library(fuzzed_parsers STATIC parsers.cpp)
target_include_directories(fuzzed_parsers PUBLIC ..)
target_link_libraries(fuzzed_parsers PUBLIC deskhand_frontends)

file(GLOB parsers RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/corpus corpus/*)
add_custom_target(fuzzers)
foreach(parser ${parsers})
  add_executable(fuzz_${parser} libfuzzer/entry.cpp)
  target_compile_definitions(fuzz_${parser} PRIVATE PARSER="${parser}")
  target_link_libraries(fuzz_${parser} PRIVATE fuzzed_parsers)
  target_link_options(fuzz_${parser} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${parser})
endforeach()
