include(GoogleTest)

# test_code(TARGET FOLDER...) gives the target every source below the folders, except the sources in
# the subfolders of other systems.
function(test_code name)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${patterns})
  set(left_out linux windows libfuzzer)
  list(REMOVE_ITEM left_out ${system})
  if(WIN32)
    list(APPEND left_out posix)
  endif()
  list(JOIN left_out | left_out)
  list(FILTER sources EXCLUDE REGEX "/(${left_out})/")
  list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
  target_sources(${name} PRIVATE ${sources})
  group_sources_by_folder(${name} ${sources})
  # Tests take longer to compile than to run, so they are not optimised.
  target_compile_options(${name} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang>:-O0>
                                         $<$<AND:$<BOOL:${MINGW}>,$<COMPILE_LANGUAGE:CXX>>:-Wa,-mbig-obj>)
endfunction()

add_library(test_support OBJECT)
test_code(test_support support)
target_include_directories(test_support PUBLIC . PRIVATE support/$<IF:$<BOOL:${WIN32}>,windows,posix>)
target_link_libraries(test_support PUBLIC deskhand_platform nlohmann_json::nlohmann_json GTest::gmock)
target_compile_definitions(test_support PUBLIC SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")

add_executable(unit_tests)
test_code(unit_tests unit fuzz)
target_link_libraries(unit_tests PRIVATE test_support deskhand_compat GTest::gtest_main rapidcheck)
gtest_discover_tests(unit_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 120
                     PROPERTIES LABELS unit TIMEOUT 300)

# On a Mac, the unit tests and `doctor --self-test` are the only tests. The others need recordings
# or fixtures, which only a Mac could make.
if(APPLE)
  return()
endif()

add_executable(golden_tests)
test_code(golden_tests golden)
target_link_libraries(golden_tests PRIVATE test_support deskhand_engine GTest::gtest_main)
gtest_discover_tests(golden_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 120 NO_PRETTY_VALUES
                     PROPERTIES LABELS golden TIMEOUT 300)

add_executable(end_to_end_tests)
test_code(end_to_end_tests end_to_end)
target_link_libraries(end_to_end_tests PRIVATE test_support deskhand_features library GTest::gtest_main)
target_compile_definitions(end_to_end_tests PRIVATE DESKHAND_PROGRAM="$<TARGET_FILE:deskhand>"
                           TINYBUS_MODULE="$<TARGET_FILE:tinydesktop>")
add_dependencies(end_to_end_tests deskhand tinydesktop)
gtest_discover_tests(end_to_end_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 120 NO_PRETTY_VALUES
                     TEST_FILTER -Debian13* PROPERTIES LABELS end-to-end TIMEOUT 600)

include(${system}.cmake)
