# Builds for any Linux that has glibc 2.28 or later, with conda-forge's GCC and its copy of that glibc.
# PORTABLE_PROCESSOR is x86_64 or aarch64. scripts/portable.sh puts the compilers on PATH.
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES PORTABLE_PROCESSOR)
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR ${PORTABLE_PROCESSOR})
set(CMAKE_C_COMPILER ${PORTABLE_PROCESSOR}-conda-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER ${PORTABLE_PROCESSOR}-conda-linux-gnu-g++)
set(CMAKE_FIND_ROOT_PATH ${CMAKE_BINARY_DIR})
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
# An old distribution has an old C++ runtime, so the shared libraries carry their own.
set(CMAKE_SHARED_LINKER_FLAGS_INIT "-static-libstdc++ -static-libgcc")
set(CMAKE_MODULE_LINKER_FLAGS_INIT "-static-libstdc++ -static-libgcc")
