# Makes windres write .res files, which zig's linker accepts, in place of x64 object files.
set(CMAKE_RC_OUTPUT_EXTENSION .res)
set(CMAKE_RC_COMPILE_OBJECT "<CMAKE_RC_COMPILER> -O res <INCLUDES> <SOURCE> <OBJECT>")
