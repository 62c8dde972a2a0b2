// Reads the rows of lists and trees, and the options of combo boxes.
#pragma once

#include <functional>
#include <set>

#include "platform/windows/accessibility/java/nodes.hpp"

namespace deskhand::win::java {

/// A list, tree, table or combo box whose rows are being read.
struct Collection {
  const Object& object;
  const Info& info;
  ControlKey key;
  /// The part of the control that is on screen, in Java's coordinates.
  Rect shown;
  const ReadRequest& request;

  /// Returns the position of the request's target, if the target is this control or lies in it.
  std::optional<std::vector<int>> target() const;
  /// Returns the rows that the request asks for, of `count` rows that have `columns` cells each.
  std::set<int> wanted_rows(Span on_screen, int count, int columns = 1) const;
};

/// Describes a row or cell that Swing draws with a renderer. A renderer is one component that is
/// set up for each row in turn, also by the program's own painting. The answer is therefore read
/// until it is the same twice in a row. The name is that of the renderer's labels, if it has no
/// other.
Info read_renderer(const std::function<Object()>& fetch);

/// Describes the row of a list, or the option in a combo box's list.
Info read_list_row(const Object& list, int index);

/// Returns the list inside a combo box's popup.
Object list_of_combo_box(const Object& box);

void add_list_rows(RawNode& raw, const Collection& list);
void add_tree_rows(RawNode& raw, const Collection& tree);
/// Also sets the value of the combo box.
void add_options(RawNode& raw, const Collection& box);

}  // namespace deskhand::win::java
