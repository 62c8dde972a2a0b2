#include "platform/backend_helper.hpp"

#include "platform/linux/applications/lookup.hpp"
#include "platform/linux/atspi/sockets/keeper.hpp"
#include "platform/linux/wayland/clipboard.hpp"
#include "platform/linux/x11/clipboard_keeper.hpp"

namespace deskhand {

std::optional<int> run_backend_helper(const std::vector<std::string>& arguments) {
  if (const std::optional<int> exit_code = run_lookup_helper(arguments)) return exit_code;
  if (const std::optional<int> exit_code = atspi::run_socket_keeper(arguments)) return exit_code;
  const std::optional<int> exit_code = run_keeper(arguments, x11::keeper);
  return exit_code ? exit_code : run_keeper(arguments, wayland::keeper);
}

}  // namespace deskhand
