# The Windows tests' fixture, and the simulated UI Automation core that they use under Wine.

target_link_libraries(test_support PUBLIC ws2_32)
target_link_libraries(unit_tests PRIVATE comctl32)

# GNU ld takes almost a minute for each test program, because its time grows with the square of the
# number of inline functions. Debian's MinGW ignores -fuse-ld, so a specs file names lld instead.
# The programs that users get are still linked by GNU ld.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set(specs ${CMAKE_CURRENT_BINARY_DIR}/lld.specs)
  file(CONFIGURE OUTPUT ${specs} CONTENT "*linker:\nld.lld\n")
  target_link_options(test_support INTERFACE -specs=${specs} -fno-use-linker-plugin)
endif()

add_executable(fixture WIN32 ${PROJECT_SOURCE_DIR}/src/platform/windows/manifest.rc)
test_code(fixture fixtures/windows)
target_include_directories(fixture PRIVATE .)
target_link_libraries(fixture PRIVATE deskhand_platform comctl32 comdlg32)
target_link_options(fixture PRIVATE $<$<BOOL:${MSVC}>:/ENTRY:mainCRTStartup>)
target_compile_definitions(end_to_end_tests PRIVATE FIXTURE_PROGRAM="$<TARGET_FILE:fixture>")
add_dependencies(end_to_end_tests fixture)

# This target is never built. It gives clang-tidy the tests that only Windows has, as one unit.
add_library(windows_tests OBJECT EXCLUDE_FROM_ALL)
test_code(windows_tests support/windows unit/windows golden/windows end_to_end/windows)
target_link_libraries(windows_tests PRIVATE test_support deskhand_compat rapidcheck)
target_compile_definitions(windows_tests PRIVATE FIXTURE_PROGRAM="" DESKHAND_PROGRAM="")

if(DESKHAND_CROSS_SOURCES)
  set(interfaces 2 Element ElementArray CacheRequest Condition TreeWalker TextRange
                 TextRangeArray)
  foreach(name Invoke LegacyIAccessible Value RangeValue Toggle ExpandCollapse SelectionItem
               Selection Scroll ScrollItem Text Grid ItemContainer VirtualizedItem SpreadsheetItem)
    list(APPEND interfaces ${name}Pattern)
  endforeach()
  list(TRANSFORM interfaces PREPEND IUIAutomation)
  set(stubs ${CMAKE_CURRENT_BINARY_DIR}/generated)
  file(MAKE_DIRECTORY ${stubs})
  execute_process(COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/simulated_uia/make_stubs.py
                          ${DESKHAND_CROSS_SOURCES}/include/uiautomationclient.h
                          ${stubs}/stubs.new ${interfaces}
                  COMMAND_ERROR_IS_FATAL ANY)
  # The header keeps its date if it has not changed, so that configuring causes no rebuild.
  file(COPY_FILE ${stubs}/stubs.new ${stubs}/simulated_uia_stubs.hpp ONLY_IF_DIFFERENT)

  add_library(simulated_uia MODULE simulated_uia/exports.def)
  test_code(simulated_uia simulated_uia)
  target_include_directories(simulated_uia PRIVATE . ${stubs})
  target_link_libraries(simulated_uia PRIVATE deskhand_platform nlohmann_json::nlohmann_json)
  target_compile_options(simulated_uia PRIVATE -O1)
  set_target_properties(simulated_uia PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  add_dependencies(end_to_end_tests simulated_uia)
endif()

include(fixtures/dotnet/dotnet.cmake)
include(fixtures/java.cmake)
include(golden/windows/golden.cmake)
include(stand_ins/windows/stand_ins.cmake)
