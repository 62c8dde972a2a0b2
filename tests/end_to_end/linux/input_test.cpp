// Tests the real keyboard and pointer, as programs and the X server see them.

#include <csignal>
#include <regex>

#include <unistd.h>

#include "end_to_end/linux/on_x11.hpp"
#include "os/codecs.hpp"

namespace deskhand::test {
namespace {

class Typing : public OnX11, public testing::WithParamInterface<std::string> {};

TEST_P(Typing, ArrivesExactlyUnderEveryLayout) {
  const Json window = launch(fixture(GetParam()));
  text({"wait", "--target", "edit:Name", "--window", window["ref"], "--timeout", "120"});
  const auto has_submitted = [&](const std::string& typed) {
    return content_of(scratch / "log").ends_with("submitted " + typed + "\n");
  };
  const auto keyboard = [&] {
    return run_on_desktop({"sh", "-c", R"(xkbcomp "$DISPLAY" - 2>&1; xset q | grep LED)"});
  };
  int round = 0;
  for (const Words& layout : {Words{"us"}, Words{"de"}, Words{"fr"}, Words{"us", "dvorak"},
                              Words{"us,ru"}, Words{"ru,us"}}) {
    run_on_desktop(
        {"setxkbmap", "-layout", layout[0], "-variant", layout.size() > 1 ? layout[1] : ""});
    // Caps Lock is on in the first round of each layout, and off in the second.
    for (int flip = 0; flip < 2; ++flip) {
      run_on_desktop({"xdotool", "key", "66"});
      const std::string before = keyboard();
      const std::string typed = "Spaß ÀÉÑ @^~/ Привет 你好 😀 " + std::to_string(++round);
      text({"fill", "edit:Name", typed, "--window", window["ref"], "--headed", "-q"});
      text({"key", "Enter", "--window", window["ref"], "-q"});
      ASSERT_TRUE(eventually([&] { return has_submitted(typed); })) << layout[0] << " " << flip;
      ASSERT_TRUE(keyboard() == before) << layout[0] << " " << flip;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Linux, Typing, testing::Values("gtk3", "gtk4", "qt5", "chromium"),
                         [](const auto& instance) { return instance.param; });

class RealInput : public OnX11 {
 protected:
  void open_witness() {
    const Json opened = json({"launch", "--", "xev", "-event", "button", "-event", "keyboard"});
    window = opened["window"]["ref"];
    log_ = opened["log"];
  }

  /// Returns the events that xev has printed, such as "+1" for a press of the first button and
  /// "-Shift_L" for the release of a key.
  Words witnessed() const {
    Words events;
    const std::string log = content_of(log_);
    const std::regex event(R"((Press|Release) event[^]*?(?:button (\d+)|keysym \w+, (\w+)))");
    for (auto match = std::sregex_iterator(log.begin(), log.end(), event);
         match != std::sregex_iterator(); ++match) {
      events.push_back(((*match)[1] == "Press" ? "+" : "-") + (*match)[2].str() +
                       (*match)[3].str());
    }
    return events;
  }

  bool witnesses(const Words& events) const {
    if (!eventually([&] { return witnessed().size() >= events.size(); })) return false;
    EXPECT_EQ(witnessed(), events);
    return true;
  }

  RunningProcess start_holding() {
    const std::string steps = R"([{"down":{"key":"shift"}}, {"move":{"to":")" + window +
                              R"(@9,9"}}, {"down":{"button":"left"}}, {"move":{"to":")" + window +
                              R"(@150,150","over":"600s"}}])";
    const RunningProcess running = start({DESKHAND_PROGRAM, "input", steps});
    EXPECT_TRUE(witnesses({"+Shift_L", "+1"}));
    return running;
  }

  std::string window;

 private:
  std::string log_;
};

TEST_F(RealInput, ButtonsWheelAndModifiersArriveAsAsked) {
  open_witness();
  // The buttons are swapped, as for a left-handed user.
  run_on_desktop({"xmodmap", "-e", "pointer = 3 2 1"});
  text(
      {"click", window + "@9,9", "--button", "right", "--count", "2", "--modifiers", "Ctrl", "-q"});
  text({"click", window + "@9,9", "--button", "x1", "-q"});
  text({"scroll", window + "@9,9", "up", "--notches", "1", "-q"});
  text({"scroll", window + "@9,9", "right", "--notches", "1", "-q"});
  EXPECT_TRUE(witnesses(
      {"+Control_L", "+3", "-3", "+3", "-3", "-Control_L", "+8", "-8", "+4", "-4", "+7", "-7"}));
}

class Interrupted : public RealInput, public testing::WithParamInterface<int> {};

TEST_P(Interrupted, ADragLeavesNothingHeld) {
  open_witness();
  const RunningProcess running = start_holding();
  kill(static_cast<pid_t>(running.pid), GetParam());
  const ProcessResult ran = running.try_finish();
  if (GetParam() == SIGKILL) {
    text({"windows"});
  } else {
    EXPECT_THAT(ran.errors, HasSubstr("released left, shift"));
  }
  EXPECT_TRUE(witnesses({"+Shift_L", "+1", "-1", "-Shift_L"}));
}

INSTANTIATE_TEST_SUITE_P(Linux, Interrupted, testing::Values(SIGINT, SIGTERM, SIGKILL),
                         testing::PrintToStringParamName());

TEST_F(RealInput, NoOtherCommandsInputComesBetweenTheSteps) {
  open_witness();
  const RunningProcess running = start_holding();
  EXPECT_EQ(error_code({"type", "x", "--window", window, "--deadline", "0.5"}), "timeout");
  const RunningProcess waiting = start({DESKHAND_PROGRAM, "type", "y", "--window", window});
  kill(static_cast<pid_t>(running.pid), SIGTERM);
  EXPECT_NE(running.try_finish().exit_code, 0);
  waiting.finish();
  EXPECT_TRUE(witnesses({"+Shift_L", "+1", "-1", "-Shift_L", "+y", "-y"}));
}

TEST_F(RealInput, TypingStopsWhenTheFocusMovesAwayAndSaysHowFarItGot) {
  const Json thief = launch({"xterm", "-e", "sleep", "600"});
  const std::string typed = scratch / "log";
  const std::string form = launch(fixture("gtk3"))["ref"];
  const RunningProcess typing = start({DESKHAND_PROGRAM, "type", "--file", "-", "--target", "Name",
                                       "--window", form, "--deadline", "200"},
                                      std::string(60'000, 'x'));
  ASSERT_TRUE(file_eventually_has(typed, "name xxx"));
  run_on_desktop({"xdotool", "windowactivate", thief["native_id"].dump()});
  const std::string errors = typing.try_finish().errors;
  ASSERT_THAT(errors, HasSubstr("it lost the focus"));
  // The last character may have been on its way as the focus moved.
  const int sent = std::stoi(errors.substr(errors.find(' ')));
  EXPECT_THAT(json({"read", "Name", "--window", form})["length"].get<int>(),
              testing::AnyOf(sent, sent - 1));
}

TEST_F(RealInput, ADragDrawsInAPaintProgramAndIsRecorded) {
  write_file(scratch / "canvas.png", encode_image(Image(600, 400), {}));
  environment["HOME"] = scratch.folder();
  // This hides a toolbar that is a window of its own and would cover the canvas.
  write_file(scratch / ".mtpaint", "toolbar3 = 0\n");
  const std::string paint = json({"launch", "--title", "canvas.png", "--", "mtpaint",
                                  scratch / "canvas.png"})["window"]["ref"];
  text({"windows", "resize", paint, "900", "700"});
  // The first tool is the selection, and F4 is the brush.
  text({"key", "F4", "--window", paint, "-q"});
  EXPECT_EQ(outcome({"drag", paint + "@400,300", paint + "@500,300"}), "changed");
  const Json steps = Json::array(
      {{{"record", {{"target", paint}, {"outputDir", scratch / "film"}, {"background", true}}}},
       {{"move", {{"to", paint + "@400,350"}}}},
       {{"down", {{"button", "left"}}}},
       {{"move", {{"to", paint + "@500,350"}, {"over", "0.5s"}}}}});
  EXPECT_EQ(json({"input", steps.dump()})["released"], Json::array({"left"}));
  EXPECT_NE(content_of(scratch / "film/frame_0.png"), content_of(scratch / "film/frame_8.png"));
  text({"key", "Ctrl+S", "--window", paint, "-q"});
  EXPECT_TRUE(eventually([&] {
    const Image image = decode_image(content_of(scratch / "canvas.png")).value_or(Image());
    // Two strokes of 100 pixels, and perhaps their ends.
    const auto drawn = std::ranges::count_if(
        image.pixels, [](Pixel pixel) { return (pixel & colour_bits) == 0xFF0000; });
    return drawn >= 200 && drawn <= 202;
  }));
}

}  // namespace
}  // namespace deskhand::test
