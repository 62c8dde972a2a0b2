// Refuses every request for a private desktop. On Windows, only the desktop on screen takes input.
#include "platform/private_desktop.hpp"

#include "platform/windows/doctor.hpp"

namespace deskhand {

PrivateDesktop start_desktop(const Context& /*context*/, const std::string& /*name*/,
                             ScreenSize /*size*/, Deadline /*deadline*/) {
  throw win::no_private_desktops();
}

bool stop_desktop(const Context& /*context*/, const std::string& /*name*/, Deadline /*deadline*/) {
  throw win::no_private_desktops();
}

std::vector<PrivateDesktop> list_desktops(const Context& /*context*/) {
  throw win::no_private_desktops();
}

std::unique_ptr<TemporaryDesktop> start_temporary_desktop(const Context& /*context*/,
                                                          ScreenSize /*size*/,
                                                          Deadline /*deadline*/) {
  throw win::no_private_desktops();
}

DesktopWatch watch_desktop(const Context& /*context*/, const std::string& /*name*/,
                           bool /*is_view_only*/, Deadline /*deadline*/) {
  throw win::no_private_desktops();
}

int run_on_desktop(const Context& /*context*/, const std::vector<std::string>& /*command*/) {
  throw win::no_private_desktops();
}

}  // namespace deskhand
