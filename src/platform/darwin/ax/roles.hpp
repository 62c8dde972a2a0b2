// What the roles of AX mean.
#pragma once

#include <string_view>

#include "model/role.hpp"
#include "platform/darwin/ax/element.hpp"

namespace deskhand::mac {

/// `owner` is the role of the parent. For a row it is the role of the row's table or outline.
Role role_for(std::string_view role, std::string_view subrole, std::string_view owner);

/// Returns whether a menu below an element of this role is that element's own menu. Any other menu
/// is a context menu.
bool opens_menu(std::string_view role);

/// Needs the window's "AXIdentifier".
bool is_file_panel(const Attributes& window);

}  // namespace deskhand::mac
