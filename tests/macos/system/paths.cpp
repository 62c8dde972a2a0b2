// Points the backend at the stand-ins. This file takes the place of src/os/darwin/paths.cpp.
#include <cstdlib>

#include "os/darwin/frameworks/import.hpp"

namespace deskhand::mac {

const char* const core_foundation_library = STAND_IN_FRAMEWORKS;
const char* const core_services_library = STAND_IN_FRAMEWORKS;
const char* const carbon_library = STAND_IN_FRAMEWORKS;
const char* const io_kit_library = STAND_IN_FRAMEWORKS;
const char* const vision_library = STAND_IN_FRAMEWORKS;
const char* const objc_library = STAND_IN_FRAMEWORKS;
// The library of the private functions also gives the public functions, because it links them.
const char* const application_services_library =
    std::getenv("STAND_IN_WITHOUT_PRIVATE_FUNCTIONS") == nullptr ? STAND_IN_PRIVATE_FUNCTIONS
                                                                 : STAND_IN_FRAMEWORKS;
const char* const core_graphics_library = application_services_library;
const char* const system_library = application_services_library;
const char* const open_program = STAND_IN_PROGRAMS "/open.py";
const char* const osascript_program = STAND_IN_PROGRAMS "/osascript.py";
const char* const screencapture_program = STAND_IN_PROGRAMS "/screencapture.py";

}  // namespace deskhand::mac
