// Runs the helper processes of the Windows backend: the self-test's window, and the process that
// asks the shell to open something.
#include "platform/backend_helper.hpp"

#include "platform/windows/launching/shell_open.hpp"
#include "platform/windows/self_test_window.hpp"

namespace deskhand {

std::optional<int> run_backend_helper(const std::vector<std::string>& arguments) {
  if (arguments.size() == 2 && arguments.front() == win::test_window_flag)
    return win::run_test_window(arguments.back());
  if (arguments.size() >= 2 && arguments.front() == win::shell_open_flag)
    return win::run_shell_open(arguments[1], {arguments.begin() + 2, arguments.end()});
  return std::nullopt;
}

}  // namespace deskhand
