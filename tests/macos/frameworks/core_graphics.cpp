// The stand-in for the session, the window list and the displays of CoreGraphics.
#include "os/darwin/frameworks/core_graphics.hpp"

#include <fstream>

#include "macos/frameworks/objects.hpp"

namespace deskhand::mac::exported {

extern "C" {

const CFTypeRef kCGWindowNumber = object_from("kCGWindowNumber");
const CFTypeRef kCGWindowOwnerPID = object_from("kCGWindowOwnerPID");
const CFTypeRef kCGWindowName = object_from("kCGWindowName");
const CFTypeRef kCGWindowBounds = object_from("kCGWindowBounds");
const CFTypeRef kCGWindowLayer = object_from("kCGWindowLayer");
const CFTypeRef kCGWindowAlpha = object_from("kCGWindowAlpha");
const CFTypeRef kCGWindowIsOnscreen = object_from("kCGWindowIsOnscreen");

CFTypeRef CGSessionCopyCurrentDictionary() {
  if (has_setting("no-login")) return nullptr;
  Json session = {{"kCGSSessionAuditIDKey", 100'003}, {"kCGSSessionOnConsoleKey", true}};
  if (has_setting("locked")) session["CGSSessionScreenIsLocked"] = true;
  return object_from(session);
}

bool CGPreflightScreenCaptureAccess() { return !has_setting("no-screen-recording"); }
bool CGPreflightPostEventAccess() {
  return AXIsProcessTrusted() != 0 && !has_setting("no-posting");
}

bool CGRequestScreenCaptureAccess() {
  std::ofstream(path_on_mac("prompts"), std::ios::app) << "Screen Recording\n";
  return CGPreflightScreenCaptureAccess();
}

CFTypeRef CGWindowListCopyWindowInfo(std::uint32_t options, std::uint32_t) {
  return object_from(ask_window_server(
      {{"call", "window_list"}, {"on_screen", (options & kCGWindowListOptionOnScreenOnly) != 0}}));
}

bool CGRectMakeWithDictionaryRepresentation(CFTypeRef dictionary, CGRect* rect) {
  const auto number = [&](const char* name) {
    const CFTypeRef key = object_from(name);
    const double found = checked(CFDictionaryGetValue(dictionary, key), Kind::Number).data;
    CFRelease(key);
    return found;
  };
  *rect = {{number("X"), number("Y")}, {number("Width"), number("Height")}};
  return true;
}

std::uint32_t CGMainDisplayID() { return 7; }

std::int32_t CGGetActiveDisplayList(std::uint32_t room, std::uint32_t* ids, std::uint32_t* count) {
  require(room > 0, "the list of displays needs room");
  *ids = CGMainDisplayID();
  *count = 1;
  return 0;
}

CGRect CGDisplayBounds(std::uint32_t id) {
  require(id == CGMainDisplayID(), "a display's id must come from the list");
  const Json size = ask_window_server({{"call", "display"}});
  return {{}, {size[0], size[1]}};
}

}  // extern "C"

}  // namespace deskhand::mac::exported
