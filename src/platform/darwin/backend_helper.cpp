#include "platform/backend_helper.hpp"

#include "platform/darwin/devices/keyboard_layout.hpp"

namespace deskhand {

std::optional<int> run_backend_helper(const std::vector<std::string>& arguments) {
  return mac::run_layout_helper(arguments);
}

}  // namespace deskhand
