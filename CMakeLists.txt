cmake_minimum_required(VERSION 3.25)
project(deskhand VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Read and drive desktop programs through their accessibility trees")

option(DESKHAND_TESTS "Build the tests" OFF)
option(DESKHAND_FUZZ "Build the fuzzers, with Clang" OFF)
option(DESKHAND_WERROR "Treat compiler warnings as errors" OFF)
option(DESKHAND_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release)
endif()

# The name of this system's folders in src/os, src/platform and tests.
string(TOLOWER ${CMAKE_SYSTEM_NAME} system)

string(TOLOWER ${CMAKE_SYSTEM_PROCESSOR} processor)
string(REPLACE amd64 x86_64 processor ${processor})
string(REPLACE arm64 aarch64 processor ${processor})

include(GNUInstallDirs)
include(cmake/toolchain_settings.cmake)
include(cmake/dependencies.cmake)

add_subdirectory(src)
include(cmake/libraries.cmake)

if(DESKHAND_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(DESKHAND_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
