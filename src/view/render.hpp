// The text of one element or window, and how many such lines a budget holds.
#pragma once

#include <string>
#include <vector>

#include "model/element.hpp"
#include "model/window.hpp"

namespace deskhand {

inline constexpr std::size_t default_budget = std::size_t{16} * 1024;

/// A name, cut to what a line shows of it.
std::string shown_name(const Element& element);

/// `@e12 [Edit] "Name" = "value" #id [state]`, on one line whatever the screen holds.
std::string element_line(const Element& element, bool with_bounds = false);
std::string indented_line(const Element& element, bool with_bounds = false);

/// `@e12 "Name"`, or `@e12 [Role]` for an element with no name.
std::string short_label(const Element& element);

/// `@w2 "Title" (program) [focused]`
std::string window_line(const Window& window);
/// The same, and where it is.
std::string placed_window_line(const Window& window);

/// `10,20 300x200`
std::string to_string(const Rect& rect);

/// `@w2 "Title" (program)`
std::string short_label(const Window& window);

struct Truncation {
  std::size_t omitted = 0;
  /// A budget that would have held everything.
  std::size_t needed = 0;
};

/// Drops the elements from the first whose line does not fit in `budget`, and spends the rest.
Truncation fit_to_budget(std::vector<Element>& elements, std::size_t& budget,
                         bool with_bounds = false);

}  // namespace deskhand
