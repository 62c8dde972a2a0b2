// A control as callers see it: one line of a view.
#pragma once

#include <optional>
#include <string>

#include "model/node.hpp"
#include "model/ref.hpp"

namespace deskhand {

struct Element {
  ElementRef ref;
  WindowRef window;
  /// The name that a person sees; `node.name` is the program's own.
  std::string name;
  /// What a view may show of the value. Empty when `redacted`.
  std::optional<std::string> value;
  bool redacted = false;
  std::size_t depth = 0;
  /// With no value where that is withheld, and with no place in a tree.
  Node node;
};

}  // namespace deskhand
