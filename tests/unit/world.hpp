// An in-memory desktop, whose programs can rebuild, recycle, freeze and lie.
#pragma once

#include <list>
#include <map>
#include <memory>

#include "model/image.hpp"
#include "model/rich_text.hpp"
#include "model/screen.hpp"
#include "platform/clipboard.hpp"
#include "platform/notifications.hpp"
#include "platform/platform.hpp"

namespace deskhand::test {

struct Control {
  Node node;
  std::list<Control> children;
  /// Runs when the control is invoked.
  std::function<void()> on_press;
  /// It accepts every action, and does nothing. A window's root then also stays on top.
  bool lies = false;
  /// The selected part of the value, or the caret.
  TextSpan marked;
};

struct FakeWindow {
  Window window;
  Control root;
  /// All that it draws, where it draws anything.
  std::optional<Pixel> colour = 0x336699;
  /// The window cannot be made narrower than this.
  int min_width = 0;
};

class World {
 public:
  /// A window of a new process, or a modal dialog of `owner`.
  FakeWindow& open(const std::string& title, FakeWindow* owner = nullptr);
  void close(const FakeWindow& window);
  Control& add(Control& parent, Role role, const std::string& name);
  static void remove(Control& parent, const Control& child);
  /// Gives the control, and all in it, new native ids.
  void rebuild(Control& control);
  /// The same controls in a new process, whose native ids start again from the first.
  void restart(FakeWindow& window);

  std::unique_ptr<Platform> platform();

  std::list<FakeWindow> windows;
  /// Every control that an action reached.
  std::vector<const Control*> acted_on;
  /// The programs that were to be started and the windows that were to be scrolled. The world
  /// refuses both.
  std::vector<std::string> asked_to_start;
  std::vector<std::string> asked_to_scroll;
  /// Every keystroke that was sent, and "+x" or "-x" for what went down or up, and where the
  /// pointer went.
  std::vector<std::string> keys;
  /// The focus leaves the window once this many keystrokes were sent.
  std::size_t keys_until_focus_moves = static_cast<std::size_t>(-1);
  /// Runs after each entry of `keys`.
  std::function<void()> on_input = [] {};
  std::vector<Display> displays{{1, "only", {0, 0, 1000, 800}, true}};
  Point pointer;
  std::optional<Clip> clip;
  ClipOwner clip_owner;
  NotificationHistory heard;
  /// Each hold on the screen has a share in it.
  std::shared_ptr<void> awake = std::make_shared<int>();
  std::int64_t callers_pid = -1;
  std::string desktop = "fake";
  bool is_private = false;
  /// A watch blocks until `has_event` is set. Otherwise a watch never blocks.
  bool sends_events = false;
  bool has_event = false;
  /// A read is cut short after this many nodes, as a slow program's read is.
  std::size_t max_nodes = SIZE_MAX;
  /// What each action through accessibility reports of its timing.
  DeliveryTiming delivery;
  /// Runs before each action through accessibility, and may throw as a backend would.
  std::function<void(Operation)> before_perform = [](Operation) {};
  /// The keys of the witnesses of the latest action.
  std::vector<std::string> witnesses;
  /// Runs before each read of a window.
  std::function<void()> before_read = [] {};
  /// If this is set, it starts the programs.
  std::function<std::unique_ptr<Child>(const LaunchRequest&)> on_launch;
  /// If this is not empty, the world has a menu of applications, and only "program" is a program.
  std::vector<App> apps;
  /// The application that opens every document and URI.
  App default_app;
  /// The app id of each process that has one, by pid.
  std::map<std::int64_t, std::string> app_ids;
  /// By pid: how a process ends once it has no window left, and the command that started it.
  std::map<std::int64_t, ProcessEnd> ends;
  std::map<std::int64_t, CommandWords> commands;
  /// Runs when a command asks for the keyboard and pointer.
  std::function<void()> on_acquire_input = [] {};

 private:
  int next_id_ = 1;
};

}  // namespace deskhand::test
