// The stand-in for the private functions. They are in a library of their own, so that a test can
// run without them.
#include <fstream>

#include "macos/frameworks/accessibility.hpp"
#include "os/darwin/frameworks/core_graphics.hpp"
#include "os/darwin/frameworks/system.hpp"

namespace deskhand::mac::exported {

// NOLINTBEGIN(bugprone-reserved-identifier): these are the system's names.
extern "C" {

AXError _AXUIElementGetWindow(CFTypeRef element, std::uint32_t* id) {
  Json value;
  const AXError error = send_to(element, {{"call", "window_id"}}, value);
  if (error == kAXErrorSuccess) *id = value;
  return error;
}

CFTypeRef _AXUIElementRemoteTokenCreate(CFTypeRef element) {
  std::string token = checked(element, Kind::Element).data.dump();
  token.resize(20, ' ');
  return data_with(token);
}

CFTypeRef _AXUIElementCreateWithRemoteToken(CFTypeRef token) {
  return make(Kind::Element, Json::parse(checked(token, Kind::Data).bytes));
}

std::int32_t CGSMainConnectionID() { return 1; }

CFTypeRef CGSCopySpacesForWindows(std::int32_t, std::int32_t, CFTypeRef ids) {
  return object_from(ask_window_server({{"call", "other_spaces"}, {"numbers", json_from(ids)}}));
}

// The window server plays the terminal, unless the variable STAND_IN_RESPONSIBLE names a process.
std::int32_t responsibility_get_pid_responsible_for_pid(std::int32_t pid) {
  constexpr std::string_view prefix = "STAND_IN_RESPONSIBLE=";
  std::ifstream variables("/proc/" + std::to_string(pid) + "/environ");
  for (std::string entry; std::getline(variables, entry, '\0');) {
    if (entry.starts_with(prefix)) return std::stoi(entry.substr(prefix.size()));
  }
  return ask_window_server({{"call", "own_pid"}});
}

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier)

}  // namespace deskhand::mac::exported
