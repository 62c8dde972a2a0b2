// Tests pictures and points at other scales, and under other windows.

#include <csignal>

#include "end_to_end/linux/on_x11.hpp"
#include "platform/linux/x11/connection.hpp"

namespace deskhand::test {
namespace {

struct Scaling {
  std::string toolkit;
  std::string variable;
  std::string value;
};

class Scaled : public OnX11, public testing::WithParamInterface<Scaling> {
 protected:
  /// GTK draws shadows only if a compositor runs and the window manager announces support for them.
  void allow_shadows() {
    in_background({"xcompmgr"});
    const Deadline deadline(Duration{120'000});
    const auto x = x11::Connection::open(
        json({"desktop", "list"})["desktops"][0]["environment"].get<Environment>(), deadline);
    const xcb_atom_t shadows = x->atom(x11::Atom::GtkFrameExtents);
    xcb_change_property(x->get(), XCB_PROP_MODE_APPEND, x->root(),
                        x->intern("_NET_SUPPORTED", deadline), XCB_ATOM_ATOM, 32, 1, &shadows);
    ASSERT_TRUE(eventually(
        [&] { return x->owner_of(x->intern("_NET_WM_CM_S0", deadline), deadline) != XCB_NONE; }));
  }
};

TEST_P(Scaled, TheRealPointerHitsItsTarget) {
  allow_shadows();
  environment[GetParam().variable] = GetParam().value;
  const Json opened = launch(fixture(GetParam().toolkit));
  const std::string window = opened["ref"];
  if (GetParam().toolkit == "gtk4") {
    ASSERT_THAT(run_on_desktop({"xprop", "-id", opened["native_id"].dump(), "_GTK_FRAME_EXTENTS"}),
                testing::ContainsRegex("= [1-9]"));
  }
  for (const std::string place : {"60", "141"}) {
    EXPECT_EQ(json({"windows", "move", window, place, place})["window"]["rect"]["x"].dump(), place);
    for (const std::string name : {"Victim", "Gift wrap", "On One"})
      text({"click", name, "--window", window, "--headed", "-q"});
    text({"click", find_magenta({window, "--max-width", "300"}), "-q"});
  }
  Words logged = lines_of(content_of(scratch / "log"));
  // The GTK 3 fixture logs its first page when it starts.
  std::erase(logged, "page 0");
  EXPECT_THAT(logged,
              ElementsAre("clicked Victim", "wrap True", "clicked On One", "clicked Nothing",
                          "clicked Victim", "wrap False", "clicked On One", "clicked Nothing"));
  if (GetParam().toolkit == "gtk4") {
    // The GTK 4 fixture has no menu bar. popups_test.cpp tests the pointer in GTK 4's popovers.
    EXPECT_EQ(error_code({"menu", "--window", window}), "not_found");
    return;
  }
  text({"click", "File", "--window", window, "--headed", "-q"});
  const std::string item =
      ref_named(json({"snapshot", "--surface", "menu"})["elements"], "Confirm…");
  text({"click", item, "--headed", "-q"});
  EXPECT_THAT(text({"wait", "--surface", "alert", "--timeout", "60"}), HasSubstr("Question"));
}

INSTANTIATE_TEST_SUITE_P(Linux, Scaled,
                         testing::Values(Scaling{"gtk3", "GDK_SCALE", "2"},
                                         Scaling{"qt5", "QT_SCALE_FACTOR", "1.5"},
                                         Scaling{"gtk4", "GDK_SCALE", "1"},
                                         Scaling{"gtk4", "GDK_SCALE", "2"}),
                         [](const auto& instance) {
                           return instance.param.toolkit + "_" + std::to_string(instance.index);
                         });

using Pixels = OnX11;

TEST_F(Pixels, ACoveredWindowIsPicturedWhereItLiesAndRaisedForAClick) {
  const std::string window = launch(fixture("gtk3"))["ref"];
  const Json cover = launch({"mousepad"});
  text({"windows", "maximize", cover["ref"]});
  ASSERT_TRUE(eventually([&] { return magenta_point(json({"capture"})).empty(); }));
  const std::string point = magenta_point(json({"capture", window}));
  ASSERT_NE(point, "");
  EXPECT_EQ(json({"windows"})["windows"][0]["ref"], cover["ref"]);
  text({"click", point, "-q"});
  EXPECT_THAT(content_of(scratch / "log"), HasSubstr("clicked Nothing"));
}

TEST_F(Pixels, AWindowThatStaysOnTopIsNotClickedThrough) {
  const std::string window = launch(fixture("gtk3"))["ref"];
  const std::string point = find_magenta({window});
  const Json cover = json({"launch", "--", "xev", "-event", "button"});
  text({"windows", "maximize", cover["window"]["ref"]});
  run_on_desktop({"wmctrl", "-i", "-r", cover["window"]["native_id"].dump(), "-b", "add,above"});
  EXPECT_EQ(error_code({"click", point}), "blocked");
  EXPECT_EQ(error_code({"click", "Nothing", "--window", window, "--headed"}), "blocked");
  EXPECT_THAT(content_of(scratch / "log"), Not(HasSubstr("clicked")));
  EXPECT_THAT(content_of(cover["log"]), Not(HasSubstr("ButtonPress")));
}

TEST_F(Pixels, AFrozenCoveredWindowFallsBackAndSaysSo) {
  const Json frozen = launch(fixture("gtk3"));
  text({"windows", "maximize", launch({"mousepad"})["ref"]});
  kill(frozen["pid"], SIGSTOP);
  EXPECT_THAT(json({"capture", frozen["ref"]})["notes"].dump(), HasSubstr("with what covers it"));
}

TEST_F(Pixels, AButtonInAWindowWithNoTreeIsFoundByItsText) {
  for (const std::string theme : {"Adwaita", "Adwaita:dark"}) {
    const Json dialog =
        json({"launch", "--env", "NO_AT_BRIDGE=1", "--env", "GTK_THEME=" + theme, "--", "zenity",
              "--question", "--text=Install the update?", "--extra-button=Postpone"});
    const std::string window = dialog["window"]["ref"];
    EXPECT_THAT(json({"snapshot", "--window", window})["notes"].dump(), HasSubstr("--ocr"));
    EXPECT_THAT(text({"capture", window, "--ocr"}), HasSubstr("Install the update?"));
    const Json found =
        json({"capture", window, "--ocr-filter", "postpone", "--max-width", "100"})["text"];
    ASSERT_THAT(each(found, "text"), ElementsAre("Postpone"));
    text({"click", found[0]["point"], "-q"});
    EXPECT_TRUE(file_eventually_has(dialog["log"], "Postpone\n"));
  }
  EXPECT_THAT(failure({"capture", "--language", "zzz"}).value("error", ""),
              HasSubstr("Tesseract failed"));
  environment["PATH"] = scratch.folder();
  EXPECT_EQ(error_code({"capture", "--ocr"}), "unsupported");
}

TEST_F(Pixels, EachMonitorIsAFrame) {
  run_on_desktop({"xrandr", "--setmonitor", "left", "1000/250x1200/300+0+0", "screen"});
  run_on_desktop({"xrandr", "--setmonitor", "right", "920/230x600/150+1000+300", "none"});
  const Json displays = json({"displays"})["displays"];
  ASSERT_THAT(each(displays, "name"), ElementsAre("left", "right"));
  text({"hover", "monitor:2@10,20", "-q"});
  EXPECT_THAT(run_on_desktop({"xdotool", "getmouselocation"}), StartsWith("x:1010 y:320 "));
  EXPECT_EQ(error_code({"hover", "virtual@1500,100"}), "blocked");
  EXPECT_EQ(json({"capture", "monitor:2"})["width"], 920);
  EXPECT_THAT(text({"doctor", "--geometry"}), HasSubstr("ok      pointer on monitor:2"));
  EXPECT_THAT(run_on_desktop({"xdotool", "getmouselocation"}), StartsWith("x:1010 y:320 "));
}

TEST_F(Pixels, EachOfficialMcpClientGetsThePictureThatWasSaved) {
  const std::string window = launch({"galculator"})["ref"];
  for (const std::string era : {"sdk", "legacy", "modern"}) {
    const Json calls =
        Json::array({{{"name", "capture"},
                      {"arguments", {{"target", window}, {"out", scratch / (era + ".png")}}}}});
    const Json seen = call_tools(era, calls);
    EXPECT_EQ(seen["replies"][0]["image"],
              run({"base64", "--wrap=0", scratch / (era + ".png")}).output);
  }
}

}  // namespace
}  // namespace deskhand::test
