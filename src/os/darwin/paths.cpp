// Where macOS keeps the libraries and programs that deskhand uses.

#include "os/darwin/frameworks/import.hpp"

namespace deskhand::mac {

const char* const core_foundation_library =
    "/System/Library/Frameworks/CoreFoundation.framework/CoreFoundation";
const char* const application_services_library =
    "/System/Library/Frameworks/ApplicationServices.framework/ApplicationServices";
const char* const core_graphics_library =
    "/System/Library/Frameworks/CoreGraphics.framework/CoreGraphics";
const char* const core_services_library =
    "/System/Library/Frameworks/CoreServices.framework/CoreServices";
const char* const carbon_library = "/System/Library/Frameworks/Carbon.framework/Carbon";
const char* const image_io_library = "/System/Library/Frameworks/ImageIO.framework/ImageIO";
const char* const io_kit_library = "/System/Library/Frameworks/IOKit.framework/IOKit";
const char* const vision_library = "/System/Library/Frameworks/Vision.framework/Vision";
const char* const objc_library = "/usr/lib/libobjc.A.dylib";
const char* const system_library = "/usr/lib/libSystem.B.dylib";
const char* const open_program = "/usr/bin/open";
const char* const osascript_program = "/usr/bin/osascript";
const char* const screencapture_program = "/usr/sbin/screencapture";

}  // namespace deskhand::mac
