# Finds the libraries. A portable library that the system lacks is fetched.

include(FetchContent)

# Several of the pinned libraries ask for a CMake older than 3.5, which CMake 4 refuses.
set(CMAKE_POLICY_VERSION_MINIMUM 3.5)

# A cross build takes Debian's copies of the sources, from the folder that scripts/cache.sh fills.
if(DESKHAND_CROSS_SOURCES)
  set(FETCHCONTENT_SOURCE_DIR_FMT ${DESKHAND_CROSS_SOURCES}/fmtlib)
  set(FETCHCONTENT_SOURCE_DIR_NLOHMANN_JSON ${DESKHAND_CROSS_SOURCES}/nlohmann-json3)
  set(FETCHCONTENT_SOURCE_DIR_CLI11 ${DESKHAND_CROSS_SOURCES}/cli11)
  set(FETCHCONTENT_SOURCE_DIR_UTF8PROC ${DESKHAND_CROSS_SOURCES}/utf8proc)
  set(FETCHCONTENT_SOURCE_DIR_LIBCSV ${DESKHAND_CROSS_SOURCES}/libcsv)
  set(FETCHCONTENT_SOURCE_DIR_GTEST ${DESKHAND_CROSS_SOURCES}/googletest)
  set(FETCHCONTENT_SOURCE_DIR_RAPIDCHECK ${DESKHAND_CROSS_SOURCES}/rapidcheck)
  include_directories(SYSTEM ${DESKHAND_CROSS_SOURCES}/include)
endif()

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

if(WIN32 OR APPLE OR DESKHAND_CROSS_SOURCES)
  enable_language(C)
  set(UTF8PROC_INSTALL OFF CACHE BOOL "")
  FetchContent_Declare(utf8proc SYSTEM
    GIT_REPOSITORY https://github.com/JuliaStrings/utf8proc GIT_TAG v2.8.0 GIT_SHALLOW ON)
  FetchContent_Declare(libcsv
    GIT_REPOSITORY https://github.com/rgamble/libcsv GIT_TAG b1d5212831842ee5869d99bc208a21837e4037d5)
  FetchContent_MakeAvailable(utf8proc libcsv)
  add_library(csv STATIC ${libcsv_SOURCE_DIR}/libcsv.c)
  target_include_directories(csv SYSTEM PUBLIC ${libcsv_SOURCE_DIR})
else()
  foreach(name utf8proc csv)
    # The static archive comes first, because a shared library would slow the start of every command.
    find_library(${name}_LIBRARY NAMES lib${name}.a ${name} REQUIRED)
    find_path(${name}_INCLUDE_DIR ${name}.h REQUIRED)
    add_library(${name} UNKNOWN IMPORTED)
    set_target_properties(${name} PROPERTIES IMPORTED_LOCATION ${${name}_LIBRARY}
                          INTERFACE_INCLUDE_DIRECTORIES ${${name}_INCLUDE_DIR})
  endforeach()
endif()

if(DESKHAND_TESTS)
  set(gtest_force_shared_crt OFF CACHE BOOL "")
  set(RC_ENABLE_TESTS OFF CACHE BOOL "" FORCE)
  set(RC_ENABLE_EXAMPLES OFF CACHE BOOL "" FORCE)
  FetchContent_Declare(GTest SYSTEM
    GIT_REPOSITORY https://github.com/google/googletest GIT_TAG release-1.12.1 GIT_SHALLOW ON
    FIND_PACKAGE_ARGS CONFIG)
  FetchContent_Declare(rapidcheck SYSTEM
    GIT_REPOSITORY https://github.com/emil-e/rapidcheck
    GIT_TAG a5724ea
    FIND_PACKAGE_ARGS)
  FetchContent_MakeAvailable(GTest rapidcheck)
endif()

find_package(Threads REQUIRED)

# On macOS, every framework is loaded by its first call, so nothing is linked.
add_library(deskhand_system INTERFACE)
if(WIN32)
  target_link_libraries(deskhand_system INTERFACE dwmapi ntdll ole32 oleaut32 shcore uuid
                        windowscodecs wtsapi32)
elseif(NOT APPLE)
  find_package(PkgConfig REQUIRED)
  # These libraries are loaded by their first call (delay_load.hpp), so the build needs only their
  # headers.
  pkg_check_modules(LinuxDelayed REQUIRED gio-unix-2.0 libcurl libpipewire-0.3 libpng libsystemd
                    libturbojpeg wayland-client xau xcb xcb-composite xcb-randr xcb-res xcb-xkb
                    xcb-xtest xkbcommon xkbcommon-x11)
  if(DESKHAND_CROSS_SOURCES)
    # The portable builds take these headers from the build machine. They must not search the folders
    # that also hold the machine's own glibc, so they get links to the headers that they need.
    file(GLOB headers /usr/include/systemd /usr/include/turbojpeg.h /usr/include/wayland-*.h
         /usr/include/X11 /usr/include/xcb /usr/include/xkbcommon /usr/include/*-linux-gnu/curl)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/headers)
    foreach(header IN LISTS headers)
      cmake_path(GET header FILENAME name)
      file(CREATE_LINK ${header} ${PROJECT_BINARY_DIR}/headers/${name} SYMBOLIC)
    endforeach()
    list(FILTER LinuxDelayed_INCLUDE_DIRS EXCLUDE REGEX "-linux-gnu$")
    list(APPEND LinuxDelayed_INCLUDE_DIRS ${PROJECT_BINARY_DIR}/headers)
  endif()
  target_include_directories(deskhand_system SYSTEM INTERFACE ${LinuxDelayed_INCLUDE_DIRS})
  target_link_libraries(deskhand_system INTERFACE ${CMAKE_DL_LIBS})
endif()
