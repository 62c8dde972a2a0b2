// The differences between two views of one window.
#pragma once

#include <vector>

#include "model/element.hpp"

namespace deskhand {

struct Changes {
  std::vector<Element> added;
  /// The changed elements, in their new state. Each has its `change`.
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

}  // namespace deskhand
