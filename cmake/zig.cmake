# Cross-builds with the zig that is on PATH, for a ZIG_TARGET such as aarch64-macos.13.0.
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES ZIG_TARGET)
string(REGEX MATCH "^[^-]+" CMAKE_SYSTEM_PROCESSOR ${ZIG_TARGET})
# For some of these tools CMake accepts a program without arguments only, so each gets a script.
foreach(tool "cc -target ${ZIG_TARGET}" "c++ -target ${ZIG_TARGET}" ar ranlib)
  string(REGEX MATCH "^[^ ]+" name ${tool})
  file(CONFIGURE OUTPUT ${CMAKE_BINARY_DIR}/zig-${name} CONTENT "#!/bin/sh\nexec zig ${tool} \"$@\"\n")
  file(CHMOD ${CMAKE_BINARY_DIR}/zig-${name} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endforeach()
set(CMAKE_C_COMPILER ${CMAKE_BINARY_DIR}/zig-cc)
set(CMAKE_CXX_COMPILER ${CMAKE_BINARY_DIR}/zig-c++)
set(CMAKE_AR ${CMAKE_BINARY_DIR}/zig-ar CACHE FILEPATH "")
set(CMAKE_RANLIB ${CMAKE_BINARY_DIR}/zig-ranlib CACHE FILEPATH "")
set(CMAKE_FIND_ROOT_PATH ${CMAKE_BINARY_DIR})
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
# zig's first link builds the C++ library, which takes minutes. Testing the compiler needs no link.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

if(ZIG_TARGET MATCHES macos)
  set(CMAKE_SYSTEM_NAME Darwin)
  # CMake demands this tool, but uses it only to install. scripts/package copies the files instead.
  set(CMAKE_INSTALL_NAME_TOOL install_name_tool CACHE FILEPATH "")
  set(CMAKE_MACOSX_RPATH ON)
  set(CMAKE_SHARED_LIBRARY_RUNTIME_C_FLAG -Wl,-rpath,)
else()
  set(CMAKE_SYSTEM_NAME Windows)
  # A .res file does not depend on the processor, so zig's linker accepts the output of this x64 tool.
  set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
  set(CMAKE_USER_MAKE_RULES_OVERRIDE ${CMAKE_CURRENT_LIST_DIR}/zig_rules.cmake)
endif()
