#include "platform/linux/wayland/client/devices.hpp"

#include <unistd.h>

#include <cmath>

#include "base/text.hpp"

namespace deskhand::wayland {

std::vector<Output> read_outputs(Connection& connection, Deadline deadline) {
  const Proxy manager = connection.bind("zxdg_output_manager_v1");
  std::vector<Output> outputs;
  for (Proxy& proxy : connection.bind_all("wl_output")) outputs.push_back({std::move(proxy)});
  std::vector<Proxy> extensions;
  std::vector<Rect> modes(outputs.size());
  for (std::size_t index = 0; index < outputs.size(); ++index) {
    const auto note = [&output = outputs[index], &mode = modes[index]](std::string_view event,
                                                                       const wl_argument* values) {
      Rect& rect = output.display.rect;
      const bool is_current_mode = event == "mode" && (values[0].u & 1U) != 0;
      if (is_current_mode) mode = {0, 0, values[1].i, values[2].i};
      if (event == "geometry") output.transform = values[7].i;
      if (event == "scale") output.display.scale = values[0].i;
      if (event == "name") output.display.name = repair_utf8(values[0].s);
      if (event == "logical_position") rect = {values[0].i, values[1].i, rect.width, rect.height};
      if (event == "logical_size") rect = {rect.x, rect.y, values[0].i, values[1].i};
    };
    outputs[index].proxy.on_event(note);
    extensions.push_back(manager.send("get_xdg_output", {{}, outputs[index].proxy.argument()}));
    extensions.back().on_event(note);
  }
  connection.round_trip(deadline);
  for (std::size_t index = 0; index < outputs.size(); ++index) {
    Output& output = outputs[index];
    output.proxy.on_event({});
    output.display.id = static_cast<int>(index) + 1;
    output.display.primary = index == 0;
    const int width = output.transform % 2 == 0 ? modes[index].width : modes[index].height;
    if (output.display.rect.empty() || width == output.display.rect.width) continue;
    output.pixels_per_unit = static_cast<double>(width) / output.display.rect.width;
    // The output's own scale is rounded up to a whole number. Wayland's scales are 120ths.
    output.display.scale = std::round(output.pixels_per_unit * 120) / 120;
  }
  return outputs;
}

std::vector<Keymap> read_layouts(Connection& connection, Deadline deadline) {
  constexpr std::uint32_t keyboard_capability = 2;
  constexpr std::uint32_t max_keymap_bytes = 16U << 20U;
  const Proxy seat = connection.bind("wl_seat");
  bool has_keyboard = false;
  seat.on_event([&](std::string_view, const wl_argument* values) {
    has_keyboard = (values[0].u & keyboard_capability) != 0;
  });
  connection.await([&] { return has_keyboard; }, deadline);
  std::string text;
  const Proxy keyboard = seat.send("get_keyboard", {{}});
  keyboard.on_event([&](std::string_view event, const wl_argument* values) {
    if (event != "keymap") return;
    const Descriptor file(values[1].h);
    text.assign(std::min(values[2].u, max_keymap_bytes), '\0');
    if (pread(file.get(), text.data(), text.size(), 0) < 0) text.clear();
  });
  connection.round_trip(deadline);
  return layouts_in(text);
}

}  // namespace deskhand::wayland
