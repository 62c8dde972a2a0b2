# One library for each layer. A layer's include path holds only the layers that it links, so an
# include that goes the wrong way does not compile.

function(add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "FOLDERS;USES")
  list(APPEND layer_FOLDERS ${name})
  list(TRANSFORM layer_FOLDERS APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  add_library(deskhand_${name} STATIC ${sources})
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

add_layer(model USES Threads::Threads)
# Only fmt's headers are wanted: model/format.cpp compiles the rest.
target_include_directories(deskhand_model SYSTEM PUBLIC
                           $<TARGET_PROPERTY:fmt::fmt-header-only,INTERFACE_INCLUDE_DIRECTORIES>)
set_property(SOURCE model/format.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
add_layer(view USES deskhand_model)
add_layer(platform FOLDERS platform/${system} USES deskhand_view deskhand_system)
add_layer(engine USES deskhand_platform)
add_layer(commands USES deskhand_engine nlohmann_json::nlohmann_json)
set_property(SOURCE commands/version.cpp PROPERTY COMPILE_DEFINITIONS
             DESKHAND_VERSION="${PROJECT_VERSION}" DESKHAND_SYSTEM="${system}"
             DESKHAND_PROCESSOR="${processor}")
add_layer(frontends USES deskhand_commands CLI11::CLI11)
set_property(SOURCE frontends/command_line.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)

add_layer(compat USES deskhand_frontends)

add_executable(deskhand main.cpp)
target_link_libraries(deskhand PRIVATE deskhand_compat)
if(WIN32)
  target_sources(deskhand PRIVATE platform/windows/manifest.rc)
elseif(NOT DESKHAND_SANITIZE)
  # Loading the shared C++ runtime would take a third of a short command's time.
  target_link_options(deskhand PRIVATE -static-libstdc++ -static-libgcc -Wl,--gc-sections,--as-needed)
endif()

install(TARGETS deskhand)
