#include "platform/darwin/top_level/program_windows.hpp"

#include <algorithm>
#include <set>

#include "base/format.hpp"
#include "platform/darwin/ax/native_id.hpp"
#include "platform/darwin/ax/roles.hpp"

namespace deskhand::mac {
namespace {

/// A subrole alone does not tell: the Caps Lock badge is an "AXDialog", and so is a minimized
/// window.
WindowKind kind_of_window(const Attributes& window) {
  const std::string subrole = window.text("AXSubrole");
  if (window.is_true("AXModal") || is_file_panel(window)) return WindowKind::Dialog;
  if (subrole == "AXStandardWindow" || window.is_true("AXMinimized")) return WindowKind::Main;
  const bool has_frame = window["AXCloseButton"].is(AXUIElementGetTypeID());
  if (subrole == "AXUnknown" || subrole.empty())
    return has_frame ? WindowKind::Main : WindowKind::Popup;
  return has_frame || window.is_true("AXMain") ||
                 window["AXDefaultButton"].is(AXUIElementGetTypeID())
             ? WindowKind::Dialog
             : WindowKind::Popup;
}

class ProgramListing {
 public:
  ProgramListing(const ProcessRecord& process, const ListingScope& scope)
      : process_(process),
        scope_(scope),
        application_(AxElement::application(process.id.pid, scope.deadline, scope.query.patience)) {
  }

  std::vector<ListedWindow> list() && {
    try {
      // This first question also makes Chrome start its accessibility.
      const Answer answer = application_.ping();
      if (answer == Answer::Given) add_from_program();
      if (answer != Answer::Given) add_from_server(answer == Answer::Late);
    } catch (const Error& error) {
      if (error.code != Code::Unresponsive) throw;
      listed_.clear();
      add_from_server(true);
    }
    return std::move(listed_);
  }

 private:
  Window blank_window(std::uint64_t handle) const {
    const std::string name = process_.name();
    return {.window_handle = handle,
            .process_name = name,
            .process = process_.id,
            .started_at = process_.started_at,
            // These programs ask for a permission or for the user's password.
            .asks_for_consent = name == "universalAccessAuthWarn" ||
                                name == "UserNotificationCenter" || name == "SecurityAgent"};
  }

  bool is_unclaimed(const ServerWindow& window) const {
    return window.pid == process_.id.pid && !claimed_.contains(window.id);
  }

  void add_from_server(bool is_frozen) {
    for (const ServerWindow& shown : scope_.server) {
      // A minimized window of a busy program must not seem to have closed.
      const bool is_known =
          shown.is_on_screen || (is_frozen && scope_.remembered.contains(shown.id));
      if (shown.pid != process_.id.pid || !is_known || !shown.is_ordinary()) continue;
      Window& window = listed_.emplace_back(blank_window(shown.id)).window;
      window.title = shown.title;
      window.rect = shown.rect;
      if (!shown.is_on_screen) window.state = WindowState::Minimized;
      window.unresponsive = is_frozen;
      window.can_be_activated = false;
    }
    if (is_frozen && listed_.empty() && scope_.query.process)
      listed_.emplace_back(blank_window(0)).window.unresponsive = true;
  }

  /// Returns the window server's id of a window, or 0.
  std::uint32_t claim_id(const AxElement& element, const std::optional<Rect>& rect) {
    std::uint32_t id = element.window_id();
    // Both lists go from front to back, so two windows with the same bounds pair up in order.
    for (const ServerWindow& window : scope_.server) {
      if ((id == 0 || claimed_.contains(id)) && is_unclaimed(window) && window.rect == rect)
        id = window.id;
    }
    return id != 0 && claimed_.insert(id).second ? id : 0;
  }

  Window& add(const AxElement& root, std::uint64_t handle, std::string key) {
    Window& window = listed_.emplace_back(blank_window(handle), root.value()).window;
    window.native_id.key = std::move(key);
    window.focused = root == focused_;
    return window;
  }

  void add_shell_part(const AxElement& root, Surface part, const std::string& title) {
    if (!root || (!scope_.query.with_shell && !scope_.query.process)) return;
    const auto shown = std::ranges::find_if(scope_.server, [&](const ServerWindow& window) {
      return is_unclaimed(window) && window.is_on_screen;
    });
    const std::uint32_t id =
        shown == scope_.server.end() || part == Surface::Desktop ? 0 : shown->id;
    Window& window = add(root, id, title);
    window.title = title;
    window.kind = WindowKind::Popup;
    window.shell_part = part;
    window.rect = root.bounds();
  }

  void add_window(const AxElement& element, bool is_hidden) {
    const Attributes about = element.attributes(
        {"AXRole", "AXSubrole", "AXTitle", "AXIdentifier", "AXPosition", "AXSize", "AXMinimized",
         "AXFullScreen", "AXModal", "AXMain", "AXCloseButton", "AXDefaultButton"});
    // Finder lists the desktop among its windows.
    if (about.text("AXRole") == "AXScrollArea")
      add_shell_part(element, Surface::Desktop, "Desktop");
    if (about.text("AXRole") != "AXWindow") return;
    const std::uint32_t id = claim_id(element, about.bounds());
    if (id == 0) return;
    Window& window = add(element, id, formatted("w{}", id));
    window.title = about.text("AXTitle");
    window.rect = about.bounds();
    window.kind = kind_of_window(about);
    window.modal = about.is_true("AXModal");
    const auto known = scope_.remembered.find(id);
    if (about.is_true("AXFullScreen") ||
        (known != scope_.remembered.end() && known->second.maximized == window.rect))
      window.state = WindowState::Maximized;
    if (about.is_true("AXMinimized") || is_hidden) window.state = WindowState::Minimized;
    if (!is_shell_program(process_)) return;
    window.kind = WindowKind::Popup;
    window.shell_part =
        process_.name() == "NotificationCenter" ? Surface::Notifications : Surface::QuickSettings;
    if (!scope_.query.with_shell && !scope_.query.process) listed_.pop_back();
  }

  /// The tabs of a window are windows with the same bounds, of which only one is on screen.
  bool is_background_tab(const ServerWindow& window) const {
    return std::ranges::any_of(scope_.server, [&](const ServerWindow& other) {
      return other.pid == window.pid && other.is_on_screen && other.rect == window.rect;
    });
  }

  /// Many programs only hide a window that is closed. Such a window keeps its id and its element.
  void add_windows_of_other_spaces() {
    for (const ServerWindow& window : scope_.server) {
      const auto known = scope_.remembered.find(window.id);
      if (!is_unclaimed(window) || window.is_on_screen || known == scope_.remembered.end() ||
          (!may_be_on_other_space(window) && !is_background_tab(window)))
        continue;
      const std::size_t count = listed_.size();
      if (const AxElement element = element_of_token(known->second.token, application_))
        add_window(element, false);
      if (listed_.size() > count) listed_.back().window.on_other_workspace = true;
    }
  }

  /// A sheet is a child of its window, and may have a sheet of its own.
  void add_sheets() {
    for (std::size_t index = 0; index < listed_.size() && may_have_sheet(); ++index) {
      if (listed_[index].window.kind == WindowKind::Popup) continue;
      for (const AxElement& child :
           application_.sibling(listed_[index].root).elements("AXChildren")) {
        if (child.role() != "AXSheet") continue;
        const Attributes about =
            child.attributes({"AXTitle", "AXDescription", "AXPosition", "AXSize"});
        listed_[index].window.behind_modal = true;
        listed_[index].window.focused = false;
        const Window owner = listed_[index].window;
        // Another process draws the file panel of a sandboxed program, so the sheet may have no id.
        const std::uint32_t id = claim_id(child, about.bounds());
        const std::uint64_t handle = id != 0 ? id : owner.window_handle + (std::uint64_t{1} << 32U);
        Window& sheet = add(child, handle, formatted("w{}", handle));
        sheet.title =
            about.text("AXTitle").empty() ? about.text("AXDescription") : about.text("AXTitle");
        sheet.rect = about.bounds();
        sheet.kind = WindowKind::Dialog;
        sheet.modal = true;
        sheet.owner_handle = owner.window_handle;
      }
    }
  }

  /// Looking for a sheet costs a call for each child of each window.
  bool may_have_sheet() const {
    return (focused_ &&
            std::ranges::none_of(listed_,
                                 [](const ListedWindow& each) { return each.window.focused; })) ||
           std::ranges::any_of(scope_.server, [&](const ServerWindow& window) {
             return is_unclaimed(window) && window.is_on_screen && window.is_ordinary();
           });
  }

  /// The menu of a button or of the menu bar is in its window's tree. A context menu is a window.
  void add_menus() {
    std::vector<Rect> popups;
    for (const ServerWindow& shown : scope_.server) {
      if (!is_unclaimed(shown) || !shown.is_on_screen || shown.level != menu_level) continue;
      const AxElement menu = application_.element_at(shown.rect.centre()).enclosing({"AXMenu"});
      if (!menu || opens_menu(menu.parent().role())) {
        popups.push_back(shown.rect);
        continue;
      }
      Window& window = add(menu, shown.id, formatted("w{}", shown.id));
      window.kind = WindowKind::Popup;
      window.rect = shown.rect;
    }
    if (!listed_.empty()) listed_.front().window.popups = popups;
  }

  void add_from_program() {
    const Attributes program =
        application_.attributes({"AXWindows", "AXHidden", "AXExtrasMenuBar"});
    focused_ = window_with_keyboard(application_);
    std::vector<AxElement> windows;
    for (const Value& value : program["AXWindows"].items()) {
      const AxElement element = application_.sibling(value);
      if (!element || std::ranges::count(windows, element) > 0) continue;
      windows.push_back(element);
      add_window(element, program.is_true("AXHidden"));
    }
    add_windows_of_other_spaces();
    // The first modal window blocks all other windows of its program, but not its own sheet.
    const auto modal =
        std::ranges::find_if(listed_, [](const ListedWindow& each) { return each.window.modal; });
    for (ListedWindow& each : listed_)
      each.window.behind_modal =
          modal != listed_.end() && &each != &*modal && each.window.kind != WindowKind::Popup;
    add_sheets();
    add_menus();
    if (process_.name() == "Dock") add_shell_part(application_, Surface::Taskbar, "Dock");
    if (process_.name() == "ControlCenter")
      add_shell_part(application_.sibling(program["AXExtrasMenuBar"]), Surface::Tray,
                     "Status menus");
  }

  const ProcessRecord& process_;
  const ListingScope& scope_;
  AxElement application_;
  AxElement focused_;
  std::set<std::uint32_t> claimed_;
  std::vector<ListedWindow> listed_;
};

}  // namespace

bool is_shell_program(const ProcessRecord& process) {
  const std::string name = process.name();
  return name == "Dock" || name == "ControlCenter" || name == "NotificationCenter";
}

std::vector<ListedWindow> windows_of_program(const ProcessRecord& process,
                                             const ListingScope& scope) {
  return ProgramListing(process, scope).list();
}

AxElement window_with_keyboard(const AxElement& application) {
  const Attributes program =
      application.attributes({"AXFrontmost", "AXFocusedWindow", "AXFocusedUIElement"});
  if (!program.is_true("AXFrontmost")) return {};
  // Some programs name the window although its sheet has the keyboard, and a popover is no window.
  AxElement top = application.sibling(program["AXFocusedUIElement"]).element("AXTopLevelUIElement");
  if (top.role() == "AXSheet") return top;
  return application.sibling(program["AXFocusedWindow"]).enclosing({"AXWindow", "AXSheet"});
}

}  // namespace deskhand::mac
