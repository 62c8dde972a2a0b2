# libdeskhand and the TinyBus module, and what is installed with them.

set(DESKHAND_TINYBUS_VERSION 0.1.2 CACHE STRING "TinyBus's version; a host loads only modules of its own series")
set(DESKHAND_TINYDESKTOP_VERSION 0.2.1 CACHE STRING "The tinydesktop release that the module imitates")

function(embed_layer target layer)
  target_link_libraries(${target} PRIVATE deskhand_${layer})
  if(WIN32)
    target_compile_definitions(${target} PRIVATE "DESKHAND_EXPORT=__declspec(dllexport)")
  else()
    target_compile_definitions(${target} PRIVATE "DESKHAND_EXPORT=__attribute__((visibility(\"default\")))")
  endif()
  # The library is never unloaded, because its threads can outlive a dlclose. On Linux that takes
  # nodelete. macOS keeps every library that has thread-local variables, as this library does.
  if(APPLE)
    target_link_options(${target} PRIVATE -Wl,-dead_strip)
  elseif(UNIX)
    target_link_options(${target} PRIVATE -Wl,--gc-sections,--as-needed,-z,nodelete
                        -Wl,--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
endfunction()

add_library(library SHARED src/frontends/library/capi.cpp)
embed_layer(library frontends)
target_include_directories(library PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
set_target_properties(library PROPERTIES PREFIX lib IMPORT_PREFIX lib OUTPUT_NAME deskhand
                      EXPORT_NAME deskhand SOVERSION 0 PUBLIC_HEADER include/deskhand.h)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(deskhand-config-version.cmake COMPATIBILITY AnyNewerVersion)
file(RELATIVE_PATH up_to_prefix /prefix/${CMAKE_INSTALL_LIBDIR}/pkgconfig /prefix)
configure_file(cmake/deskhand.pc.in deskhand.pc @ONLY)
install(TARGETS library EXPORT deskhand INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT deskhand NAMESPACE deskhand:: FILE deskhand-config.cmake
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/deskhand)
install(FILES ${PROJECT_BINARY_DIR}/deskhand-config-version.cmake
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/deskhand)
install(FILES ${PROJECT_BINARY_DIR}/deskhand.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# On macOS, a host loads a .dylib, which is a shared library to CMake and not a module.
if(APPLE)
  add_library(tinydesktop SHARED src/compat/tinydesktop/tinybus/module.cpp)
else()
  add_library(tinydesktop MODULE src/compat/tinydesktop/tinybus/module.cpp)
endif()
embed_layer(tinydesktop compat)
string(REPLACE . , series ${DESKHAND_TINYBUS_VERSION})
set(rust_system_of_windows pc-windows-msvc)
set(rust_system_of_linux unknown-linux-gnu)
set(rust_system_of_darwin apple-darwin)
target_compile_definitions(tinydesktop PRIVATE TINYBUS_SERIES=${series}
  TINYBUS_TARGET="${processor}-${rust_system_of_${system}}"
  TINYDESKTOP_VERSION="${DESKHAND_TINYDESKTOP_VERSION}")
set_target_properties(tinydesktop PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tinybus)
if(WIN32)
  set_target_properties(tinydesktop PROPERTIES PREFIX "")
endif()
add_custom_command(TARGET tinydesktop POST_BUILD VERBATIM COMMAND ${CMAKE_COMMAND}
                   -DMODULE=$<TARGET_FILE:tinydesktop> -P ${PROJECT_SOURCE_DIR}/cmake/modules_toml.cmake)
# These are installed as plain files, because installing a target can change the bytes that modules.toml pins.
install(FILES $<TARGET_FILE:tinydesktop> ${PROJECT_BINARY_DIR}/tinybus/modules.toml
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/deskhand/tinybus)
