// What the two sides of a transfer through the clipboard share.
#pragma once

#include <string>
#include <vector>

#include "platform/linux/x11/connection.hpp"

namespace deskhand::x11 {

inline constexpr const char* png_target = "image/png";
inline constexpr const char* files_target = "text/uri-list";
inline constexpr const char* text_target = "UTF8_STRING";

/// Never shown. It is told of changes to its properties.
xcb_window_t make_mailbox(Connection& x);

std::string uri_list_of(const std::vector<std::string>& paths);

/// What is no file on this machine is left out.
std::vector<std::string> paths_in(std::string_view uri_list);

}  // namespace deskhand::x11
