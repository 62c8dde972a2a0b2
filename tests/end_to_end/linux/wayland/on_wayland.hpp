// The base classes of tests that start a headless Wayland compositor of their own.
#pragma once

#include "end_to_end/driver.hpp"

namespace deskhand::test {

/// No keyboard layout has all of these characters.
inline constexpr const char* mixed_text = "Spaß ÀÉÑ Привет 你好 😀";

struct CompositorOptions {
  /// Programs then get only DISPLAY, as from an MCP client that strips the environment.
  bool only_xwayland = false;
  /// The desktop has a keyboard and a pointer before deskhand adds its own.
  bool has_devices = true;
  bool has_pipewire = true;
  std::string size = "1280x800";
};

class OnWayland : public Driver {
 protected:
  /// Ends every process that the test has started.
  void TearDown() override;

  /// `name` is "gnome", "mutter", "kwin" or "sway".
  void start_compositor(const std::string& name, const CompositorOptions& options = {});
  /// Starts a program that is ended with the test.
  RunningProcess start_server(const Words& command);

  /// Launches a fixture of `fixture_command`, which becomes the current window.
  void open(const std::string& fixture);
  Words in_window(const Words& words) const { return words + Words{"--window", window}; }
  Json act(const Words& words) { return json(in_window(words)); }
  Json listed(const std::string& ref);
  Words logged() const { return lines_of(content_of(scratch / "log")); }
  /// Waits for the line, expects that the fixture has logged no other line, and empties the log.
  void expect_logged(const std::string& line);
  /// Expects that the fixture's button "Target" was pressed within `tolerance` pixels of its
  /// middle.
  void expect_press_in_middle(double tolerance = 1);
  /// Types the text into the fixture's field, and expects that the fixture gets exactly that text.
  void expect_typed(const std::string& text);

  std::string window;
  std::string sway_socket;

 private:
  void start_mutter(const std::string& program, const CompositorOptions& options);
  void start_kwin(const CompositorOptions& options);
  void start_sway(const CompositorOptions& options);
  /// Takes the display's variables from the file to which the compositor's first program wrote
  /// them.
  void read_displays();
};

/// The tests that run on each compositor of Debian 13. The parameter is the compositor's name.
class Wayland : public OnWayland, public testing::WithParamInterface<std::string> {
 protected:
  void start_desktop(const CompositorOptions& options = {}) {
    start_compositor(GetParam(), options);
  }
  static bool is(const char* name) { return GetParam() == name; }
  /// KWin 6 takes no pictures without a graphics card.
  static bool takes_pictures() { return !is("kwin"); }
};

inline const Words& wayland_fixtures() {
  static const Words names{"wayland_gtk3", "wayland_gtk4", "wayland_qt"};
  return names;
}

}  // namespace deskhand::test
