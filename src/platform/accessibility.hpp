// Reads and operates the controls of a window, through the system's accessibility interface.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/deadline.hpp"
#include "model/cells.hpp"
#include "model/node.hpp"
#include "model/pointer.hpp"
#include "model/window.hpp"

namespace deskhand {

// These are in model/rich_text.hpp.
struct RichText;
struct TextEdit;
enum class TextDetail : std::uint8_t;

/// How much of a window is read. Each value includes the values before it.
enum class Reach : std::uint8_t { OnScreen, ScrolledAway, ClosedMenus };

struct ReadRequest {
  Reach reach = Reach::OnScreen;
  /// This control is read with its ancestors and descendants, even if it is beyond `reach`.
  std::optional<NativeId> target;
  /// Rows with this name are read from huge containers too, if the container can look them up.
  /// With a `target`, this applies only to a container that is the target or lies in the target.
  std::string row_name;
  /// Only this name is wanted of what is scrolled away. A long list may then leave out the far rows
  /// in which nothing has the name, and it says so with `Trait::UnreadRowsLackName`.
  std::string sought_name;
  /// Lists and grids return these rows even if they are off screen, and may leave out their other
  /// rows. With a `target`, this applies only to a list that is the target or lies in the target.
  std::optional<CellRange> cells;
  /// Only the texts of `cells` in the target are wanted, so anything else may be left out.
  bool texts_only = false;
  /// Only the value and the states of the target and its parts are wanted. A backend that leaves
  /// out the rest of the window says so with `Tree::has_only_target`.
  bool target_only = false;
  /// Each cell of a spreadsheet that has a formula gives that formula as its value.
  bool with_formulas = false;
  /// Each of the `cells` that has a formula and no text is given, with `Trait::FormulaWithoutText`.
  /// The target always gets that trait.
  bool with_textless_formulas = false;
  /// Each of the `cells` that a merged cell covers is given, with `Trait::UnderMergedCell`.
  bool with_merges = false;
  /// Some virtual lists give a row only by scrolling to it. Without this, such a list leaves out a
  /// `target` that is scrolled away.
  bool may_scroll = true;
  /// Only the menu bar is wanted, so anything else may be left out.
  bool menus_only = false;
  bool with_shortcuts = false;
  /// The description of `target` is wanted, even if reading it takes further calls.
  bool with_description = false;
  bool with_used_range = false;
  /// A huge container whose children have no row numbers is read whole, if `max_nodes` allows that.
  bool whole_containers = false;
  /// `Node::bounds` must be desktop pixels. Otherwise the bounds can only be compared with each
  /// other.
  bool exact_bounds = false;
  /// The operations that follow this read must not move the focus, except `Operation::Focus`.
  bool keeps_focus = false;
  std::size_t max_nodes = 30'000;
};

/// What a backend can ask a control to do.
enum class Operation : std::uint8_t {
  Invoke,
  Toggle,
  Expand,
  Collapse,
  Select,
  SetValue,
  Focus,
  ScrollIntoView,
  /// Scrolls a list so that a place in it is in the middle. The value gives the place, from 0 to 1.
  ShowRow,
  /// Makes the program update the menu that this item opens, without showing the menu.
  UpdateMenu,
  /// These two change whether an item is selected, and leave the other items as they are. `Select`
  /// makes its item the only selected item.
  AddToSelection,
  RemoveFromSelection,
  /// Selects only those cells of this grid that the value names, as in "B2:D9".
  SelectCells,
  /// Runs the action that the value names, which is one of `Accessibility::native_actions`.
  RunNativeAction,
};

/// The value of an `Operation::Focus` that returns the focus to a field, whose caret and selection
/// must stay as they were.
inline constexpr std::string_view keep_caret = "keep-caret";

/// What the engine must allow for after a request was sent.
struct DeliveryTiming {
  /// Is false if the request was sent and the program has not answered since.
  bool answered = true;
  /// How long the toolkit may take to act, and to be ready for the same press again.
  Duration hold{0};
  /// How long after `hold` the program's tree may still show the old state.
  Duration lag{0};
  /// The program has acted, but it may take this long to release the toggle button that was
  /// pressed.
  Duration release{0};
};

/// The scroll position before and after a scroll, from 0 to 100, if the program reports it.
struct Scrolled {
  DeliveryTiming delivery;
  std::optional<double> before;
  std::optional<double> after;
};

/// Signals that a program has changed something, but not what. It may miss a change.
class ChangeWatch {
 public:
  virtual ~ChangeWatch() = default;
  /// Returns true as soon as there has been a change since the last call, and false at the
  /// deadline.
  virtual bool wait(Deadline deadline) = 0;
  /// Returns the bounds of an editable field that has got the focus during a `wait`, and still has
  /// it. A backend needs this method only if its trees leave out the editor of a table's cell.
  virtual std::optional<Rect> newly_focused_field(Deadline /*deadline*/) { return std::nullopt; }
};

/// The methods that take a node or a native id need it to come from the latest `read` of its
/// window, because a backend may keep the native objects of that read only.
class Accessibility {
 public:
  virtual ~Accessibility() = default;
  /// Returns an empty tree if the window has closed or has no tree. A row is read whole or not at
  /// all. A huge container is read only where it is on screen.
  virtual Tree read(const Window& window, const ReadRequest& request, Deadline deadline) = 0;
  /// Returns for each id whether its control is still a part of the program, shown or not.
  virtual std::vector<bool> exist(const Window& window, std::span<const NativeId> native_ids,
                                  Deadline deadline) = 0;
  /// Returns a node's whole value, or all the text inside a node that has `Trait::Hypertext`.
  virtual std::string read_value(const Window& window, const Node& node, Deadline deadline) = 0;
  /// Reads the text of a field or a document in a way that `edit_text` can refer to. Throws
  /// `unsupported` if the control has no text interface.
  virtual RichText read_text(const Window& window, const Node& node, TextDetail detail,
                             Deadline deadline) = 0;
  /// Selects or replaces a part of the text that the latest `read_text` gave for this node. Several
  /// replacements can follow one read if each lies before the last. Throws `changed_before_sending`
  /// if the text at that place has changed since the read, and `program_refused` if accessibility
  /// offers no way to make the edit.
  virtual DeliveryTiming edit_text(const Window& window, const Node& node, const TextEdit& edit,
                                   Deadline deadline) = 0;
  /// Returns what is selected in a list or a grid, on screen or not, in any order. A range without
  /// columns is whole rows. Returns nothing if only the states of the items can tell that.
  virtual std::optional<std::vector<CellRange>> selected_cells(const Window& window,
                                                               const Node& node,
                                                               Deadline deadline) = 0;
  /// Returns the names of the control's own actions. The names are in lower case, with a hyphen
  /// between words, as in "show-menu".
  virtual std::vector<std::string> native_actions(const Window& window, const Node& node,
                                                  Deadline deadline) = 0;
  /// Sends the operation once. A request that may have arrived is never sent again by another
  /// route. The `witnesses` are a few nodes that identify the control. A backend reads their names
  /// again as the last thing before it sends, and throws `changed_before_sending` if a name
  /// differs.
  virtual DeliveryTiming perform(const Window& window, const Node& node, Operation operation,
                                 std::string_view value, std::span<const NativeId> witnesses,
                                 Deadline deadline) = 0;
  /// Scrolls `node`, or the nearest ancestor that scrolls in that direction.
  virtual Scrolled scroll(const Window& window, const Tree& tree, NodeIndex node, ScrollBy amount,
                          Deadline deadline) = 0;
  /// Returns a point on the desktop at which the program itself says that this node would be hit.
  virtual std::optional<Point> clickable_point(const Window& window, const Node& node,
                                               Deadline deadline) = 0;
  virtual std::unique_ptr<ChangeWatch> watch(const Window& window, Deadline deadline) = 0;
  /// Says why a window shows no controls, and what the user can do about it.
  virtual std::string explain_empty(const Window& window) = 0;
};

}  // namespace deskhand
