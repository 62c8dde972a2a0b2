// Facts about a node that the engine acts on, and that no view shows.
#pragma once

#include <cstdint>

namespace deskhand {

/// What a backend knows of a node that is not for showing.
enum class Trait : std::uint8_t {
  /// The name may be rich text.
  Markup,
  /// The name is the toolkit's filler, such as a class name.
  FillerName,
  /// The toolkit does not say whether this field is masked.
  MaybeMasked,
  /// An item of a closed menu or drop-down list. Implies `State::Offscreen`.
  InClosedMenu,
  /// Alive, but hidden or on a page that is not shown. Only a `ReadRequest::target` can be.
  Hidden,
  /// Once this control is gone, the toolkit may give its locator to another.
  NativeIdMayRecur,
  Multiline,
  /// An editable field whose value can be set only by typing.
  NeedsTyping,
  /// Whatever is unread here, every row that has the `ReadRequest::row_name` was read.
  SearchedByName,
  /// It is a notification, if its window is one that the shell shows those in.
  Notification,
  /// It is shown in a popup of its own, though it is no menu.
  Floating,
  /// A spreadsheet's grid: its cells are named by their addresses, and most are empty.
  Sheet,
  /// A list that makes a row only once that is scrolled near. It takes `Operation::ShowRow`.
  RowsOnDemand,
  /// `Accessibility::read_value` gives all the text in it, in reading order.
  Hypertext,
  /// It does not say whether it is selected.
  SelectionNotReported,
  /// It takes any value but an empty one.
  NeedsKeyToClear,
  /// An edit that its program calls a document.
  NativeRoleIsDocument,
};

}  // namespace deskhand
