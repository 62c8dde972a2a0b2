#include "unit/world.hpp"

#include <algorithm>

#include "model/error.hpp"
#include "model/text.hpp"

namespace deskhand::test {
namespace {

Control* find_control(Control& control, const std::string& key) {
  if (control.node.locator.key == key) return &control;
  for (Control& child : control.children) {
    if (Control* found = find_control(child, key)) return found;
  }
  return nullptr;
}

void renumber(Control& control, int& next) {
  control.node.locator.key = "c" + std::to_string(next++);
  for (Control& child : control.children) renumber(child, next);
}

void copy_into(Tree& tree, NodeIndex parent, Control& control, const ReadRequest& request) {
  const bool wanted = request.target && find_control(control, request.target->key) != nullptr;
  if (control.node.states.has(State::Offscreen) && request.reach == Reach::OnScreen && !wanted)
    return;
  if (tree.size() >= request.most_nodes) {
    tree.cut_short = true;
    return;
  }
  Node node = control.node;
  if (node.states.has(State::Password)) node.value.reset();
  node.value_length = character_count(node.value.value_or(""));
  const NodeIndex index = tree.add(parent, std::move(node));
  for (Control& child : control.children) copy_into(tree, index, child, request);
}

class NoEvents : public ChangeWatch {
  bool wait(Deadline /*deadline*/) override { return false; }
};

class FakePlatform : public Platform, Windows, Accessibility, Input, Processes {
 public:
  explicit FakePlatform(World& world) : world_(world) {}

  std::string desktop_id(Deadline /*deadline*/) override { return world_.desktop; }
  Windows& windows() override { return *this; }
  Accessibility& accessibility() override { return *this; }
  Input& input() override { return *this; }
  Processes& processes() override { return *this; }
  std::vector<Check> examine(bool /*fix*/, Deadline /*deadline*/) override { return {}; }

 private:
  FakeWindow* find(const Window& window) {
    const auto found =
        std::ranges::find(world_.windows, window.native_id,
                          [](const FakeWindow& each) { return each.window.native_id; });
    return found == world_.windows.end() ? nullptr : &*found;
  }

  std::vector<Window> list(const WindowQuery& query, Deadline /*deadline*/) override {
    std::vector<Window> listed;
    for (const FakeWindow& each : world_.windows) {
      if (query.process && each.window.process != *query.process) continue;
      Window& window = listed.emplace_back(each.window);
      window.behind_modal = std::ranges::any_of(world_.windows, [&](const FakeWindow& other) {
        return other.window.owner_id == window.native_id;
      });
      if (window.unresponsive) window.locator = {};
    }
    return listed;
  }

  void activate(const Window& window, Deadline /*deadline*/) override {
    for (FakeWindow& each : world_.windows) each.window.focused = &each == find(window);
  }

  bool has_keyboard(const Window& window, Deadline /*deadline*/) override {
    return find(window)->window.focused && world_.keys.size() < world_.keys_until_focus_moves;
  }

  Tree read(const Window& window, const ReadRequest& request, Deadline /*deadline*/) override {
    Tree tree;
    if (FakeWindow* found = find(window)) copy_into(tree, no_node, found->root, request);
    return tree;
  }

  std::vector<bool> exist(const Window& window, std::span<const Locator> locators,
                          Deadline /*deadline*/) override {
    std::vector<bool> alive;
    for (const Locator& locator : locators)
      alive.push_back(find_control(find(window)->root, locator.key) != nullptr);
    return alive;
  }

  std::string read_value(const Window& /*window*/, const Node& node,
                         Deadline /*deadline*/) override {
    return node.value.value_or("");
  }

  Delivery perform(const Window& window, const Node& node, Operation operation,
                   std::string_view value, Deadline /*deadline*/) override {
    Control& control = *find_control(find(window)->root, node.locator.key);
    world_.acted_on.push_back(&control);
    States& states = control.node.states;
    if (control.lies) return {};
    if (operation == Operation::SetValue) control.node.value = value;
    if (operation == Operation::Toggle) states.set(State::Checked, !states.has(State::Checked));
    if (operation == Operation::Select) states.set(State::Selected);
    if (operation == Operation::Focus) states.set(State::Focused);
    // A copy, since a handler may remove its own control.
    if (const auto handler = control.on_press) handler();
    return {.answered = find(window) == nullptr || !find(window)->window.unresponsive};
  }

  std::optional<Point> clickable_point(const Window& /*window*/, const Node& /*node*/,
                                       Deadline /*deadline*/) override {
    return Point{};
  }
  std::unique_ptr<ChangeWatch> watch(const Window& /*window*/, Deadline /*deadline*/) override {
    return std::make_unique<NoEvents>();
  }
  std::string explain_empty(const Window& /*window*/) override {
    return "it draws its own controls";
  }

  std::size_t press(const Window& /*window*/, std::span<const Chord> chords,
                    const std::function<bool()>& may_go_on, Deadline /*deadline*/) override {
    std::size_t sent = 0;
    for (; sent < chords.size() && may_go_on(); ++sent) world_.keys.push_back(spell(chords[sent]));
    return sent;
  }

  void click(const Window& /*window*/, Point /*point*/, Deadline /*deadline*/) override {
    world_.keys.emplace_back("click");
  }

  std::unique_ptr<Child> launch(const LaunchRequest& /*request*/, Deadline /*deadline*/) override {
    throw Error(Code::Unsupported, "the in-memory desktop starts no programs");
  }

  LaunchRequest test_dialog(const std::string& title) override { return {"dialog", {title}}; }

  bool is_running(const ProcessId& process) override {
    return std::ranges::any_of(
        world_.windows, [&](const FakeWindow& each) { return each.window.process == process; });
  }

  bool is_callers(const Window& window) override {
    return window.process.pid == world_.callers_pid;
  }

  World& world_;
};

}  // namespace

FakeWindow& World::open(const std::string& title, FakeWindow* owner) {
  FakeWindow& opened = windows.emplace_front();
  Window& window = opened.window;
  const int id = next_id_++;
  window.title = title;
  window.native_id = static_cast<std::uint64_t>(id);
  window.locator.key = "window" + std::to_string(id);
  window.process = owner != nullptr ? owner->window.process : ProcessId{id, 1};
  window.process_name = "program";
  window.started_at = wall_time();
  if (owner != nullptr) {
    window.kind = WindowKind::Dialog;
    window.modal = true;
    window.owner_id = owner->window.native_id;
  }
  opened.root.node = {.locator = window.locator, .role = Role::Window, .name = title};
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
