// A control as callers see it. Each element is one line of a view.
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
  /// The name that a person sees. `node.name` is the name that the program reports.
  std::string name;
  /// The preview of the value that a view shows. There is no preview if the value is redacted.
  std::optional<std::string> value;
  /// The value is withheld, because it is or may be a password.
  bool redacted = false;
  /// The indentation level in the view.
  std::size_t depth = 0;
  /// A digest of what the line shows, except the focus. A diff compares these digests.
  Digest content = 0;
  /// For a list that is too long to show, the rows that are on screen.
  std::optional<Span> rows;
  /// In a skeleton view, the number of elements that this element summarises.
  std::size_t inside = 0;
  /// In a skeleton view, the first few names of the summarised elements.
  std::vector<std::string> sample;
  /// The number of elements directly after this element that were left out to fit the budget.
  std::size_t folded = 0;
  /// A copy of the node, without its parent and children, and without its value if that is
  /// withheld.
  Node node;
};

}  // namespace deskhand
