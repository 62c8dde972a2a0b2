// What macOS allows this process to do. Without a permission, most calls do not fail: they give an
// empty answer, or drop the request. So every use is checked first.
#pragma once

#include <cstdint>
#include <string>

#include "base/error.hpp"

namespace deskhand::mac {

enum class Permission : std::uint8_t { Accessibility, PostingEvents, ScreenRecording };

/// Never shows a prompt.
bool is_granted(Permission permission);
/// Shows the system's prompt, and does not wait for the answer.
void ask_for(Permission permission);
/// Names the setting, and the program that must be given the permission.
Error missing_permission(Permission permission);
void require_granted(Permission permission);

/// Returns the name of the program whose permissions this process has.
std::string responsible_name();

/// Returns an id of the graphical login. Throws `no_desktop` outside such a login.
std::string login_id();
/// Throws `blocked` if the screen is locked, or if another user has the screen.
void require_unlocked();

Error no_private_desktops();

}  // namespace deskhand::mac
