// Tests the compositors of Debian 12, which are mutter 43 and KWin 5.27.

#include <filesystem>

#include "end_to_end/linux/wayland/on_wayland.hpp"

namespace deskhand::test {
namespace {

class OlderWayland : public OnWayland {
 protected:
  void expect_the_loop() {
    EXPECT_THAT(each(act({"click", "button:Count", "--diff"})["changes"]["changed"], "name"),
                ElementsAre("Count: 1"));
    EXPECT_EQ(outcome_of(act({"fill", "Name", "Spaß"})), "changed");
    EXPECT_EQ(act({"read", "Name"})["text"], "Spaß");
    EXPECT_EQ(outcome_of(act({"click", "Ask"})), "dialog");
    act({"wait", "Really do", "--timeout", "120"});
    EXPECT_EQ(error_code(in_window({"click", "Nothing"})), "blocked");
    EXPECT_EQ(outcome_of(act({"click", "Yes"})), "closed");
    Words lines = logged();
    std::erase(lines, "page 0");
    EXPECT_THAT(lines, ElementsAre("clicked Count", "name Spaß", "clicked Ask", "answer yes"));
    write_file(scratch / "log", "");
  }
};

TEST_F(OlderWayland, TheLoopWorksWithNoXServerAndNoPipeWire) {
  start_compositor("mutter", {.has_devices = false, .has_pipewire = false});
  for (const char* toolkit : {"gtk3", "gtk4", "qt5"}) {
    SCOPED_TRACE(toolkit);
    open(toolkit);
    expect_the_loop();
    for (const Words& words :
         {Words{"type", "x"}, Words{"click", "Nothing", "--headed"}, Words{"capture"}})
      EXPECT_THAT(failure(in_window(words)).dump(),
                  testing::AllOf(HasSubstr("\"unsupported\""), HasSubstr("pipewire")));
    EXPECT_THAT(logged(), IsEmpty());
  }
}

TEST_F(OlderWayland, MutterTakesThePointerAndTheKeyboard) {
  start_compositor("mutter");
  for (const char* toolkit : {"gtk3", "gtk4", "qt5"}) {
    SCOPED_TRACE(toolkit);
    open(toolkit);
    act({"wait", "Nothing"});
    write_file(scratch / "log", "");
    act({"click", "Nothing", "--headed"});
    expect_logged("clicked Nothing");
    act({"type", "--target", "edit:Name", mixed_text});
    act({"key", "Enter"});
    EXPECT_TRUE(eventually(
        [&] { return HasFailure() || logged().back() == std::string("submitted ") + mixed_text; }));
  }
}

TEST_F(OlderWayland, TheLoopWorksOnXWayland) {
  start_compositor("mutter", {.only_xwayland = true});
  open("gtk3");
  expect_the_loop();
  act({"click", "Nothing", "--headed"});
  expect_logged("clicked Nothing");
}

TEST_F(OlderWayland, KWinTakesPicturesOnceDoctorHasWrittenTheDesktopFile) {
  // KWin finds desktop files through the desktop's menu, which a bare system lacks.
  std::filesystem::create_directories(scratch / "XDG_CONFIG_HOME/menus");
  write_file(scratch / "XDG_CONFIG_HOME/menus/applications.menu",
             "<Menu><Name>Applications</Name><DefaultAppDirs/><Include><All/></Include></Menu>\n");
  start_compositor("kwin");
  open("gtk3");
  const std::string behind = window;
  const std::string desktop_file = scratch / "XDG_DATA_HOME/applications/deskhand.desktop";
  EXPECT_THAT(failure(in_window({"capture"})).value("hint", ""), HasSubstr("doctor --fix"));
  text({"doctor"});
  EXPECT_FALSE(std::filesystem::exists(desktop_file));
  EXPECT_THAT(text({"doctor", "--fix"}), HasSubstr(desktop_file));
  ASSERT_TRUE(eventually([&] { return !magenta_point(try_json(in_window({"capture"}))).empty(); }));
  // The picture of a covered window has the button where the tree has it.
  open("wayland_gtk3");
  const Json shot = json({"capture", "--window", behind});
  const Json bounds =
      json({"find", "Nothing", "--bounds", "--window", behind}).at("matches").at(0).at("rect");
  const auto inside = [&](const char* axis) {
    return bounds[axis].get<int>() - shot["rect"][axis].get<int>() + 4;
  };
  EXPECT_EQ(colour_in(shot["path"], inside("x"), inside("y")), 0xFF00FFU);
  // This KWin has no EIS, and no portal is running.
  EXPECT_EQ(error_code(in_window({"type", "x"})), "unsupported");
}

}  // namespace
}  // namespace deskhand::test
