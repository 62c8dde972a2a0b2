// Finds a point at which a program's own hit test gives a control.
#pragma once

#include "model/node.hpp"
#include "platform/darwin/ax/element.hpp"

namespace deskhand::mac {

std::optional<Point> point_that_hits(const AxElement& element, const Node& node, std::int64_t pid);

}  // namespace deskhand::mac
