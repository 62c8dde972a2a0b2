// Runs the only helper process that the Windows backend has: the self-test's window.
#include "platform/backend_helper.hpp"

#include "platform/windows/self_test_window.hpp"

namespace deskhand {

std::optional<int> run_backend_helper(const std::vector<std::string>& arguments) {
  if (arguments.size() != 2 || arguments.front() != win::test_window_flag) return std::nullopt;
  return win::run_test_window(arguments.back());
}

}  // namespace deskhand
