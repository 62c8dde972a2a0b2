// Tests the list of windows, the window actions, the allowlist and `doctor` on each compositor.

#include "end_to_end/linux/wayland/on_wayland.hpp"

namespace deskhand::test {
namespace {

TEST_P(Wayland, WindowsAreArrangedOrTheCommandSaysWhyNot) {
  start_desktop();
  Words windows;
  for (const std::string& fixture : wayland_fixtures()) {
    open(fixture);
    windows.push_back(window);
  }
  for (const std::string& ref : windows) {
    SCOPED_TRACE(window = ref);
    text({"windows", "focus", ref});
    // Keys go to the window that has the focus.
    EXPECT_EQ(json({"key", "Shift"})["window"]["ref"], ref);
    if (is("gnome") || is("mutter")) {
      EXPECT_EQ(error_code({"windows", "move", ref, "40", "60"}), "unsupported");
    } else {
      text({"windows", "move", ref, "40", "60", "--width", "500", "--height", "400"});
      EXPECT_EQ(listed(ref)["rect"], (Json{{"x", 40}, {"y", 60}, {"width", 500}, {"height", 400}}));
    }
    if (is("mutter")) {
      EXPECT_EQ(error_code({"windows", "maximize", ref}), "unsupported");
    } else {
      text({"windows", "maximize", ref});
      EXPECT_EQ(listed(ref)["rect"]["width"], 1280);
      act({"click", "Target", "--headed"});
      expect_press_in_middle();
      text({"windows", "restore", ref});
      text({"windows", "minimize", ref});
      EXPECT_EQ(listed(ref)["state"], "minimized");
      text({"windows", "restore", ref});
      EXPECT_EQ(listed(ref)["state"], "normal");
    }
    act({"click", "Target", "--headed"});
    expect_press_in_middle();
  }
  for (const std::string& ref : windows) {
    const Json closed = json({"windows", "close", ref});
    EXPECT_EQ(outcome_of(closed), "closed");
    // On GNOME only a window of GTK 4 has a way to close without Alt+F4.
    const bool needs_keys = (is("gnome") || is("mutter")) && ref != windows.at(1);
    EXPECT_EQ(closed["via"], needs_keys ? "keyboard" : "invoke");
    EXPECT_TRUE(listed(ref).is_null());
  }
}

using WaylandWorkspaces = Wayland;

TEST_P(WaylandWorkspaces, AWindowElsewhereIsListedAsSuchAndComesForward) {
  start_desktop();
  open("wayland_gtk3");
  if (is("sway")) {
    run({"swaymsg", "-s", sway_socket, "workspace", "2"});
  } else if (is("gnome")) {
    act({"key", "Super+PageDown"});
  } else {
    const Words call{"gdbus", "call", "--session", "-d", "org.kde.KWin", "-o"};
    run(call + Words{"/VirtualDesktopManager", "-m",
                     "org.kde.KWin.VirtualDesktopManager.createDesktop", "1", "Second"});
    run(call + Words{"/KWin", "-m", "org.kde.KWin.setCurrentDesktop", "2"});
  }
  ASSERT_TRUE(eventually([&] { return listed(window).contains("other_workspace"); }));
  act({"click", "Target", "--headed"});
  expect_press_in_middle();
  EXPECT_FALSE(listed(window).contains("other_workspace"));
}

INSTANTIATE_TEST_SUITE_P(Debian13, WaylandWorkspaces, testing::Values("gnome", "kwin", "sway"),
                         [](const auto& instance) { return instance.param; });

using Debian13GnomeWorkspaces = OnWayland;

TEST_F(Debian13GnomeWorkspaces, AHiddenWindowThatMayBeMinimizedIsListedWithThatDoubt) {
  start_compositor("gnome");
  open("wayland_gtk3");
  const std::string elsewhere = window;
  act({"key", "Super+PageDown"});
  ASSERT_TRUE(eventually([&] { return listed(elsewhere).contains("other_workspace"); }));
  const std::string minimized =
      json({"launch", "gnome-text-editor", "--timeout", "60"}).at("window").at("ref");
  text({"windows", "minimize", minimized});
  for (const std::string& ref : {elsewhere, minimized}) {
    EXPECT_EQ(listed(ref)["state"], "unknown");
    EXPECT_EQ(listed(ref)["minimized_or_other_workspace"], true);
  }
  text({"windows", "restore", minimized});
  EXPECT_EQ(listed(minimized)["state"], "normal");
  EXPECT_EQ(listed(elsewhere)["other_workspace"], true);
  text({"windows", "minimize", minimized});
  act({"click", "Target", "--headed"});
  expect_press_in_middle();
}

TEST_P(Wayland, AnAllowlistDisclosesNothingOfAnotherProgram) {
  start_desktop();
  open("wayland_gtk4");
  const std::string fixture = window;
  act({"type", "--target", "edit:Name", "secret"});
  act({"key", "Ctrl+A", "Ctrl+C"});
  window = json({"launch", "--timeout", "120", "gnome-text-editor"}).at("window")["ref"];
  environment["DESKHAND_ALLOWED_APPS"] = "gnome-text-editor";
  EXPECT_EQ(error_code({"capture"}), "policy_denied");
  EXPECT_EQ(error_code({"clipboard", "get"}), "policy_denied");
  act({"type", mixed_text});
  EXPECT_EQ(error_code({"clipboard", "get"}), "policy_denied");
  text({"clipboard", "set", "own"});
  EXPECT_EQ(json({"clipboard", "get"})["text"], "own");
  // Only GNOME pictures a window by itself, and only while the window has the focus.
  if (is("gnome") || is("mutter")) {
    EXPECT_EQ(magenta_point(act({"capture"})), "");
  } else {
    EXPECT_EQ(error_code(in_window({"capture"})), "unsupported");
  }
  environment.erase("DESKHAND_ALLOWED_APPS");
  text({"windows", "focus", fixture});
  environment["DESKHAND_ALLOWED_APPS"] = "gnome-text-editor";
  const Json covered = try_json(in_window({"capture"}));
  // Plain mutter must raise a window in order to find it.
  EXPECT_EQ(is("mutter") ? magenta_point(covered) : outcome_of(covered),
            is("mutter") ? "" : "unsupported");
}

TEST_P(Wayland, DoctorNamesTheCompositorAndEachRoute) {
  start_desktop();
  const std::map<std::string, Words> expected{
      {"gnome",
       {"Wayland, gnome-shell", "through GNOME Shell's accessibility tree",
        "real input: through mutter's remote desktop", "pictures: through mutter's screen cast"}},
      {"mutter", {"Wayland, mutter", "for the focused window only", "clipboard: through mutter's"}},
      {"kwin",
       {"Wayland, kwin_wayland", "through KWin's scripts", "real input: through KWin's EIS",
        "pictures: KWin takes no pictures here", "clipboard: through data control"}},
      {"sway",
       {"Wayland, sway", "through sway's IPC", "real input: through a virtual keyboard",
        "pictures: through screencopy", "clipboard: through data control"}}};
  const std::string report = text({"doctor"});
  for (const std::string& part : expected.at(GetParam())) EXPECT_THAT(report, HasSubstr(part));
  // The shell's own stage is no program's window.
  EXPECT_THAT(report, HasSubstr("windows: 0 can be read"));
  EXPECT_THAT(text({"surfaces"}), Not(HasSubstr("popup")));
}

}  // namespace
}  // namespace deskhand::test
