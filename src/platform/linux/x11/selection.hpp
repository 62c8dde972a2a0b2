// Code that the reader and the keeper of the clipboard share.
#pragma once

#include <string>
#include <vector>

#include "platform/linux/x11/connection.hpp"

namespace deskhand::x11 {

inline constexpr const char* png_target = "image/png";
inline constexpr const char* files_target = "text/uri-list";
inline constexpr const char* text_target = "UTF8_STRING";

/// Makes an invisible window that receives an event whenever one of its properties changes.
xcb_window_t make_transfer_window(Connection& x);

std::string uri_list_of(const std::vector<std::string>& paths);

/// Returns the paths in a URI list. Leaves out every URI that does not name a local file.
std::vector<std::string> paths_in(std::string_view uri_list);

}  // namespace deskhand::x11
