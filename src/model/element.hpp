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

/// How an element differs from the same element in an earlier view.
struct ElementChange {
  /// The states that were set or cleared.
  States states;
  /// Previews of the earlier name and value, if they have changed. Of a long text, the preview
  /// shows the changed part.
  std::optional<std::string> old_name;
  std::optional<std::string> old_value;
  /// The changed part of a name or a value that is too long for its line, or a terminal's new
  /// lines.
  std::optional<std::string> name_part;
  std::optional<std::string> value_part;
  /// The name or the value has changed, even if its earlier text is unknown or withheld.
  bool is_in_text = false;

  /// Returns whether the change is in some of these states, and in nothing else.
  bool is_only(States wanted) const {
    return !is_in_text && !states.empty() && states.without(wanted).empty();
  }
};

struct Element {
  ElementRef ref;
  WindowRef window;
  /// The name that a person sees. `node.name` is the name that the program reports.
  std::string name;
  /// The preview of the value that a view shows. There is no preview if the value is redacted.
  std::optional<std::string> value;
  /// For a row, the whole text of its cells, of which `value` is the preview.
  std::string cells;
  /// The value is withheld, because it is or may be a password.
  bool redacted = false;
  /// The element is a row that shows no text, and its name is its tooltip.
  bool is_named_by_tooltip = false;
  bool is_in_toolbar = false;
  /// The indentation level in the view.
  std::size_t depth = 0;
  /// A digest of what the line shows, except the focus. A diff compares these digests.
  Digest content = 0;
  /// For a list that is too long to show, the rows that are on screen.
  std::optional<Span> rows;
  /// The columns before this header are hidden or out of view, so its line gives its letter.
  bool follows_unseen_column = false;
  /// In a skeleton view, the number of elements that this element summarises.
  std::size_t inside = 0;
  /// In a skeleton view, the first few names of the summarised elements.
  std::vector<std::string> sample;
  /// The number of elements directly after this element that the view leaves out.
  std::size_t folded = 0;
  /// This is set in a diff, for an element that has changed.
  std::optional<ElementChange> change;
  /// A copy of the node, without its parent and children, and without its value if that is
  /// withheld.
  Node node;
};

/// Returns the text of which the element's value is the preview.
inline std::string whole_value_of(const Element& element) {
  return element.node.value.value_or(element.cells);
}

}  // namespace deskhand
