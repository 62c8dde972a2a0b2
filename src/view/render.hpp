// Formats elements and windows as lines of text, and counts how many lines fit in a budget.
#pragma once

#include <string>
#include <vector>

#include "model/element.hpp"
#include "model/window.hpp"

namespace deskhand {

/// A budget is a number of bytes of output.
inline constexpr std::size_t default_budget = std::size_t{16} * 1024;

/// Returns the element's name, shortened to the length that a line shows.
std::string shown_name(const Element& element);

/// Returns the states that an element of a diff has entered, in the words of a state test, such as
/// "enabled" and "not-checked".
std::vector<std::string> new_state_names(const Element& element);

/// Returns a line such as `@e12 [Edit] "Name" = "value" #id [state]`. Text from the screen is
/// quoted, so the result is always one line.
std::string element_line(const Element& element, bool with_bounds = false);
std::string indented_line(const Element& element, bool with_bounds = false);

/// Returns `@e12 "Name"`, or `@e12 [Role]` for an element without a name.
std::string short_label(const Element& element);

/// Returns a line such as `@w2 "Title" (program) [focused]`.
std::string window_line(const Window& window);
/// Returns `window_line`, followed by the window's position and size if it is on screen.
std::string placed_window_line(const Window& window);

/// Returns a text such as `10,20 300x200`.
std::string to_string(const Rect& rect);

/// Returns a text such as `@w2 "Title" (program)`.
std::string short_label(const Window& window);

struct Truncation {
  /// The number of elements that were dropped.
  std::size_t omitted = 0;
  /// The budget that all the elements would have needed.
  std::size_t needed = 0;
};

/// Drops the first element whose line does not fit in `budget`, and all later elements. Subtracts
/// the size of the remaining lines from `budget`.
Truncation fit_to_budget(std::vector<Element>& elements, std::size_t& budget,
                         bool with_bounds = false);

}  // namespace deskhand
