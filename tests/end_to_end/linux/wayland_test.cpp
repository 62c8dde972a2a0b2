// Tests reading and acting under headless mutter, and the refusal of every command that needs X11.

#include <filesystem>
#include <regex>

#include "end_to_end/linux/on_x11.hpp"
#include "os/files.hpp"
#include "support/process.hpp"

namespace deskhand::test {
namespace {

class Wayland : public Driver {
 protected:
  /// The compositor's programs end when the compositor does.
  void TearDown() override {
    for (const RunningProcess& server : servers_) kill_process(server.pid);
  }

  /// Starts a session bus and mutter, and returns what mutter has printed.
  std::string start_compositor(const Words& options) {
    for (const char* name : {"DISPLAY", "XAUTHORITY", "AT_SPI_BUS_ADDRESS"})
      environment.erase(name);
    environment["XDG_RUNTIME_DIR"] = scratch.folder();
    // On emulated OpenGL, GTK 4 draws its first dialog so slowly that the program seems frozen.
    environment["GSK_RENDERER"] = "cairo";
    environment["DBUS_SESSION_BUS_ADDRESS"] = "unix:path=" + scratch / "bus";
    servers_.push_back(
        start({"dbus-daemon", "--session", "--nofork", "--address=unix:path=" + scratch / "bus"}));
    EXPECT_TRUE(eventually([&] { return kind_of_file(scratch / "bus") != FileKind::Missing; }));
    const RunningProcess mutter = servers_.emplace_back(
        start(Words{"mutter", "--headless", "--wayland", "--sm-disable", "--virtual-monitor",
                    "1280x800", "--wayland-display", "test"} +
              options));
    const auto printed = [&] {
      return content_of(mutter.streams + ".out") + content_of(mutter.streams + ".err");
    };
    EXPECT_TRUE(eventually([&] {
      return printed().find("Using Wayland display") != std::string::npos;
    })) << printed();
    environment["WAYLAND_DISPLAY"] = "test";
    return printed();
  }

  void open(const std::string& toolkit) {
    write_file(scratch / "log", "");
    window_ = json(Words{"launch", "--timeout", "120", "--"} + fixture_command(toolkit) +
                   Words{scratch / "log", "--title", toolkit})
                  .at("window")["ref"];
  }

  Words in_window(const Words& words) const { return words + Words{"--window", window_}; }
  Json act(const Words& words) { return json(in_window(words)); }

  void expect_the_loop_and_no_real_input() {
    EXPECT_THAT(each(act({"click", "button:Count", "--diff"})["changes"]["changed"], "name"),
                ElementsAre("Count: 1"));
    EXPECT_EQ(outcome_of(act({"fill", "Name", "Spaß"})), "changed");
    EXPECT_EQ(act({"read", "Name"})["text"], "Spaß");
    EXPECT_EQ(outcome_of(act({"click", "Ask"})), "dialog");
    act({"wait", "Really do", "--timeout", "120"});
    EXPECT_EQ(error_code(in_window({"click", "Nothing"})), "blocked");
    EXPECT_EQ(outcome_of(act({"click", "Yes"})), "closed");
    for (const Words& words : {Words{"type", "x"}, Words{"key", "Enter"},
                               Words{"click", "Nothing", "--headed"}, Words{"hover", "Nothing"}})
      EXPECT_THAT(failure(in_window(words)).dump(),
                  testing::AllOf(HasSubstr("\"unsupported\""), HasSubstr("Wayland")));
    EXPECT_EQ(error_code({"capture"}), "unsupported");
    EXPECT_EQ(error_code({"clipboard", "get"}), "unsupported");
    Words logged = lines_of(content_of(scratch / "log"));
    std::erase(logged, "page 0");
    EXPECT_THAT(logged, ElementsAre("clicked Count", "name Spaß", "clicked Ask", "answer yes"));
  }

 private:
  std::vector<RunningProcess> servers_;
  std::string window_;
};

TEST_F(Wayland, TheLoopWorksWithNoXServer) {
  start_compositor({"--no-x11"});
  environment["QT_QPA_PLATFORM"] = "wayland";
  for (const char* toolkit : {"gtk3", "gtk4", "qt5"}) {
    SCOPED_TRACE(toolkit);
    open(toolkit);
    expect_the_loop_and_no_real_input();
  }
}

TEST_F(Wayland, XWaylandGetsNoInputThatCouldMiss) {
  // Where no X server has run yet, mutter 43 makes this folder in a mode that it then refuses.
  if (std::filesystem::create_directory("/tmp/.X11-unix"))
    std::filesystem::permissions("/tmp/.X11-unix", std::filesystem::perms{01777});
  std::smatch display;
  const std::string printed = start_compositor({});
  ASSERT_TRUE(std::regex_search(printed, display, std::regex("public X11 display (:[0-9]+)")))
      << printed;
  environment["DISPLAY"] = display[1];
  for (const auto& file : std::filesystem::directory_iterator(scratch.folder())) {
    if (file.path().filename().string().starts_with(".mutter-Xwaylandauth"))
      environment["XAUTHORITY"] = file.path();
  }
  // An MCP client that strips the environment would leave this variable out.
  environment.erase("WAYLAND_DISPLAY");
  environment["GDK_BACKEND"] = "x11";
  open("gtk3");
  ASSERT_TRUE(eventually([&] { return act({"snapshot"})["window"].contains("native_id"); }));
  expect_the_loop_and_no_real_input();
}

}  // namespace
}  // namespace deskhand::test
