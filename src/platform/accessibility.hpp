// Reads and works the controls of a window, through the system's accessibility interface.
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

/// Each includes the one before.
enum class Reach : std::uint8_t { OnScreen, ScrolledAway, ClosedMenus };

struct ReadRequest {
  Reach reach = Reach::OnScreen;
  /// Read with its ancestors and descendants wherever it is, if it lives in the window.
  std::optional<NativeId> target;
  /// Rows of this name are wanted from huge containers too, where those can look them up.
  std::string row_name;
  /// Lists and grids give these rows wherever they are, and may leave out their others. With a
  /// `target`, only a list that is the target or lies in it does.
  std::optional<CellRange> cells;
  /// Only the texts of `cells` in the target are wanted, so anything else may be left out.
  bool texts_only = false;
  /// Only the menu bar is wanted, so anything else may be left out.
  bool menus_only = false;
  bool with_shortcuts = false;
  /// Whether `Node::bounds` must be desktop pixels. Else they only compare with each other.
  bool exact_bounds = false;
  std::size_t max_nodes = 30'000;
};

enum class Operation : std::uint8_t {
  Invoke,
  Toggle,
  Expand,
  Collapse,
  Select,
  SetValue,
  Focus,
  ScrollIntoView,
  /// Of a list: scrolls to the middle what lies that far down it. The value is from 0 to 1.
  ShowRow,
  /// Of the item that opens a menu: has the program update that menu, without showing it.
  UpdateMenu,
};

struct DeliveryTiming {
  /// False where the request was sent and the program has not answered since.
  bool answered = true;
  /// How long the toolkit may take to act, and to be ready for the same press again.
  Duration hold{0};
  /// How much later than that its tree may show the change.
  Duration lag{0};
};

/// How far along its range a view is scrolled, from 0 to 100, where the program tells.
struct Scrolled {
  DeliveryTiming delivery;
  std::optional<double> before;
  std::optional<double> after;
};

/// Tells that a program changed something, not what. It may stay quiet through a change.
class ChangeWatch {
 public:
  virtual ~ChangeWatch() = default;
  /// True as soon as there was a change since the last call; false at the deadline.
  virtual bool wait(Deadline deadline) = 0;
};

class Accessibility {
 public:
  virtual ~Accessibility() = default;
  /// Empty if the window has closed or has no tree. A row is read whole or not at all, and a huge
  /// container only where it is on screen.
  virtual Tree read(const Window& window, const ReadRequest& request, Deadline deadline) = 0;
  /// For each locator, whether that control is still part of its program, shown or not.
  virtual std::vector<bool> exist(const Window& window, std::span<const NativeId> native_ids,
                                  Deadline deadline) = 0;
  /// The whole value of a node that has one, or the text of one that has `Trait::Hypertext`.
  virtual std::string read_value(const Window& window, const Node& node, Deadline deadline) = 0;
  /// Throws `Code::NotInvokable` only where nothing was sent.
  virtual DeliveryTiming perform(const Window& window, const Node& node, Operation operation,
                                 std::string_view value, Deadline deadline) = 0;
  /// Scrolls `node`, or the nearest thing around it that scrolls that way. `tree` is the last read.
  virtual Scrolled scroll(const Window& window, const Tree& tree, NodeIndex node, ScrollBy amount,
                          Deadline deadline) = 0;
  /// A point on the desktop at which the program itself says that this node would be hit.
  virtual std::optional<Point> clickable_point(const Window& window, const Node& node,
                                               Deadline deadline) = 0;
  virtual std::unique_ptr<ChangeWatch> watch(const Window& window, Deadline deadline) = 0;
  /// Why a window shows no controls, and the remedy.
  virtual std::string explain_empty(const Window& window) = 0;
};

}  // namespace deskhand
