# Builds the macOS backend for Linux, and tests it against a stand-in for the system's frameworks.
# Nothing here is installed. See "The stand-in" in docs/internals/testing-macos.md.

add_library(mac_frameworks SHARED EXCLUDE_FROM_ALL)
test_code(mac_frameworks macos/frameworks)
add_library(mac_private_functions SHARED EXCLUDE_FROM_ALL)
test_code(mac_private_functions macos/private_functions)
set_target_properties(mac_frameworks mac_private_functions PROPERTIES CXX_VISIBILITY_PRESET default)
# A snapshot makes hundreds of calls, which would take a second without optimisation.
target_compile_options(mac_frameworks PRIVATE -O1)
target_include_directories(mac_frameworks PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(mac_frameworks PUBLIC deskhand_base nlohmann_json::nlohmann_json)
target_link_libraries(mac_private_functions PRIVATE mac_frameworks)

# These objects come before the archives of the Linux platform and os, so a program takes nothing
# from those archives. Each archive is one unit, so taking anything would define a symbol twice.
# Linux's own calls stand in for the calls of the Mac's kernel.
set(source ${PROJECT_SOURCE_DIR}/src)
file(GLOB_RECURSE backend CONFIGURE_DEPENDS ${source}/platform/darwin/*.cpp)
file(GLOB kernel CONFIGURE_DEPENDS ${source}/os/posix/*.cpp ${source}/os/linux/*.cpp)
list(FILTER kernel EXCLUDE REGEX security_context)
list(APPEND kernel ${source}/os/darwin/value.cpp ${source}/os/darwin/responsibility.cpp)
add_library(mac_backend OBJECT EXCLUDE_FROM_ALL ${backend} ${kernel})
test_code(mac_backend macos/system)
set_property(SOURCE ${backend} PROPERTY UNITY_GROUP backend)
set_property(SOURCE ${kernel} PROPERTY UNITY_GROUP kernel)
target_link_libraries(mac_backend PUBLIC deskhand_platform)
target_compile_definitions(mac_backend PRIVATE STAND_IN_FRAMEWORKS="$<TARGET_FILE:mac_frameworks>"
                           STAND_IN_PRIVATE_FUNCTIONS="$<TARGET_FILE:mac_private_functions>"
                           STAND_IN_PROGRAMS="${CMAKE_CURRENT_LIST_DIR}/programs")

add_executable(mac_deskhand EXCLUDE_FROM_ALL ${source}/main.cpp)
add_library(mac_library SHARED EXCLUDE_FROM_ALL ${source}/frontends/library/capi.cpp)
add_library(mac_module MODULE EXCLUDE_FROM_ALL ${source}/compat/tinydesktop/tinybus/module.cpp)
target_link_libraries(mac_deskhand PRIVATE mac_backend deskhand_compat)
set_target_properties(mac_deskhand PROPERTIES OUTPUT_NAME deskhand
                      RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/macos)
foreach(target mac_library mac_module)
  target_link_libraries(${target} PRIVATE mac_backend)
  embed_layer(${target} compat)
endforeach()
target_include_directories(mac_library PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(mac_module PRIVATE $<TARGET_PROPERTY:tinydesktop,COMPILE_DEFINITIONS>)

# The host of the module declares TinyBus's structures anew, which this check takes for other types.
set_property(SOURCE support/tinybus_host.cpp PROPERTY COMPILE_OPTIONS
             $<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=function>)

file(GLOB contract CONFIGURE_DEPENDS end_to_end/*.cpp)
add_executable(macos_tests EXCLUDE_FROM_ALL ${contract})
test_code(macos_tests macos/suites)
target_link_libraries(macos_tests PRIVATE test_support deskhand_features mac_library GTest::gtest_main)
target_compile_definitions(macos_tests PRIVATE DESKHAND_PROGRAM="$<TARGET_FILE:mac_deskhand>"
                           TINYBUS_MODULE="$<TARGET_FILE:mac_module>")
add_dependencies(macos_tests mac_deskhand mac_module mac_private_functions)
gtest_discover_tests(macos_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 120 NO_PRETTY_VALUES
                     PROPERTIES LABELS macos TIMEOUT 600)
