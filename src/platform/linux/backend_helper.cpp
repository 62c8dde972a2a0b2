#include "platform/backend_helper.hpp"

#include <sys/prctl.h>

#include "os/console.hpp"
#include "platform/linux/x11/clipboard_keeper.hpp"

namespace deskhand {

std::optional<int> run_backend_helper(const std::vector<std::string>& arguments) {
  if (arguments.size() != 2 || arguments.front() != x11::keeper_flag) return std::nullopt;
  // The process was started as /proc/self/exe, so its name would otherwise be "exe".
  prctl(PR_SET_NAME, x11::keeper_name);
  return x11::keep_clipboard(process_context().environment, arguments.back());
}

}  // namespace deskhand
