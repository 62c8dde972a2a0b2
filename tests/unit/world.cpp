#include "unit/world.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "model/refusals.hpp"
#include "model/trait.hpp"
#include "unit/world_devices.hpp"
#include "view/text/phrases.hpp"

namespace deskhand::test {
namespace {

Control* find_control(Control& control, const std::string& key) {
  if (control.node.native_id.key == key) return &control;
  for (Control& child : control.children) {
    if (Control* found = find_control(child, key)) return found;
  }
  return nullptr;
}

Control* find_parent(Control& control, const Control& wanted) {
  for (Control& child : control.children) {
    if (Control* found = &child == &wanted ? &control : find_parent(child, wanted)) return found;
  }
  return nullptr;
}

void clear_focus(Control& control) {
  control.node.states.set(State::Focused, false);
  for (Control& child : control.children) clear_focus(child);
}

void renumber(Control& control, int& next) {
  control.node.native_id.key = "c" + std::to_string(next++);
  for (Control& child : control.children) renumber(child, next);
}

bool is_asked_for(Control& child, const ReadRequest& request) {
  if (request.target && find_control(child, request.target->key) != nullptr) return true;
  if (!child.node.row) return request.whole_containers;
  return request.cells && request.cells->rows.contains(*child.node.row);
}

void copy_into(Tree& tree, NodeIndex parent, Control& control, const ReadRequest& request) {
  const bool wanted = request.target && find_control(control, request.target->key) != nullptr;
  if (control.node.states.has(State::Offscreen) && request.reach == Reach::OnScreen && !wanted)
    return;
  if (tree.size() >= request.max_nodes) {
    tree.cut_short = true;
    return;
  }
  Node node = control.node;
  if (node.states.has(State::Password)) node.value.reset();
  node.value_length = character_count(node.value.value_or(""));
  if (node.value_length > max_node_value_length) {
    constexpr std::size_t half = max_node_value_length / 2;
    node.value = std::string(slice(*node.value, 0, half)) +
                 std::string(slice(*node.value, node.value_length - half, node.value_length));
  }
  const NodeIndex index = tree.add(parent, std::move(node));
  for (Control& child : control.children) {
    // A container that has `unread` children gives those that are off screen only on request.
    if (control.node.unread > 0 && child.node.states.has(State::Offscreen)) {
      if (!is_asked_for(child, request)) continue;
      --tree.nodes[index].unread;
    }
    copy_into(tree, index, child, request);
  }
}

class FakeWatch : public ChangeWatch {
 public:
  explicit FakeWatch(World& world) : world_(world) {}

  bool wait(Deadline deadline) override {
    while (world_.sends_events && !world_.has_event && !deadline.passed())
      deadline.sleep(Duration{1});
    return std::exchange(world_.has_event, false);
  }

 private:
  World& world_;
};

bool has_window(const World& world, const ProcessId& process) {
  return std::ranges::any_of(
      world.windows, [&](const FakeWindow& each) { return each.window.process == process; });
}

class FakeExitWatch : public ExitWatch {
 public:
  FakeExitWatch(World& world, const ProcessId& process) : world_(world), process_(process) {}

  std::optional<ProcessEnd> end() override {
    return has_window(world_, process_) ? std::nullopt : std::optional(world_.ends[process_.pid]);
  }

 private:
  World& world_;
  ProcessId process_;
};

struct FakeHold : AwakeHold {
  explicit FakeHold(std::shared_ptr<void> token) : held(std::move(token)) {}
  std::shared_ptr<void> held;
};

class FakePlatform : public Platform, Windows, Accessibility, Processes {
 public:
  explicit FakePlatform(World& world) : world_(world) {}

  std::string desktop_id(Deadline /*deadline*/) override { return world_.desktop; }
  bool is_private() const override { return world_.is_private; }
  Windows& windows() override { return *this; }
  Accessibility& accessibility() override { return *this; }
  Input& input() override { return devices_; }
  Screen& screen() override { return devices_; }
  Clipboard& clipboard() override { return devices_; }
  Notifications& notifications() override { return devices_; }
  Processes& processes() override { return *this; }
  std::unique_ptr<AwakeHold> keep_awake(Deadline /*deadline*/) override {
    return std::make_unique<FakeHold>(world_.awake);
  }
  std::vector<Check> diagnose(Windows& listed, bool /*fix*/, Deadline deadline) override {
    std::vector<Check> checks;
    for (const Window& window : listed.list({}, deadline)) checks.push_back({window.process_name});
    return checks;
  }

 private:
  FakeWindow* find(const Window& window) {
    const auto found =
        std::ranges::find(world_.windows, window.window_handle,
                          [](const FakeWindow& each) { return each.window.window_handle; });
    return found == world_.windows.end() ? nullptr : &*found;
  }

  std::vector<Window> list(const WindowQuery& query, Deadline /*deadline*/) override {
    std::vector<Window> listed;
    for (const FakeWindow& each : world_.windows) {
      if (query.process ? each.window.process != *query.process
                        : each.window.shell_part && !query.with_shell)
        continue;
      Window& window = listed.emplace_back(each.window);
      window.behind_modal = std::ranges::any_of(world_.windows, [&](const FakeWindow& other) {
        return other.window.owner_handle == window.window_handle;
      });
      if (window.unresponsive) window.native_id = {};
    }
    return listed;
  }

  void activate(const Window& window, Deadline /*deadline*/) override {
    for (FakeWindow& each : world_.windows) each.window.focused = &each == find(window);
    const auto raised = std::ranges::find_if(
        world_.windows, [](const FakeWindow& each) { return each.window.focused; });
    if (!world_.windows.front().root.lies)
      world_.windows.splice(world_.windows.begin(), world_.windows, raised);
  }

  SentBy send(const Window& window, WindowCommand command, Deadline /*deadline*/) override {
    constexpr std::array states{WindowState::Minimized, WindowState::Maximized,
                                WindowState::Normal};
    if (find(window)->root.lies) return SentBy::Request;
    if (command == WindowCommand::Close) {
      world_.close(*find(window));
    } else {
      find(window)->window.state = states.at(static_cast<std::size_t>(command));
    }
    return SentBy::Request;
  }

  void place(const Window& window, const Rect& rect, Deadline /*deadline*/) override {
    FakeWindow& placed = *find(window);
    if (!placed.root.lies)
      placed.window.rect =
          Rect{rect.x, rect.y, std::max(rect.width, placed.min_width), rect.height};
  }

  bool has_keyboard(const Window& window, Deadline /*deadline*/) override {
    return find(window)->window.focused && world_.keys.size() < world_.keys_until_focus_moves;
  }

  Tree read(const Window& window, const ReadRequest& request, Deadline /*deadline*/) override {
    world_.before_read();
    Tree tree;
    ReadRequest limited = request;
    limited.max_nodes = std::min(request.max_nodes, world_.max_nodes);
    if (FakeWindow* found = find(window)) copy_into(tree, no_node, found->root, limited);
    return tree;
  }

  std::vector<bool> exist(const Window& window, std::span<const NativeId> native_ids,
                          Deadline /*deadline*/) override {
    std::vector<bool> alive;
    for (const NativeId& native_id : native_ids)
      alive.push_back(find_control(find(window)->root, native_id.key) != nullptr);
    return alive;
  }

  std::string read_value(const Window& window, const Node& node, Deadline /*deadline*/) override {
    const Node& whole = find_control(find(window)->root, node.native_id.key)->node;
    // The description of a document stands for its text.
    return whole.traits.has(Trait::Hypertext) ? whole.description : whole.value.value_or("");
  }

  RichText read_text(const Window& window, const Node& node, TextDetail /*detail*/,
                     Deadline /*deadline*/) override {
    const Control& control = *find_control(find(window)->root, node.native_id.key);
    if (!control.node.value) throw no_text_interface();
    return {.text = *control.node.value,
            .selection = control.marked.empty() ? std::nullopt : std::optional(control.marked),
            .caret = control.marked.end};
  }

  DeliveryTiming edit_text(const Window& window, const Node& node, const TextEdit& edit,
                           Deadline /*deadline*/) override {
    Control& control = *find_control(find(window)->root, node.native_id.key);
    world_.acted_on.push_back(&control);
    if (control.lies) return {};
    if (edit.kind == TextEdit::Kind::Select) {
      control.marked = edit.span;
    } else {
      control.node.value =
          encode_utf8(edited(decode_utf8(control.node.value.value_or("")), {edit}));
    }
    return {};
  }

  std::optional<std::vector<CellRange>> selected_cells(const Window& /*window*/,
                                                       const Node& /*node*/,
                                                       Deadline /*deadline*/) override {
    return std::nullopt;
  }
  std::vector<std::string> native_actions(const Window& /*window*/, const Node& node,
                                          Deadline /*deadline*/) override {
    std::vector<std::string> names = names_of(node.actions);
    names.push_back("reset-" + lower_case(node.name));
    return names;
  }

  DeliveryTiming perform(const Window& window, const Node& node, Operation operation,
                         std::string_view value, std::span<const NativeId> witnesses,
                         Deadline /*deadline*/) override {
    if (operation == Operation::UpdateMenu) throw program_refused("updates no menu unseen");
    world_.witnesses.clear();
    for (const NativeId& witness : witnesses) world_.witnesses.push_back(witness.key);
    world_.before_perform(operation);
    Control& control = *find_control(find(window)->root, node.native_id.key);
    world_.acted_on.push_back(&control);
    States& states = control.node.states;
    if (control.lies) return {};
    if (operation == Operation::SetValue) control.node.value = value;
    if (operation == Operation::Toggle) states.set(State::Checked, !states.has(State::Checked));
    if (operation == Operation::Select) {
      for (Control& other : find_parent(find(window)->root, control)->children)
        other.node.states.set(State::Selected, false);
    }
    if (operation == Operation::Select || operation == Operation::AddToSelection)
      states.set(State::Selected);
    if (operation == Operation::RemoveFromSelection) states.set(State::Selected, false);
    if (operation == Operation::Focus) {
      clear_focus(find(window)->root);
      states.set(State::Focused);
      return {};
    }
    // A copy, since a handler may remove its own control.
    if (const auto handler = control.on_press) handler();
    return {.answered = find(window) == nullptr || !find(window)->window.unresponsive,
            .hold = world_.delivery.hold,
            .lag = world_.delivery.lag};
  }

  std::optional<Point> clickable_point(const Window& window, const Node& node,
                                       Deadline /*deadline*/) override {
    return node.bounds.value_or(*window.rect).centre();
  }

  Scrolled scroll(const Window& window, const Tree& /*tree*/, NodeIndex /*node*/,
                  ScrollBy /*amount*/, Deadline /*deadline*/) override {
    world_.asked_to_scroll.push_back(window.title);
    throw nothing_to_scroll();
  }
  std::unique_ptr<ChangeWatch> watch(const Window& /*window*/, Deadline /*deadline*/) override {
    return std::make_unique<FakeWatch>(world_);
  }
  std::string explain_empty(const Window& /*window*/) override {
    return "it draws its own controls";
  }

  std::unique_ptr<Child> launch(const LaunchRequest& request, Deadline /*deadline*/) override {
    world_.asked_to_start.push_back(request.program);
    if (world_.on_launch) return world_.on_launch(request);
    throw Error(Code::Unsupported, "the in-memory desktop starts no programs");
  }

  bool is_program(const std::string& name) override {
    return world_.apps.empty() || name == "program";
  }
  std::vector<App> installed_apps(Deadline /*deadline*/) override { return world_.apps; }
  Opening opening_of(Opening::Kind kind, const std::string& target,
                     Deadline /*deadline*/) override {
    return {kind, target, world_.default_app};
  }
  bool has_app_id(const Window& window, const App& app) override {
    return !app.id.empty() && world_.app_ids[window.process.pid] == app.id;
  }

  LaunchRequest test_dialog(const std::string& title) override { return {"dialog", {title}}; }

  bool is_running(const ProcessId& process) override { return has_window(world_, process); }

  std::unique_ptr<ExitWatch> watch_exit(const ProcessId& process) override {
    return is_running(process) ? std::make_unique<FakeExitWatch>(world_, process) : nullptr;
  }

  CommandWords command_of(const ProcessId& process) override {
    return world_.commands[process.pid];
  }

  void kill(const Window& window, Deadline /*deadline*/) override { world_.close(*find(window)); }

  bool is_callers(const Window& window) override {
    return window.process.pid == world_.callers_pid;
  }

  World& world_;
  FakeDevices devices_{world_};
};

}  // namespace

FakeWindow& World::open(const std::string& title, FakeWindow* owner) {
  FakeWindow& opened = windows.emplace_front();
  Window& window = opened.window;
  const int id = next_id_++;
  window.title = title;
  window.window_handle = static_cast<std::uint64_t>(id);
  window.native_id.key = "window" + std::to_string(id);
  window.process = owner != nullptr ? owner->window.process : ProcessId{id, 1};
  window.process_name = "program";
  window.rect = {100, 100, 400, 300};
  window.started_at = wall_time();
  if (owner != nullptr) {
    window.kind = WindowKind::Dialog;
    window.modal = true;
    window.owner_handle = owner->window.window_handle;
  }
  opened.root.node = {.native_id = window.native_id, .role = Role::Window, .name = title};
  return opened;
}

void World::close(const FakeWindow& window) {
  windows.remove_if([&](const FakeWindow& each) { return &each == &window; });
}

Control& World::add(Control& parent, Role role, const std::string& name) {
  Control& control = parent.children.emplace_back();
  control.node.role = role;
  control.node.name = name;
  control.node.actions.set(Action::Invoke, role == Role::Button);
  control.node.actions.set(Action::Toggle, role == Role::CheckBox);
  control.node.actions.set(Action::Fill, role == Role::Edit);
  control.node.actions.set(Action::Select, row_roles.has(role));
  if (role == Role::Edit) control.node.value = "";
  rebuild(control);
  return control;
}

void World::remove(Control& parent, const Control& child) {
  parent.children.remove_if([&](const Control& each) { return &each == &child; });
}

void World::rebuild(Control& control) { renumber(control, next_id_); }

void World::restart(FakeWindow& window) {
  ++window.window.process.start;
  window.window.started_at = wall_time();
  int first = 1;
  for (Control& child : window.root.children) renumber(child, first);
  next_id_ = std::max(next_id_, first);
}

std::unique_ptr<Platform> World::platform() { return std::make_unique<FakePlatform>(*this); }

}  // namespace deskhand::test
