#include "unit/world_devices.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "base/format.hpp"

namespace deskhand::test {
namespace {

class FakeTurn : public InputTurn {
 public:
  explicit FakeTurn(World& world) : world_(world) {}
  void prepare(const Window& /*window*/, std::span<const Chord> /*chords*/,
               Deadline /*deadline*/) override {}
  void strike(const Chord& chord) override { note(spell(chord)); }
  void set_key(const Key& key, bool down) override {
    note((down ? "+" : "-") + spell(Chord{{}, key}));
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
  void catch_up() override {}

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

std::unique_ptr<InputTurn> FakeDevices::take_turn(Deadline /*deadline*/) {
  return std::make_unique<FakeTurn>(world_);
}

std::vector<Layer> FakeDevices::layers(Deadline /*deadline*/) {
  std::vector<Layer> found;
  for (const FakeWindow& each : world_.windows) {
    const Window& window = each.window;
    if (window.state != WindowState::Minimized)
      found.push_back(
          {window.native_id, window.process.pid, *window.rect, window.kind == WindowKind::Popup});
  }
  return found;
}

std::optional<Layer> FakeDevices::layer_at(Point point, Deadline deadline) {
  for (const Layer& layer : layers(deadline)) {
    if (layer.rect.contains(point)) return layer;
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
    if (each.window.native_id == window.native_id && each.colour)
      draw_window(image, *window.rect, each);
  }
  return image;
}

void FakeDevices::dismiss(std::optional<std::uint64_t> id, Deadline /*deadline*/) {
  std::erase_if(world_.heard.open,
                [&](const HeardNotification& each) { return !id || each.id == id; });
}

}  // namespace deskhand::test
