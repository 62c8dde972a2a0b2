// The windows of KWin, through its scripts.

#include <nlohmann/json.hpp>

#include "base/format.hpp"
#include "platform/linux/wayland/kwin/kwin.hpp"
#include "platform/linux/wayland/kwin/script.hpp"
#include "platform/linux/wayland/listed_windows.hpp"

namespace deskhand::wayland::kwin {
namespace {

constexpr const char* listing = R"js(
const box = r => [r.x, r.y, r.width, r.height].map(Math.round);
const isHere = w => w.onAllDesktops ||
  (w.desktop === undefined ? w.desktops.includes(workspace.currentDesktop)
                           : w.desktop === workspace.currentDesktop);
const isInActivity = w => !w.activities.length || w.activities.includes(workspace.currentActivity);
const fills = w => String(box(workspace.clientArea(KWin.MaximizeArea, w))) === String(box(w.frameGeometry));
return windows.filter(w => !w.dndIcon).reverse().map(w => ({
  handle: handleOf(w), owner: handleOf(w.transientFor), pid: Math.max(0, w.pid || 0),
  title: String(w.captionNormal || w.caption), name: String(w.resourceClass),
  frame: box(w.frameGeometry), client: box(w.clientGeometry || w.frameGeometry),
  buffer: box(w.bufferGeometry), active: !!w.active, modal: !!w.modal, dialog: !!w.dialog,
  popup: !!w.popupWindow, minimized: !!w.minimized, maximized: !!w.fullScreen || fills(w),
  elsewhere: !isHere(w) || !isInActivity(w),
  shown: !w.minimized && !w.hidden && isHere(w) && isInActivity(w),
  desktop: !!w.desktopWindow, dock: !!w.dock, splash: !!(w.splash || w.onScreenDisplay),
  notification: !!(w.notification || w.criticalNotification)}));
)js";

Rect rect_from(const nlohmann::json& box) { return {box.at(0), box.at(1), box.at(2), box.at(3)}; }

Window window_from(const nlohmann::json& listed) {
  const auto is = [&](const char* key) { return listed.at(key).get<bool>(); };
  Window window;
  window.window_handle = listed.at("handle");
  window.owner_handle = listed.at("owner");
  window.process.pid = listed.at("pid");
  window.title = listed.at("title");
  window.process_name = listed.at("name");
  window.rect = rect_from(listed.at("client"));
  window.outline = {.frame = rect_from(listed.at("frame")),
                    .buffer = rect_from(listed.at("buffer"))};
  window.focused = is("active");
  window.modal = is("modal");
  window.on_other_workspace = is("elsewhere");
  if (is("maximized")) window.state = WindowState::Maximized;
  if (is("minimized")) window.state = WindowState::Minimized;
  if (is("dialog") || window.owner_handle != 0) window.kind = WindowKind::Dialog;
  if (is("desktop")) window.shell_part = Surface::Desktop;
  if (is("dock")) window.shell_part = Surface::Taskbar;
  if (is("notification")) window.shell_part = Surface::Notifications;
  if (window.shell_part || is("splash")) window.kind = WindowKind::Popup;
  return window;
}

class KWinWindows : public ListedWindows {
 public:
  explicit KWinWindows(Compositor& compositor) : ListedWindows(compositor) {}

  bool stacks_popups() const override { return true; }
  bool is_stack_exact() const override { return true; }

  std::optional<Point> pointer(Deadline deadline) override {
    const nlohmann::json point =
        run("return [workspace.cursorPos.x, workspace.cursorPos.y].map(Math.floor);", deadline);
    return Point{point.at(0), point.at(1)};
  }

  /// A window stays active behind the lock screen.
  bool has_keyboard(const Window& window, Deadline deadline) override {
    return ListedWindows::has_keyboard(window, deadline) &&
           !service_at(compositor_, "/ScreenSaver", "org.freedesktop.ScreenSaver")
                .try_call("GetActive", deadline)
                .boolean();
  }

 protected:
  void focus(std::uint64_t handle, Deadline deadline) override {
    change(handle,
           R"(workspace["activeWindow" in workspace ? "activeWindow" : "activeClient"] = w;)",
           deadline);
  }

  void carry_out(std::uint64_t handle, WindowCommand command, Deadline deadline) override {
    constexpr auto statements = std::to_array<const char*>(
        {"w.minimized = true;", "w.minimized = false; w.setMaximize(true, true);",
         "w.minimized = false; w.fullScreen = false; w.setMaximize(false, false);",
         "w.closeWindow();"});
    static_assert(statements.size() == static_cast<std::size_t>(WindowCommand::Close) + 1);
    change(handle, statements.at(static_cast<std::size_t>(command)), deadline);
  }

  void set_frame(std::uint64_t handle, const Rect& frame, Deadline deadline) override {
    change(handle,
           formatted("w.frameGeometry = {{x: {}, y: {}, width: {}, height: {}}};", frame.x, frame.y,
                     frame.width, frame.height),
           deadline);
  }

  std::vector<Entry> entries(Deadline deadline) override {
    std::vector<Entry> found;
    for (const nlohmann::json& listed : run(listing, deadline))
      found.push_back({window_from(listed), listed.at("shown"), listed.at("popup")});
    return found;
  }

 private:
  nlohmann::json run(const std::string& body, Deadline deadline) {
    return nlohmann::json::parse(run_script(compositor_, body, deadline));
  }

  void change(std::uint64_t handle, const std::string& statement, Deadline deadline) {
    const std::string body =
        formatted("const w = withHandle({}); if (w) {{ {} }} return !!w;", handle, statement);
    if (run(body, deadline).is_null())
      throw Error(Code::StaleRef, "the window has closed", "see what is open with `windows`");
  }
};

}  // namespace

std::unique_ptr<StackingManager> make_window_manager(Compositor& compositor,
                                                     Deadline /*deadline*/) {
  return std::make_unique<KWinWindows>(compositor);
}

}  // namespace deskhand::wayland::kwin
