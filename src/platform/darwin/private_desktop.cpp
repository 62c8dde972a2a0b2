// Refuses every request for a private desktop.

#include "platform/private_desktop.hpp"

#include "platform/darwin/permissions.hpp"

namespace deskhand {

PrivateDesktop start_desktop(const Context&, const std::string&, ScreenSize, Deadline) {
  throw mac::no_private_desktops();
}

bool stop_desktop(const Context&, const std::string&, Deadline) {
  throw mac::no_private_desktops();
}

std::vector<PrivateDesktop> list_desktops(const Context&) { throw mac::no_private_desktops(); }

std::unique_ptr<TemporaryDesktop> start_temporary_desktop(const Context&, ScreenSize, Deadline) {
  throw mac::no_private_desktops();
}

DesktopWatch watch_desktop(const Context&, const std::string&, bool, Deadline) {
  throw mac::no_private_desktops();
}

int run_on_desktop(const Context&, const std::vector<std::string>&) {
  throw mac::no_private_desktops();
}

}  // namespace deskhand
