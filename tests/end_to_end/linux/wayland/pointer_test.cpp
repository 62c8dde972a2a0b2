// Tests that the real pointer lands on its control on each compositor, or is refused.

#include "end_to_end/linux/on_x11.hpp"
#include "end_to_end/linux/wayland/on_wayland.hpp"

namespace deskhand::test {
namespace {

TEST_P(Wayland, ThePointerClicksAndDragsInEachToolkit) {
  start_desktop();
  for (const std::string& fixture : wayland_fixtures()) {
    SCOPED_TRACE(fixture);
    open(fixture);
    EXPECT_EQ(act({"click", "Target", "--headed"})["via"], "pointer");
    expect_press_in_middle();
    act({"drag", "Source", "Basket"});
    expect_logged("dropped parcel");
  }
}

TEST_P(Wayland, ADesktopWithoutDevicesTakesTheFirstClickAndTheFirstKey) {
  start_desktop({.has_devices = false});
  for (const std::string& fixture : wayland_fixtures()) {
    SCOPED_TRACE(fixture);
    open(fixture);
    act({"click", "Target", "--headed"});
    expect_press_in_middle();
    expect_typed("again");
  }
}

TEST_P(Wayland, AClickFindsEachOfThreeWindowsOfTheSameSize) {
  start_desktop();
  Words windows;
  for (int count = 0; count < 3; ++count) {
    open("wayland_gtk4");
    windows.push_back(window);
  }
  for (const std::string& ref : windows) {
    window = ref;
    act({"click", "Target", "--headed"});
    expect_press_in_middle();
    EXPECT_EQ(listed(ref)["focused"], true);
  }
}

TEST_P(Wayland, LookAlikeWindowsOfOneProgramAreNotMixedUp) {
  start_desktop();
  open("wayland_look_alikes");
  ASSERT_TRUE(eventually([&] { return json({"windows"})["windows"].size() == 3; }));
  std::map<std::string, std::string> numbers;
  for (const std::string& ref : each(json({"windows"})["windows"], "ref"))
    numbers[ref] = json({"find", "Number", "--window", ref}).at("matches").at(0).at("name");
  for (int round = 0; round < 2; ++round) {
    for (const auto& [ref, number] : numbers) {
      text({"click", number, "--headed", "--window", ref});
      expect_logged("clicked " + number);
    }
  }
  for (const auto& [ref, number] : numbers) {
    text({"key", "space", "--window", ref});
    expect_logged("clicked " + number);
  }
  if (!is("mutter")) {
    for (const auto& [ref, number] : numbers) text({"windows", "minimize", ref});
    for (const auto& [ref, number] : numbers)
      EXPECT_THAT(listed(ref)["state"], testing::AnyOf("minimized", "unknown"));
    text({"windows", "restore", numbers.begin()->first});
    EXPECT_EQ(listed(numbers.begin()->first)["state"], "normal");
  }
  for (const auto& [ref, number] : numbers) {
    text({"windows", "close", ref});
    expect_logged("closed " + number);
  }
}

TEST_P(Wayland, AClickInAPopupLandsOrIsRefused) {
  start_desktop();
  for (const std::string& fixture : wayland_fixtures()) {
    SCOPED_TRACE(fixture);
    open(fixture);
    // At the bottom of the screen, the compositor must put the popup elsewhere than was asked.
    if (is("kwin") || is("sway")) {
      const int height = listed(window)["rect"]["height"];
      text({"windows", "move", window, "100", std::to_string(795 - height)});
    }
    act({"click", "People", "--headed"});
    // Only a popover of GTK 4 knows where it is, and sway and plain mutter list no popups.
    if (is("gnome") || is("kwin") || fixture == "wayland_gtk4") {
      act({"click", "Bob", "--headed"});
      expect_logged("chose Bob");
      continue;
    }
    EXPECT_EQ(error_code(in_window({"click", "Bob", "--headed"})), "not_invokable");
    EXPECT_EQ(error_code(in_window({"click", "Basket", "--headed"})), "blocked");
    act({"key", "Escape"});
    EXPECT_THAT(logged(), IsEmpty());
  }
}

TEST_P(Wayland, APointReadOffAPictureHitsItsButton) {
  start_desktop();
  for (const std::string& fixture : wayland_fixtures()) {
    SCOPED_TRACE(fixture);
    open(fixture);
    if (!takes_pictures()) {
      EXPECT_THAT(failure(in_window({"capture"})).dump(),
                  testing::AllOf(HasSubstr("\"unsupported\""), HasSubstr("graphics card")));
      continue;
    }
    for (const Words& capture : {in_window({"capture"}), Words{"capture"}}) {
      // A window that is still fading in has no pure magenta.
      std::string point;
      ASSERT_TRUE(eventually([&] { return !(point = magenta_point(try_json(capture))).empty(); }));
      text({"click", point});
      expect_press_in_middle(2);
    }
    text({"quit", window, "--force"});
  }
}

TEST_P(Wayland, ThePointerLandsOnAScaledMonitor) {
  start_desktop({.size = "1920x1200"});
  // GNOME counts physical pixels, and has only whole scales, until this feature is switched on.
  const auto set_on_gnome = [&](const std::string& scale, const std::string& layout) {
    ProcessResult result;
    const auto is_set = [&] {
      result = try_run({"gdctl", "set", "--layout-mode", layout, "--logical-monitor", "--primary",
                        "--monitor", "Meta-0", "--scale", scale});
      return result.exit_code == 0;
    };
    if (!eventually(is_set)) throw std::runtime_error(result.output + result.errors);
  };
  const bool is_gnome = is("gnome") || is("mutter");
  for (const std::string step : {"physical", "2", "1.25"}) {
    const std::string scale = step == "physical" ? "2" : step;
    if (is_gnome && step == "2") {
      run({"gsettings", "set", "org.gnome.mutter", "experimental-features",
           "['scale-monitor-framebuffer']"});
    }
    if (is_gnome) set_on_gnome(scale, step == "physical" ? step : "logical");
    if (!is_gnome && step == "physical") continue;
    if (is("sway")) run({"swaymsg", "-s", sway_socket, "output", "*", "scale", scale});
    if (is("kwin")) run({"kscreen-doctor", "output.Virtual-0.scale." + scale});
    ASSERT_TRUE(
        eventually([&] { return json({"displays"})["displays"][0]["scale"] == std::stod(scale); }));
    for (const std::string& fixture : wayland_fixtures()) {
      SCOPED_TRACE(testing::Message() << fixture << " at " << step);
      open(fixture);
      act({"click", "Target", "--headed"});
      expect_press_in_middle(2);
      if (takes_pictures()) {
        text({"click", magenta_point(act({"capture"}))});
        expect_press_in_middle(3);
      }
      text({"quit", window, "--force"});
    }
  }
}

TEST_P(Wayland, XWaylandWindowsTakeThePointerAndTheKeyboard) {
  start_desktop({.only_xwayland = true});
  for (const std::string& fixture : wayland_fixtures()) {
    SCOPED_TRACE(fixture);
    open(fixture);
    act({"click", "Target", "--headed"});
    expect_press_in_middle();
    expect_typed(mixed_text);
  }
}

using Debian13Gnome = OnWayland;

TEST_F(Debian13Gnome, AWindowWhoseMenuKeepsTheKeyboardIsNotTakenForTheWindowInFront) {
  start_compositor("gnome");
  open("wayland_gtk4");
  text({"windows", "maximize", window});
  window = json({"launch", "--timeout", "120", "gnome-text-editor"}).at("window")["ref"];
  text({"windows", "maximize", window});
  environment["DESKHAND_ALLOWED_APPS"] = "gnome-text-editor";
  act({"click", "button:Main Menu", "--headed"});
  text({"windows", "minimize", window});
  EXPECT_EQ(error_code(in_window({"capture"})), "blocked");
}

TEST_F(Debian13Gnome, AWindowWithoutATreeIsNotTakenForAPopup) {
  start_compositor("gnome");
  window = json({"launch", "--timeout", "120", "gnome-text-editor"}).at("window")["ref"];
  start_server(Words{"env", "NO_AT_BRIDGE=1"} + fixture_command("wayland_gtk3") +
               Words{scratch / "log"});
  std::string point;
  ASSERT_TRUE(eventually([&] {
    return listed(window)["focused"] == false &&
           !(point = magenta_point(json({"capture"}))).empty();
  }));
  environment["DESKHAND_ALLOWED_APPS"] = "gnome-text-editor";
  EXPECT_THAT(error_code({"click", "monitor:1" + point.substr(point.find('@'))}),
              testing::AnyOf("policy_denied", "blocked"));
  EXPECT_THAT(logged(), IsEmpty());
}

TEST_F(Debian13Gnome, RealInputLeavesTheOverview) {
  start_compositor("gnome");
  open("wayland_gtk4");
  run({"gdbus", "call", "--session", "-d", "org.gnome.Shell", "-o", "/org/gnome/Shell", "-m",
       "org.freedesktop.DBus.Properties.Set", "org.gnome.Shell", "OverviewActive", "<true>"});
  ASSERT_TRUE(eventually([&] { return listed(window)["focused"] == false; }));
  act({"click", "Target", "--headed"});
  expect_press_in_middle();
}

TEST_F(Debian13Gnome, ThePointerIsNotSentIntoANotification) {
  start_compositor("gnome");
  open("wayland_gtk4");
  text({"windows", "maximize", window});
  // The banner lies over the middle of the field. A shell that has just started shows no banner.
  ASSERT_TRUE(eventually([&] {
    run({"gdbus", "call", "--session", "-d", "org.freedesktop.Notifications", "-o",
         "/org/freedesktop/Notifications", "-m", "org.freedesktop.Notifications.Notify", "test",
         "0", "", "Urgent", "It stays on the screen.", "[]", "{'urgency': <byte 2>}", "0"});
    return outcome_of(try_json(in_window({"hover", "edit:Name"}))) == "blocked";
  }));
  act({"click", "Target", "--headed"});
  expect_press_in_middle();
}

using Debian13Sway = OnWayland;

TEST_F(Debian13Sway, ThePointerIsNotSentIntoAWindowThatFloatsOverTheTarget) {
  start_compositor("sway");
  open("wayland_gtk4");
  const std::string tiled = window;
  run({"swaymsg", "-s", sway_socket, "floating", "disable"});
  open("wayland_qt");
  text({"windows", "move", window, "5", "40"});
  EXPECT_EQ(error_code({"click", "Target", "--headed", "--window", tiled}), "blocked");
  EXPECT_THAT(logged(), IsEmpty());
}

}  // namespace
}  // namespace deskhand::test
