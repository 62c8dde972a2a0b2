# What only the Linux tests have.

# The golden tests record and replay D-Bus messages with functions that the product does not load.
target_link_libraries(golden_tests PRIVATE systemd)

# This is the only Linux fixture that is compiled. The others are scripts.
add_executable(liar)
test_code(liar fixtures/linux)
target_link_libraries(liar PRIVATE deskhand_settings systemd)
target_compile_definitions(end_to_end_tests PRIVATE LIAR_PROGRAM="$<TARGET_FILE:liar>")
add_dependencies(end_to_end_tests liar)

# The suites whose names start with Debian13 run in the Debian 13 root.
set_property(TARGET end_to_end_tests PROPERTY CROSSCOMPILING_EMULATOR
             ${PROJECT_SOURCE_DIR}/scripts/debian13)
gtest_discover_tests(end_to_end_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 120 NO_PRETTY_VALUES
                     TEST_FILTER Debian13* PROPERTIES LABELS debian13 TIMEOUT 600)

if(DESKHAND_WHOLE_LAYERS)
  include(macos/stand_in.cmake)
endif()
