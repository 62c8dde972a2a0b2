#include "unit/world_devices.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"
#include "platform/conventions.hpp"

namespace deskhand::test {
namespace {

Control* focused_field(Control& control) {
  if (control.node.states.has(State::Focused) && control.node.role == Role::Edit) return &control;
  for (Control& child : control.children) {
    if (Control* found = focused_field(child)) return found;
  }
  return nullptr;
}

/// Edits the focused field of the window in front. Select All empties the field at once.
void type_into_field(World& world, const Chord& chord) {
  Control* field = world.windows.empty() ? nullptr : focused_field(world.windows.front().root);
  if (field == nullptr || field->lies || !field->node.value) return;
  std::string& value = *field->node.value;
  const auto* character = std::get_if<char32_t>(&chord.key);
  if (chord == Chord{{shortcut_modifier()}, U'a'}) value.clear();
  if (chord == Chord{{NamedKey::Shift}, NamedKey::Enter}) value += '\n';
  if (character != nullptr && chord.modifiers.empty()) value += encode_utf8({character, 1});
}

class FakeLease : public InputLease {
 public:
  explicit FakeLease(World& world) : world_(world) {}
  void prepare(const Window& /*window*/, std::span<const Chord> /*chords*/,
               Deadline /*deadline*/) override {}
  void press_chord(const Chord& chord) override {
    type_into_field(world_, chord);
    note(to_string(chord));
  }
  void set_key(const Key& key, bool down) override {
    note((down ? "+" : "-") + to_string(Chord{{}, key}));
  }
  void set_button(Button button, bool down) override {
    note((down ? "+" : "-") + button_names().at(static_cast<std::size_t>(button)));
  }
  void move(Point point) override {
    if (std::exchange(world_.pointer, point) != point) note(formatted("{},{}", point.x, point.y));
  }
  void turn_wheel(Direction direction) override {
    note(std::array{"up", "down", "left", "right"}.at(static_cast<std::size_t>(direction)));
  }
  Point pointer() override { return world_.pointer; }
  void flush() override {}

 private:
  void note(const std::string& event) {
    world_.keys.push_back(event);
    world_.on_input();
  }

  World& world_;
};

/// A title bar keeps it from being one flat colour.
void draw_window(Image& image, const Rect& area, const FakeWindow& window) {
  const Rect part = intersection(area, *window.window.rect);
  for (int y = part.y; y < part.bottom(); ++y) {
    std::fill_n(image.row(y - area.y) + (part.x - area.x), part.width,
                y < window.window.rect->y + 4 ? 0xFFFFFF : window.colour.value_or(0));
  }
}

}  // namespace

std::unique_ptr<InputLease> FakeDevices::acquire(Deadline /*deadline*/) {
  world_.on_acquire_input();
  return std::make_unique<FakeLease>(world_);
}

std::vector<StackedWindow> FakeDevices::stack(Deadline /*deadline*/) {
  std::vector<StackedWindow> found;
  for (const FakeWindow& each : world_.windows) {
    const Window& window = each.window;
    if (window.state != WindowState::Minimized)
      found.push_back({window.window_handle, window.process.pid, *window.rect,
                       window.kind == WindowKind::Popup});
  }
  return found;
}

std::optional<StackedWindow> FakeDevices::window_at(Point point, Deadline deadline) {
  for (const StackedWindow& stacked : stack(deadline)) {
    if (stacked.rect.contains(point)) return stacked;
  }
  return std::nullopt;
}

Image FakeDevices::grab(const Rect& area, Deadline /*deadline*/) {
  Image image(area.width, area.height);
  for (const FakeWindow& each : std::views::reverse(world_.windows)) draw_window(image, area, each);
  return image;
}

std::optional<Image> FakeDevices::grab_window(const Window& window, Deadline /*deadline*/) {
  Image image(window.rect->width, window.rect->height);
  for (const FakeWindow& each : world_.windows) {
    if (each.window.window_handle == window.window_handle && each.colour)
      draw_window(image, *window.rect, each);
  }
  return image;
}

void FakeDevices::dismiss(std::optional<std::uint64_t> id, Deadline /*deadline*/) {
  std::erase_if(world_.heard.open,
                [&](const MonitoredNotification& each) { return !id || each.id == id; });
}

}  // namespace deskhand::test
