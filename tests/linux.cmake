# The only Linux fixture that is compiled. The others are scripts.

add_executable(liar)
test_code(liar fixtures/linux)
target_link_libraries(liar PRIVATE deskhand_settings deskhand_system)
target_compile_definitions(end_to_end_tests PRIVATE LIAR_PROGRAM="$<TARGET_FILE:liar>")
add_dependencies(end_to_end_tests liar)
