# Libraries: the system's where it has them, else fetched.

include(FetchContent)

FetchContent_Declare(fmt SYSTEM
  GIT_REPOSITORY https://github.com/fmtlib/fmt GIT_TAG 9.1.0 GIT_SHALLOW ON
  FIND_PACKAGE_ARGS 9)
FetchContent_Declare(nlohmann_json SYSTEM
  GIT_REPOSITORY https://github.com/nlohmann/json GIT_TAG v3.11.2 GIT_SHALLOW ON
  FIND_PACKAGE_ARGS 3.11)
FetchContent_Declare(CLI11 SYSTEM
  GIT_REPOSITORY https://github.com/CLIUtils/CLI11 GIT_TAG v2.1.2 GIT_SHALLOW ON
  FIND_PACKAGE_ARGS 2.1)
FetchContent_MakeAvailable(fmt nlohmann_json CLI11)

if(DESKHAND_TESTS)
  set(gtest_force_shared_crt OFF CACHE BOOL "")
  set(RC_ENABLE_GTEST OFF CACHE BOOL "")
  FetchContent_Declare(GTest SYSTEM
    GIT_REPOSITORY https://github.com/google/googletest GIT_TAG release-1.12.1 GIT_SHALLOW ON
    FIND_PACKAGE_ARGS CONFIG)
  FetchContent_Declare(rapidcheck SYSTEM
    GIT_REPOSITORY https://github.com/emil-e/rapidcheck 
    GIT_TAG 08b5058
    FIND_PACKAGE_ARGS)
  FetchContent_MakeAvailable(GTest rapidcheck)
endif()

find_package(Threads REQUIRED)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(LinuxDesktop REQUIRED IMPORTED_TARGET libsystemd xau xcb)
  # These are loaded by their first call (delay_load.hpp), so only their headers are needed here.
  pkg_check_modules(LinuxDelayed REQUIRED xcb-xkb xcb-xtest xkbcommon xkbcommon-x11)
  target_include_directories(PkgConfig::LinuxDesktop INTERFACE ${LinuxDelayed_INCLUDE_DIRS})
endif()
