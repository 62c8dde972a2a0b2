// The windows of sway, through its IPC socket. That socket tells nothing of popups, bars and
// notifications.

#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <ranges>

#include <nlohmann/json.hpp>

#include "base/format.hpp"
#include "base/text.hpp"
#include "platform/linux/wayland/client/socket.hpp"
#include "platform/linux/wayland/listed_windows.hpp"
#include "platform/linux/wayland/wlroots/wlroots.hpp"

namespace deskhand::wayland::wlroots {
namespace {

using Json = nlohmann::json;

Descriptor connect_to_sway(Compositor& compositor) {
  const Environment& environment = compositor.context.environment;
  for (const std::string& name : {variable(environment, "SWAYSOCK"),
                                  formatted("sway-ipc.{}.{}.sock", getuid(), compositor.pid())}) {
    Descriptor socket = connect_to(runtime_path(environment, name));
    if (socket && compositor.is_process(listener_of(socket.get()))) return socket;
  }
  return {};
}

Rect rect_of(const Json& node, const char* key) {
  const Json& rect = node.at(key);
  return {rect.at("x"), rect.at("y"), rect.at("width"), rect.at("height")};
}

std::string text_of(const Json& node, const char* key) {
  return node.contains(key) && node[key].is_string() ? node[key].get<std::string>() : "";
}

/// Where a node lies in sway's tree.
struct Whereabouts {
  /// The layers are tiled, floating and full screen.
  int layer = 0;
  std::string workspace;
  /// The workspace that the node's monitor shows.
  std::string current_workspace;
};

Window window_from(const Json& node, const Whereabouts& place) {
  const bool is_in_scratchpad = place.workspace == "__i3_scratch";
  const Rect outer = rect_of(node, "rect");
  const Rect inner = rect_of(node, "window_rect");
  const int title_height = rect_of(node, "deco_rect").height;
  Window window;
  window.window_handle = node.at("id");
  window.process.pid = node.at("pid");
  window.title = text_of(node, "name");
  window.process_name = text_of(node, "app_id");
  window.rect = {outer.x + inner.x, outer.y + inner.y, inner.width, inner.height};
  window.outline = {
      .frame = {outer.x, outer.y - title_height, outer.width, outer.height + title_height}};
  window.focused = node.at("focused");
  if (node.value("fullscreen_mode", 0) != 0) window.state = WindowState::Maximized;
  if (is_in_scratchpad) window.state = WindowState::Minimized;
  window.on_other_workspace = !is_in_scratchpad && place.workspace != place.current_workspace;
  return window;
}

class SwayWindows : public ListedWindows {
 public:
  explicit SwayWindows(Compositor& compositor) : ListedWindows(compositor) {}

 protected:
  void focus(std::uint64_t handle, Deadline deadline) override {
    if (!has_keyboard({.window_handle = handle}, deadline)) {
      // If the old window has a menu open, sway closes that menu and gives the keyboard to no
      // window. So the focus is moved in two steps.
      run(handle, "focus", deadline);
      run(handle, "focus parent", deadline);
      deadline.sleep(Duration{30});
    }
    run(handle, "focus", deadline);
  }

  /// sway's nearest equivalents are the scratchpad and the full screen.
  void carry_out(std::uint64_t handle, WindowCommand command, Deadline deadline) override {
    constexpr auto words = std::to_array<const char*>(
        {"move scratchpad", "focus, fullscreen enable", "focus, fullscreen disable", "kill"});
    static_assert(words.size() == static_cast<std::size_t>(WindowCommand::Close) + 1);
    run(handle, words.at(static_cast<std::size_t>(command)), deadline);
  }

  void set_frame(std::uint64_t handle, const Rect& frame, Deadline deadline) override {
    run(handle,
        formatted("floating enable, resize set {} px {} px, move absolute position {} {}",
                  frame.width, frame.height, frame.x, frame.y),
        deadline);
  }

  std::vector<Entry> entries(Deadline deadline) override {
    constexpr std::uint32_t get_tree = 4;
    std::vector<std::pair<int, Entry>> found;
    collect(ask(get_tree, "", deadline), {}, found);
    std::ranges::stable_sort(found, {}, [](const auto& layered) { return layered.first; });
    std::vector<Entry> sorted;
    for (auto& [layer, entry] : std::views::reverse(found)) sorted.push_back(std::move(entry));
    return sorted;
  }

 private:
  /// Adds the windows from back to front, each with its layer.
  static void collect(const Json& node, Whereabouts place,
                      std::vector<std::pair<int, Entry>>& found) {
    const std::string type = text_of(node, "type");
    if (type == "output") place.current_workspace = text_of(node, "current_workspace");
    if (type == "workspace") place.workspace = text_of(node, "name");
    if (type != "workspace" && node.value("fullscreen_mode", 0) != 0) place.layer = 2;
    if (node.contains("pid"))
      found.emplace_back(place.layer,
                         Entry{window_from(node, place), node.value("visible", false)});
    for (const Json& child : node.value("nodes", Json::array())) collect(child, place, found);
    place.layer = std::max(place.layer, 1);
    for (const Json& child : node.value("floating_nodes", Json::array()))
      collect(child, place, found);
  }

  /// A message is "i3-ipc", the length of its payload, its type and the payload.
  Json ask(std::uint32_t type, const std::string& payload, Deadline deadline) {
    constexpr std::string_view magic = "i3-ipc";
    std::array<std::uint32_t, 2> numbers{static_cast<std::uint32_t>(payload.size()), type};
    std::string header(magic);
    header.append(reinterpret_cast<const char*>(numbers.data()), sizeof numbers);
    // A new connection cannot hold the late answer to an earlier question.
    const Descriptor socket = connect_to_sway(compositor_);
    write_patiently(socket, header + payload);
    const std::string start = socket ? read_up_to(socket, header.size(), "sway", deadline) : "";
    if (start.size() < header.size())
      throw Error(Code::NoDesktop, "sway has ended", "run `doctor`");
    std::memcpy(numbers.data(), start.data() + magic.size(), sizeof numbers);
    return Json::parse(repair_utf8(read_up_to(socket, numbers[0], "sway", deadline)));
  }

  void run(std::uint64_t handle, const std::string& commands, Deadline deadline) {
    constexpr std::uint32_t run_command = 0;
    for (const Json& outcome :
         ask(run_command, formatted("[con_id={}] {}", handle, commands), deadline)) {
      if (!outcome.value("success", false))
        throw Error(Code::Failed, "sway refused: " + quote(text_of(outcome, "error")));
    }
  }
};

}  // namespace

bool is_sway(Compositor& compositor) { return static_cast<bool>(connect_to_sway(compositor)); }

std::unique_ptr<StackingManager> make_sway_manager(Compositor& compositor, Deadline /*deadline*/) {
  return std::make_unique<SwayWindows>(compositor);
}

}  // namespace deskhand::wayland::wlroots
