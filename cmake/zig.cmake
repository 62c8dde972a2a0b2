# Cross-builds for Windows on ARM64 with the zig that is on PATH.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR ARM64)
# For some of these tools CMake accepts a program without arguments only, so each gets a script.
foreach(tool "cc -target aarch64-windows-gnu" "c++ -target aarch64-windows-gnu" ar ranlib)
  string(REGEX MATCH "^[^ ]+" name ${tool})
  file(CONFIGURE OUTPUT ${CMAKE_BINARY_DIR}/zig-${name} CONTENT "#!/bin/sh\nexec zig ${tool} \"$@\"\n")
  file(CHMOD ${CMAKE_BINARY_DIR}/zig-${name} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endforeach()
set(CMAKE_C_COMPILER ${CMAKE_BINARY_DIR}/zig-cc)
set(CMAKE_CXX_COMPILER ${CMAKE_BINARY_DIR}/zig-c++)
set(CMAKE_AR ${CMAKE_BINARY_DIR}/zig-ar CACHE FILEPATH "")
set(CMAKE_RANLIB ${CMAKE_BINARY_DIR}/zig-ranlib CACHE FILEPATH "")
# A .res file does not depend on the processor, so zig's linker accepts the output of this x64 tool.
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_USER_MAKE_RULES_OVERRIDE ${CMAKE_CURRENT_LIST_DIR}/zig_rules.cmake)
set(CMAKE_FIND_ROOT_PATH ${CMAKE_BINARY_DIR})
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
