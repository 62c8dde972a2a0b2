// What differs between two views of one window.
#pragma once

#include <vector>

#include "model/element.hpp"

namespace deskhand {

struct Changes {
  std::vector<Element> added;
  /// As they are now.
  std::vector<Element> changed;
  std::vector<Element> removed;

  std::size_t size() const { return added.size() + changed.size() + removed.size(); }
};

/// Pairs elements by ref. Losing the focus is no change, and neither is `target` gaining it.
Changes diff(const std::vector<Element>& before, const std::vector<Element>& after,
             ElementRef target = {});

/// Whether the view itself would say the same in fewer words.
bool is_longer_than(const Changes& changes, const std::vector<Element>& view);

}  // namespace deskhand
