# Language level, warnings and sanitizers, for every target of this project.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# The layers go into shared libraries too, which export only their C functions.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

# Most of a file's compile time goes to the standard headers, so files are compiled together. The
# unit is a folder by default, which keeps a rebuild short. The presets for complete builds make each
# layer one unit, which is faster in all. A name that is local to a file must therefore be unique
# within its layer.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
option(DESKHAND_WHOLE_LAYERS "Compile each layer as one unit, in place of each folder" OFF)

function(group_sources_by_folder target)
  set_property(TARGET ${target} PROPERTY UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS ARGN)
    set(group all)
    if(NOT DESKHAND_WHOLE_LAYERS)
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
      string(MAKE_C_IDENTIFIER ${folder} group)
    endif()
    set_property(SOURCE ${source} PROPERTY UNITY_GROUP ${group})
  endforeach()
endfunction()

find_program(CCACHE ccache)
if(CCACHE AND NOT MSVC AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # These settings let clones share the cache, and spare each miss an extra run of the preprocessor.
  set(CMAKE_CXX_COMPILER_LAUNCHER
      ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 CCACHE_DEPEND=1
      ${CCACHE})
endif()

add_library(deskhand_settings INTERFACE)

if(WIN32)
  enable_language(RC)
  target_compile_definitions(deskhand_settings INTERFACE UNICODE _UNICODE NOMINMAX=1
                             _WIN32_WINNT=0x0A00 NTDDI_VERSION=0x0A000004 _CRT_SECURE_NO_WARNINGS)
  # Each program is linked statically, and gets its manifest from manifest.rc.
  set(CMAKE_MSVC_RUNTIME_LIBRARY "MultiThreaded$<$<CONFIG:Debug>:Debug>")
  target_link_options(deskhand_settings INTERFACE $<IF:$<BOOL:${MSVC}>,/MANIFEST:NO,-static>)
endif()

if(MSVC)
  target_compile_options(deskhand_settings INTERFACE
                         /utf-8 /W4 /permissive- /bigobj $<$<BOOL:${DESKHAND_WERROR}>:/WX>)
else()
  # The missing-field warning would forbid designated initializers that rely on defaults.
  target_compile_options(deskhand_settings INTERFACE
                         -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                         -Wno-missing-field-initializers $<$<BOOL:${DESKHAND_WERROR}>:-Werror>)
  # COM's interfaces have no virtual destructors.
  target_compile_options(deskhand_settings INTERFACE $<$<NOT:$<BOOL:${WIN32}>>:-Wnon-virtual-dtor>)
  # GCC 12 sees overlapping copies in std::string and unset values in std::optional where there
  # are none (GCC bugs 105329 and 80635).
  target_compile_options(deskhand_settings INTERFACE "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-maybe-uninitialized>")
endif()

if(DESKHAND_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(deskhand_settings INTERFACE ${sanitizers} -D_GLIBCXX_ASSERTIONS)
  target_link_options(deskhand_settings INTERFACE ${sanitizers})
endif()
