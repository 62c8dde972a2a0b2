// A control as callers see it: one line of a view.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/hash.hpp"
#include "model/cells.hpp"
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
  /// The same for two elements of one control whose lines say the same, focus aside.
  Digest content = 0;
  /// Of a list that is too long to show: the rows on screen.
  std::optional<Span> rows;
  /// In a skeleton: how many elements this one stands for, and the first of their names.
  std::size_t inside = 0;
  std::vector<std::string> sample;
  /// How many elements right after this one a budget left out.
  std::size_t folded = 0;
  /// With no value where that is withheld, and with no place in a tree.
  Node node;
};

}  // namespace deskhand
