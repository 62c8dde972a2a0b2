// Facts about a node that the engine acts on, and that no view shows. A backend states what a
// toolkit does through these traits, so that the engine never needs to know the toolkit.
#pragma once

#include <cstdint>

namespace deskhand {

enum class Trait : std::uint8_t {
  /// The name may be rich text.
  Markup,
  /// The toolkit made up the name, for example from the name of the widget's class.
  FillerName,
  /// The toolkit does not say whether this field hides its text, so the text may be a password.
  MaybeMasked,
  /// The node is an item of a closed menu or drop-down list. It also has `State::Offscreen`.
  InClosedMenu,
  /// The control exists, but it is hidden or is on a page that is not shown. A tree has such a node
  /// only as its `ReadRequest::target`.
  Hidden,
  /// Once this control is gone, the toolkit may give its native id to another control.
  NativeIdMayRecur,
  Multiline,
  /// The text of this field can have formats, which setting the whole value drops.
  Formatted,

  /// The value of this editable field can be set only by typing.
  NeedsTyping,
  /// Setting this field's value takes a date or a time in ISO form, which the field then shows in a
  /// form of its own. Typing does not take that form.
  TakesIsoMoment,
  /// After a deletion or a line break, this editor gives the next typed text the format of that
  /// place, even if accessibility has selected another place since. An arrow key ends that.
  KeepsTypingFormat,
  /// This container has unread rows, but every row with the `ReadRequest::row_name` was read.
  SearchedByName,
  /// This container has unread rows, and nothing in them has the `ReadRequest::sought_name`.
  UnreadRowsLackName,
  /// The node is a notification, if the shell shows its notifications in this window.
  Notification,
  /// The node is shown in a popup of its own, although it is not a menu.
  Floating,
  /// The node is a spreadsheet's grid. Its cells are named by their addresses, and most are empty.
  Sheet,
  /// The cells of this sheet report a number as it is entered, and not as it is displayed.
  TellsUnformattedNumbers,
  /// This sheet takes a pasted text with a tab between cells and a carriage return after each row.
  TakesPastedRows,
  /// This sheet answers `ReadRequest::with_merges`.
  TellsMerges,
  /// A merged cell covers this cell of a sheet.
  UnderMergedCell,
  /// This cell has a formula and tells no text, so its result is empty or an error.
  FormulaWithoutText,
  /// The row or the column of this cell of a sheet is hidden or filtered out.
  InHiddenRowOrColumn,
  /// This list makes a row only when the row is scrolled near. It takes `Operation::ShowRow`.
  RowsOnDemand,
  /// `Accessibility::read_value` returns all the text inside this node, in reading order.
  Hypertext,
  /// This `Hypertext` document has text that none of its descendants has, such as its later pages.
  TextBeyondChildren,
  /// Enter starts a new paragraph in this document, as in a word processor, and sends no message.
  EnterStartsParagraph,
  /// This text is a paragraph or a heading, so it starts a new line.
  OwnLine,
  /// This text is content of the document that is being edited, so it is the label of no field.
  NotALabel,
  /// The control does not report whether it is selected.
  SelectionNotReported,
  /// The control takes any value except an empty value, so it is emptied with a key.
  NeedsKeyToClear,
  /// The node is an `Edit` whose native role is a document.
  NativeRoleIsDocument,
  /// This cell reports its old text for as long as it stays the current cell.
  StaleWhileCurrent,
  /// The field's framework gives a value to the program only when the focus leaves the field.
  CommitsOnFocusLoss,
  /// Toggling or selecting this control through accessibility changes its state, and does not run
  /// the command that a click runs.
  ToggleSkipsCommand,
  /// This row or cell may have a check box at its start. The toolkit reports the box only while it
  /// is checked, and only the pointer operates it.
  MayHaveCheckBox,
  /// Selecting this row through accessibility highlights it, and does not make it the current row.
  SelectingLeavesCurrentRow,
  /// Giving this row the focus selects it and makes it the current row, as a click does. That also
  /// brings its window to the front.
  FocusMakesRowCurrent,
  /// The read left out a child of this node, because the child is scrolled out of view.
  HasOffscreenChild,
  /// Setting this field's value through accessibility does not run the handler for a person's edit.
  SettingSkipsEditHandler,
  /// The field shows a value that is set, although its program may never get that value. So the
  /// value
  /// is typed, unless real input is forbidden.
  EchoesSetValue,
  /// Enter in this combo box's list runs the handler of the choice twice, and a click runs it once.
  EnterChoosesTwice,
  /// This container has unread rows, and can look them up by the `ReadRequest::row_name`.
  LooksUpRows,
  /// A click gives this button the focus, which ends a field's edit. Invoking the button does not.
  InvokingSkipsFocus,
  /// A dialog inside the window lies over this container and all that it holds.
  Covered,
  /// This dialog stays in the tree for a moment after it has closed and has given up the focus.
  FadesOut,
  /// This combo box, row or menu has no action, and a click opens it.
  OpensOnlyByPointer,
  /// The toolkit does not tell exactly where this control is, so a click on it can miss.
  PositionIsEstimated,
  /// This window's program ends as soon as its last window closes, or else stays on as a service.
  EndsAtOnceOrStays,
  /// Enter presses this button.
  DefaultButton,
  /// This file chooser has its field above the files. It shows the field from the start only if it
  /// saves, and otherwise after its own action or Ctrl+L.
  FileChooserWithLocationBar,
  /// This file chooser always shows a field for the name, below the files.
  FileChooserWithNameField,
  /// The field of this `FileChooserWithNameField` is in a combo box, as in KDE's dialog.
  FileChooserWithNameBox,
  /// This file chooser takes a path only in a sheet that a shortcut opens, as on macOS.
  FileChooserWithGoToSheet,
  /// This item is in a menu bar that all windows of its program share. The item works on the window
  /// in front, and may be disabled while the program is in the background.
  InSharedMenuBar,
  /// The value of this document is the screen of a terminal.
  Terminal,
  /// This pane takes the keyboard focus, so it is a control of some kind and not only a layout.
  FocusablePane,
  /// The name may be an internal key, such as the name of an icon. Any label is a better name.
  DoubtfulName,
  /// The list is known to allow only one selected row.
  SelectsOneRow,
};

}  // namespace deskhand
