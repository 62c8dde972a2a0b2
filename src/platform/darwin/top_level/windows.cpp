#include "platform/darwin/top_level/windows.hpp"

#include <unistd.h>

#include <algorithm>
#include <future>
#include <set>

#include "platform/darwin/ax/native_id.hpp"
#include "platform/darwin/launching/processes.hpp"
#include "platform/darwin/permissions.hpp"
#include "platform/darwin/top_level/program_windows.hpp"

namespace deskhand::mac {
namespace {

/// Returns the programs that may have windows. Many of the system's services have a window that
/// they never show, and asking those would wake them.
std::vector<ProcessRecord> programs_to_ask(const std::vector<ServerWindow>& server,
                                           const WindowMemory::ById& remembered,
                                           const WindowQuery& query) {
  if (query.process) {
    const std::optional<ProcessRecord> process = process_record(query.process->pid);
    return process && process->id == query.process ? std::vector{*process}
                                                   : std::vector<ProcessRecord>();
  }
  std::vector<ProcessRecord> programs;
  // AX must not be asked about this process itself.
  std::set<std::int64_t> chosen{getpid()};
  for (const ServerWindow& window : server) {
    const bool was_shown =
        remembered.contains(window.id) ||
        (window.is_on_screen && (window.is_ordinary() || window.level == menu_level));
    if (chosen.contains(window.pid) || (!was_shown && !window.is_on_screen && window.level != 0))
      continue;
    const std::optional<ProcessRecord> process = process_record(window.pid);
    if (!process) continue;
    const bool is_application =
        window.level == 0 &&
        (process->name() == "Finder" || !process->path.starts_with("/System/Library/"));
    if (is_shell_program(*process) ? query.with_shell : was_shown || is_application) {
      chosen.insert(window.pid);
      programs.push_back(*process);
    }
  }
  return programs;
}

/// A panel such as Spotlight takes the keys although another program stays in front.
bool has_other_program_taken_keys(std::int64_t pid, Deadline deadline) {
  const AxElement focused = AxElement::system_wide(deadline).element("AXFocusedApplication");
  return focused && focused.pid() != pid &&
         process_record(focused.pid())
                 .value_or(ProcessRecord{})
                 .name()
                 .find("openAndSavePanelService") == std::string::npos;
}

void set_if_needed(const AxElement& element, const char* flag, bool wanted) {
  if (element.attribute(flag).flag() == !wanted) element.set(flag, Value::of_flag(wanted));
}

}  // namespace

std::vector<Window> MacWindows::list(const WindowQuery& query, Deadline deadline) {
  require_granted(Permission::Accessibility);
  require_unlocked();
  const std::vector<ServerWindow> server = server_windows();
  const WindowMemory::ById remembered = memory_.load();
  const ListingScope scope{server, remembered, query, deadline};
  const std::vector<ProcessRecord> programs = programs_to_ask(server, remembered, query);
  // Each program is asked on its own thread, so that frozen programs cost one wait in all.
  std::vector<std::future<std::vector<ListedWindow>>> answers;
  answers.reserve(programs.size());
  for (const ProcessRecord& program : programs)
    answers.push_back(std::async(programs.size() > 1 ? std::launch::async : std::launch::deferred,
                                 [&] { return windows_of_program(program, scope); }));

  if (!query.process) roots_.clear();
  if (query.process) roots_.erase(query.process->pid);
  std::vector<Window> windows;
  WindowMemory::ById fresh;
  for (auto& answer : answers) {
    for (const auto& [window, root] : answer.get()) {
      windows.push_back(window);
      if (root) roots_[window.process.pid][window.native_id.key] = root;
      const auto id = static_cast<std::uint32_t>(window.window_handle);
      if (root && window.kind != WindowKind::Popup && !window.owner_handle &&
          !remembered.contains(id))
        fresh[id].token = token_of(AxElement(root, deadline));
    }
  }
  const auto place_of = [&](std::uint64_t id) {
    return std::ranges::find(server, id, &ServerWindow::id);
  };
  if (!fresh.empty()) {
    memory_.change(deadline, [&](WindowMemory::ById& known) {
      std::erase_if(known,
                    [&](const auto& entry) { return place_of(entry.first) == server.end(); });
      known.merge(fresh);
    });
  }
  // A sheet without an id of its own has its owner's id in the lower half of its handle.
  std::ranges::stable_sort(windows, {}, [&](const Window& window) {
    return std::pair(place_of(static_cast<std::uint32_t>(window.window_handle)),
                     ~window.window_handle);
  });
  return windows;
}

AxElement MacWindows::root_of(const Window& window, Deadline deadline) {
  if (window.native_id.key.empty()) return {};
  if (!roots_[window.process.pid].contains(window.native_id.key))
    list({.process = window.process}, deadline);
  const std::map<std::string, Value>& known = roots_[window.process.pid];
  const auto found = known.find(window.native_id.key);
  return found == known.end() || !is_still_running(window.process)
             ? AxElement()
             : AxElement(found->second, deadline);
}

bool MacWindows::is_root(const AxElement& element) const {
  return std::ranges::any_of(roots_, [&](const auto& program) {
    return std::ranges::any_of(
        program.second, [&](const auto& root) { return element.sibling(root.second) == element; });
  });
}

AxElement MacWindows::required_root(const Window& window, Deadline deadline) {
  if (window.native_id.key.empty())
    throw Error(Code::Unsupported,
                "macOS arranges a window only through accessibility, which this program lacks",
                "use the pointer");
  if (AxElement root = root_of(window, deadline)) return root;
  throw Error(Code::StaleRef, "the window has closed", "see what is open with `windows`");
}

void MacWindows::activate(const Window& window, Deadline deadline) {
  // A sheet comes forward with its window.
  const AxElement root = required_root(window, deadline).enclosing({"AXWindow"});
  const AxElement application = AxElement::application(window.process.pid, deadline);
  set_if_needed(application, "AXHidden", false);
  if (root) set_if_needed(root, "AXMinimized", false);
  // The window is raised first, so that another window of the program does not flash by.
  if (root) root.set("AXMain", Value::of_flag(true));
  application.set("AXFrontmost", Value::of_flag(true));
  if (root) root.perform("AXRaise");
}

bool MacWindows::has_keyboard(const Window& window, Deadline deadline) {
  try {
    const AxElement application = AxElement::application(window.process.pid, deadline);
    const AxElement root = root_of(window, deadline);
    if (!root) return false;
    const bool is_in_front = window.kind == WindowKind::Popup
                                 ? application.attribute("AXFrontmost").flag() == true
                                 : window_with_keyboard(application) == root;
    return is_in_front && !has_other_program_taken_keys(window.process.pid, deadline);
  } catch (const Error& error) {
    if (error.code != Code::Unresponsive) throw;
    return false;
  }
}

SentBy MacWindows::send(const Window& window, WindowCommand command, Deadline deadline) {
  const AxElement root = required_root(window, deadline);
  switch (command) {
    case WindowCommand::Minimize: root.set("AXMinimized", Value::of_flag(true)); break;
    case WindowCommand::Maximize: maximize(window, deadline); break;
    case WindowCommand::Restore: restore(window, deadline); break;
    case WindowCommand::Close: {
      AxElement button = root.element("AXCloseButton");
      if (!button || button.attribute("AXEnabled").flag() == false)
        button = root.element("AXCancelButton");
      if (!button)
        throw Error(Code::NotInvokable, "this window has no button that closes it",
                    "press one of its own buttons");
      button.perform("AXPress");
    }
  }
  return SentBy::Request;
}

// The green button of most windows goes to full screen, so the window is placed instead. The system
// keeps it clear of the menu bar and the Dock.
void MacWindows::maximize(const Window& window, Deadline deadline) {
  if (!required_root(window, deadline).can_set("AXSize"))
    throw Error(Code::NotInvokable, "this window has a fixed size", "move it with `windows move`");
  if (window.state == WindowState::Minimized) restore(window, deadline);
  const Rect before = window.rect.value_or(Rect{});
  const Display display = std::ranges::max(active_displays(), {}, [&](const Display& each) {
    const Rect shared = intersection(each.rect, before);
    return std::int64_t{shared.width} * shared.height;
  });
  place(window, display.rect, deadline);
  const Rect after = required_root(window, deadline).bounds().value_or(before);
  if (after.same_size(before) && after.width < display.rect.width / 2) return;
  memory_.change(deadline, [&](WindowMemory::ById& known) {
    RememberedWindow& entry = known[static_cast<std::uint32_t>(window.window_handle)];
    if (entry.maximized != before) entry.restored = before;
    entry.maximized = after;
  });
}

void MacWindows::restore(const Window& window, Deadline deadline) {
  const AxElement root = required_root(window, deadline);
  if (window.state == WindowState::Minimized) {
    set_if_needed(AxElement::application(window.process.pid, deadline), "AXHidden", false);
    set_if_needed(root, "AXMinimized", false);
    return;
  }
  set_if_needed(root, "AXFullScreen", false);
  Rect restored;
  memory_.change(deadline, [&](WindowMemory::ById& known) {
    RememberedWindow& entry = known[static_cast<std::uint32_t>(window.window_handle)];
    if (std::exchange(entry.maximized, {}) == window.rect) restored = entry.restored;
  });
  if (!restored.empty()) place(window, restored, deadline);
}

// A program runs on after its last window has closed. Its own menu has the command for Cmd+Q.
bool MacWindows::ask_to_quit(const Window& window, Deadline deadline) {
  const std::vector<AxElement> bar = AxElement::application(window.process.pid, deadline)
                                         .element("AXMenuBar")
                                         .elements("AXChildren");
  for (const AxElement& menu :
       bar.size() < 2 ? std::vector<AxElement>() : bar[1].elements("AXChildren")) {
    for (const AxElement& item : menu.elements("AXChildren")) {
      const Attributes about =
          item.attributes({"AXMenuItemCmdChar", "AXMenuItemCmdModifiers", "AXEnabled"});
      if (about.text("AXMenuItemCmdChar") != "Q" ||
          about["AXMenuItemCmdModifiers"].number() != 0.0 || !about.is_true("AXEnabled"))
        continue;
      item.perform("AXPress");
      return true;
    }
  }
  return false;
}

void MacWindows::place(const Window& window, const Rect& rect, Deadline deadline) {
  const AxElement root = required_root(window, deadline);
  const AxElement application = AxElement::application(window.process.pid, deadline);
  // This flag makes a move an animation, which the next request would cut short.
  constexpr const char* enhanced = "AXEnhancedUserInterface";
  const bool animates = application.attribute(enhanced).flag() == true;
  if (animates) application.set(enhanced, Value::of_flag(false));
  const CGPoint origin{1.0 * rect.x, 1.0 * rect.y};
  const CGSize size{1.0 * rect.width, 1.0 * rect.height};
  // The system limits the size to the display that the window is on, so the size is set twice.
  root.set("AXSize", Value::adopt(AXValueCreate(kAXValueCGSizeType, &size)));
  root.set("AXPosition", Value::adopt(AXValueCreate(kAXValueCGPointType, &origin)));
  root.set("AXSize", Value::adopt(AXValueCreate(kAXValueCGSizeType, &size)));
  if (animates) application.set(enhanced, Value::of_flag(true));
}

}  // namespace deskhand::mac
