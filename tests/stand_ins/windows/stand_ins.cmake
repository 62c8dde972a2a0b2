# Our own imitations of parts of Windows that Wine lacks. They show only that deskhand handles the
# shape that Microsoft's sources describe.

add_executable(stand_in WIN32)
test_code(stand_in stand_ins/windows/program)
target_link_libraries(stand_in PRIVATE deskhand_os)
target_link_options(stand_in PRIVATE $<$<BOOL:${MSVC}>:/ENTRY:mainCRTStartup>)

add_library(stand_in_ocr MODULE stand_ins/windows/ocr/exports.def)
test_code(stand_in_ocr stand_ins/windows/ocr)
target_link_libraries(stand_in_ocr PRIVATE deskhand_os runtimeobject)
set_target_properties(stand_in_ocr PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

target_compile_definitions(end_to_end_tests PRIVATE STAND_IN_PROGRAM="$<TARGET_FILE:stand_in>"
                           STAND_IN_OCR="$<TARGET_FILE:stand_in_ocr>")
target_compile_definitions(windows_tests PRIVATE STAND_IN_PROGRAM="" STAND_IN_OCR="")
target_include_directories(windows_tests PRIVATE ${PROJECT_SOURCE_DIR}/include)
add_dependencies(end_to_end_tests stand_in stand_in_ocr)
