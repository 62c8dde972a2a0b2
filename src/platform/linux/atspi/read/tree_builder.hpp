// Turns a finished walk into a `Tree`.
#pragma once

#include <optional>
#include <string>

#include "model/window.hpp"
#include "platform/accessibility.hpp"

namespace deskhand::atspi {

class Walk;
struct Quirks;

/// The tree is empty if the window has closed.
Tree build_tree(Walk& walk, const Quirks& quirks, const Window& window, const ReadRequest& request);

/// Sets the node's value together with its length.
void replace_value(Node& node, std::optional<std::string> new_value);

}  // namespace deskhand::atspi
