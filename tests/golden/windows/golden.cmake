# What the Windows golden tests need beyond their sources. tests/windows.cmake includes this file.

# The recorder is a program of its own. The replay of UI Automation derives from the generated stubs,
# which exist only where the build uses MinGW's headers.
get_target_property(sources golden_tests SOURCES)
list(FILTER sources EXCLUDE REGEX "/golden/windows/recorder/")
if(DESKHAND_CROSS_SOURCES)
  target_include_directories(golden_tests PRIVATE ${stubs})
  target_include_directories(windows_tests PRIVATE ${stubs})
else()
  list(FILTER sources EXCLUDE REGEX "/golden/windows/uia/")
endif()
set_property(TARGET golden_tests PROPERTY SOURCES ${sources})

add_executable(record_windows_golden EXCLUDE_FROM_ALL
               golden/windows/raw_nodes.cpp golden/windows/recording.cpp)
test_code(record_windows_golden golden/windows/recorder)
target_link_libraries(record_windows_golden PRIVATE test_support)
add_dependencies(record_windows_golden fixture)
if(TARGET dotnet_fixtures)
  add_dependencies(record_windows_golden dotnet_fixtures)
endif()
if(TARGET simulated_uia)
  add_dependencies(record_windows_golden simulated_uia)
endif()
