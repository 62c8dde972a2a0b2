// Names an element in a way that another process can follow.
//
// A key is the element's token in hexadecimal, which only private functions make and take. Without
// them, the key is the window's key, a path and the role, and the route is the path.
//
// A path has a step for each level: "/3" is the child with that index, "/r3" is such a row, "/h3"
// is such a column's header, and "/m" is the menu bar.
#pragma once

#include <string>
#include <string_view>

#include "model/native_id.hpp"
#include "model/window.hpp"
#include "platform/darwin/ax/element.hpp"

namespace deskhand::mac {

/// Returns an empty text if the system makes no token.
std::string token_of(const AxElement& element);
/// The result has the deadline of `like`.
AxElement element_of_token(std::string_view token, const AxElement& like);

/// An item of the menu bar does something else for each window, so it has a key for each window.
NativeId native_id_for(const AxElement& element, const Window& window, const std::string& path,
                       std::string_view role);

/// Returns an empty element if the path leads to nothing, or to an element of another role. The
/// element of a token may be gone all the same.
AxElement locate(const NativeId& native_id, const AxElement& root);

/// The key of a button that stands for a custom action is its owner's key, this mark and a name.
inline constexpr char custom_action_mark = '#';

}  // namespace deskhand::mac
