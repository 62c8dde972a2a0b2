// The differences between two views of one window.
#pragma once

#include <string>
#include <vector>

#include "model/element.hpp"

namespace deskhand {

struct Changes {
  std::vector<Element> added;
  /// The changed elements, in their new state.
  std::vector<Element> changed;
  std::vector<Element> removed;
  /// The elements that changed places with their siblings, in their new order.
  std::vector<Element> reordered;

  std::size_t size() const {
    return added.size() + changed.size() + removed.size() + reordered.size();
  }
};

/// Compares the elements that have the same ref. An element that loses the focus does not count as
/// changed, and neither does `target` when it gains the focus.
Changes diff(const std::vector<Element>& before, const std::vector<Element>& after,
             ElementRef target = {});

/// Returns a line such as `order: @e3 "C", @e2 "B"`, or an empty text if nothing was reordered.
std::string order_line(const Changes& changes);

/// Returns whether the text of the changes is longer than the text of the whole view.
bool is_longer_than(const Changes& changes, const std::vector<Element>& view);

}  // namespace deskhand
