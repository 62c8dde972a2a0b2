// The seam between the engine and a desktop. Calls are coarse, and each ends by its deadline.
// Failures are `Error`s; a program that does not answer is `Code::Unresponsive`.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/cells.hpp"
#include "model/context.hpp"
#include "model/deadline.hpp"
#include "model/key.hpp"
#include "model/node.hpp"
#include "model/pointer.hpp"
#include "model/window.hpp"

namespace deskhand {

/// A program that says nothing for this long is unresponsive.
inline constexpr Duration longest_silence{1600};

struct WindowQuery {
  /// Only this process's windows, and dialogs that other processes show for them.
  std::optional<ProcessId> process;
  /// How long to wait for a program before its windows are listed as unresponsive.
  Duration patience = longest_silence;
  /// Also the shell's own, such as the taskbar. A query for a process always has those.
  bool with_shell = false;
};

enum class WindowCommand : std::uint8_t { Minimize, Maximize, Restore, Close };

class Windows {
 public:
  virtual ~Windows() = default;
  /// Front to back where the system tells. A silent program is listed with what is known of it.
  virtual std::vector<Window> list(const WindowQuery& query, Deadline deadline) = 0;
  /// Whether every window that is shown comes to have a `rect`.
  virtual bool tells_places() const { return true; }

  /// Asks for the window to come to the front; `has_keyboard` tells whether it did.
  virtual void activate(const Window& window, Deadline deadline) = 0;
  virtual bool has_keyboard(const Window& window, Deadline deadline) = 0;
  /// These two only ask, and the next listing tells what came of it.
  virtual void send(const Window& window, WindowCommand command, Deadline deadline) = 0;
  virtual void place(const Window& window, const Rect& rect, Deadline deadline) = 0;
};

/// Each includes the one before.
enum class Reach : std::uint8_t { OnScreen, ScrolledAway, ClosedMenus };

struct ReadRequest {
  Reach reach = Reach::OnScreen;
  /// Read with its ancestors and descendants wherever it is, if it lives in the window.
  std::optional<Locator> target;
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
  std::size_t most_nodes = 30'000;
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

struct Delivery {
  /// False where the request was sent and the program has not answered since.
  bool answered = true;
  /// How long the toolkit may take to act, and to be ready for the same press again.
  Duration hold{0};
  /// How much later than that its tree may show the change.
  Duration lag{0};
};

/// How far along its range a view is scrolled, from 0 to 100, where the program tells.
struct Scrolled {
  Delivery delivery;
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
  virtual std::vector<bool> exist(const Window& window, std::span<const Locator> locators,
                                  Deadline deadline) = 0;
  /// The whole value of a node that has one, or the text of one that has `Trait::Hypertext`.
  virtual std::string read_value(const Window& window, const Node& node, Deadline deadline) = 0;
  /// Throws `Code::NotInvokable` only where nothing was sent.
  virtual Delivery perform(const Window& window, const Node& node, Operation operation,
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

struct LaunchRequest {
  std::string program;
  std::vector<std::string> arguments;
  /// Takes the program's standard output and error.
  std::string log_path;
  /// Beside, or in place of, the caller's variables.
  Environment variables;
  /// Empty for the caller's.
  std::string folder;
  /// deskhand chose the program and its arguments, and it opens no window.
  bool is_own_helper = false;
};

/// A launched program. It runs on when this is destroyed.
class Child {
 public:
  virtual ~Child() = default;
  virtual std::int64_t pid() const = 0;
  /// Nothing while it runs.
  virtual std::optional<int> exit_code() = 0;
  /// Whether `process` is this program or was started by it.
  virtual bool includes(const ProcessId& process) = 0;
  virtual void kill() = 0;
};

class Processes {
 public:
  virtual ~Processes() = default;
  /// Starts a program on this desktop, with its accessibility switched on.
  virtual std::unique_ptr<Child> launch(const LaunchRequest& request, Deadline deadline) = 0;
  /// A program with a text field and an OK button, which prints the text and ends on OK.
  virtual LaunchRequest test_dialog(const std::string& title) = 0;
  virtual bool is_running(const ProcessId& process) = 0;
  /// Ends the window's program without asking it.
  virtual void kill(const Window& window, Deadline deadline) = 0;
  /// Whether the window is the terminal or the client that runs this command.
  virtual bool is_callers(const Window& window) = 0;
};

struct Check {
  enum class Outcome : std::uint8_t { Ok, Warning, Failed };

  std::string name;
  Outcome outcome = Outcome::Ok;
  std::string detail;
  std::string remedy;
};

/// Keeps the screen on and unlocked for as long as it lives. It may outlive its platform.
class AwakeHold {
 public:
  virtual ~AwakeHold() = default;
};

inline constexpr const char* awake_reason = "deskhand is working this desktop's programs";

// Each of these has a header of its own.
class Input;
class Screen;
class Clipboard;
class Notifications;

/// One desktop, for one thread.
class Platform {
 public:
  virtual ~Platform() = default;
  /// Differs between any two desktops, past or present.
  virtual std::string desktop_id(Deadline deadline) = 0;
  virtual Windows& windows() = 0;
  virtual Accessibility& accessibility() = 0;
  virtual Input& input() = 0;
  virtual Screen& screen() = 0;
  virtual Clipboard& clipboard() = 0;
  virtual Notifications& notifications() = 0;
  virtual Processes& processes() = 0;
  /// Whether other threads gain by opening platforms of their own to read other programs.
  virtual bool reads_side_by_side() const { return false; }

  /// Null where the desktop offers no way.
  virtual std::unique_ptr<AwakeHold> keep_awake(Deadline deadline) = 0;

  /// Names only programs that `listed` lists, and changes no setting unless `fix` is set.
  virtual std::vector<Check> examine(Windows& listed, bool fix, Deadline deadline) = 0;
};

/// This system's backend, on the desktop that `context` names. Throws `Code::NoDesktop`.
std::unique_ptr<Platform> open_platform(const Context& context, Deadline deadline);

/// The checks that need no desktop.
std::vector<Check> examine_system(const Context& context);

}  // namespace deskhand
