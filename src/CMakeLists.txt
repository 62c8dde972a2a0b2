# One library for each layer. A layer's include path holds only the layers that it links, so an
# include that goes the wrong way does not compile.

# A layer takes every source below its folder. A layer with SYSTEM_FOLDERS takes only those folders.
function(add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "SYSTEM_FOLDERS;USES")
  set(patterns ${name}/*.cpp)
  if(layer_SYSTEM_FOLDERS)
    list(TRANSFORM layer_SYSTEM_FOLDERS REPLACE ".+" "${name}/\\0/*.cpp" OUTPUT_VARIABLE patterns)
  endif()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  # The entry points of the shared libraries are built by cmake/libraries.cmake.
  list(FILTER sources EXCLUDE REGEX "/(library/capi|tinybus/module)\\.cpp$")
  add_library(deskhand_${name} STATIC ${sources})
  group_sources_by_folder(deskhand_${name} ${sources})
  target_link_libraries(deskhand_${name} PUBLIC deskhand_settings ${layer_USES})

  set(view ${CMAKE_CURRENT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${view})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${name} ${view}/${name} SYMBOLIC RESULT linked)
  if(NOT linked STREQUAL "0")
    # Windows grants symbolic links to few users.
    set(view ${CMAKE_CURRENT_SOURCE_DIR})
  endif()
  target_include_directories(deskhand_${name} PUBLIC ${view})
endfunction()

add_layer(base USES Threads::Threads utf8proc)
# Only fmt's headers are wanted: base/format.cpp compiles the rest.
target_include_directories(deskhand_base SYSTEM PUBLIC
                           $<TARGET_PROPERTY:fmt::fmt-header-only,INTERFACE_INCLUDE_DIRECTORIES>)
set_property(SOURCE base/format.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
# GCC 13 and later see an overflow in fmt 9's big integers where there is none.
set_property(SOURCE base/format.cpp PROPERTY COMPILE_OPTIONS
             "$<$<CXX_COMPILER_ID:GNU>:-Wno-array-bounds;-Wno-stringop-overflow>")
add_layer(model USES deskhand_base)
add_layer(view USES deskhand_model)
add_layer(imaging USES deskhand_model)
set(os_folders ${system})
if(UNIX)
  list(APPEND os_folders posix)
endif()
add_layer(os SYSTEM_FOLDERS ${os_folders} USES deskhand_imaging deskhand_system)
add_layer(platform SYSTEM_FOLDERS ${system} USES deskhand_view deskhand_os)
target_link_libraries(deskhand_platform PRIVATE nlohmann_json::nlohmann_json)
add_layer(engine USES deskhand_platform)
add_layer(commands USES deskhand_engine nlohmann_json::nlohmann_json CLI11::CLI11 csv)
set_property(SOURCE commands/table/version.cpp PROPERTY COMPILE_DEFINITIONS
             DESKHAND_VERSION="${PROJECT_VERSION}" DESKHAND_SYSTEM="${system}"
             DESKHAND_PROCESSOR="${processor}")
set_property(SOURCE commands/parsing/command_line.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
add_layer(features USES deskhand_commands)
add_layer(frontends USES deskhand_features)
add_layer(compat USES deskhand_frontends)

add_executable(deskhand main.cpp)
target_link_libraries(deskhand PRIVATE deskhand_compat)
if(WIN32)
  target_sources(deskhand PRIVATE platform/windows/manifest.rc)
elseif(APPLE)
  target_link_options(deskhand PRIVATE -Wl,-dead_strip)
elseif(NOT DESKHAND_SANITIZE)
  # Loading the shared C++ runtime would take a third of a short command's time.
  target_link_options(deskhand PRIVATE -static-libstdc++ -static-libgcc -Wl,--gc-sections,--as-needed)
endif()

install(TARGETS deskhand)
