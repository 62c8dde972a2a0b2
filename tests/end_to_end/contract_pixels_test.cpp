// The contract for pixels, scrolling and windows.

#include "end_to_end/contract.hpp"

namespace deskhand::test {
namespace {

TEST_P(Contract, APointReadOffASmallPictureHitsItsButtonWhereverTheWindowGoes) {
  const std::string point = find_magenta({window, "--max-width", "250"});
  EXPECT_EQ(json({"click", point, "-q"})["via"], "pointer");
  const Json moved = json({"windows", "move", window, "317", "233"})["window"]["rect"];
  EXPECT_EQ(moved["x"], 317);
  EXPECT_EQ(moved["y"], 233);
  text({"click", point, "-q"});
  const std::string on_screen =
      find_magenta({"monitor:1", "--max-height", "400", "--format", "jpeg"});
  text({"windows", "move", window, "100", "120"});
  text({"click", on_screen, "-q"});
  EXPECT_EQ(logged(), Words(3, "clicked Nothing"));

  text({"windows", "resize", window, "--width", std::to_string(moved["width"].get<int>() + 40)});
  EXPECT_EQ(error_code({"click", point}), "stale_ref");
  EXPECT_THAT(logged(), IsEmpty());
}

TEST_P(Contract, APictureOfAControlShowsThatControl) {
  find_magenta({window});
  const Json shot = json({"capture", ref("Nothing")});
  for (const int x : {6, shot["width"].get<int>() - 6})
    EXPECT_EQ(colour_in(shot["path"], x, 4), 0xFF00FFU);
}

TEST_P(Contract, AWindowIsArrangedAndReadBack) {
  const Json was = json({"snapshot", "--window", window})["window"]["rect"];
  const Json large = json({"windows", "maximize", window})["window"];
  EXPECT_EQ(large["state"], "maximized");
  EXPECT_GT(large["rect"]["width"], was["width"]);
  EXPECT_EQ(json({"windows", "minimize", window})["window"]["state"], "minimized");
  EXPECT_EQ(error_code({"click", window}), "blocked");
  EXPECT_EQ(json({"windows", "restore", window})["window"]["state"], "normal");
  EXPECT_EQ(json({"windows", "focus", window})["window"]["focused"], true);
  text({"windows", "close", window, "-q"});
  EXPECT_THAT(json({"wait", "--window", window, "--gone", "--timeout", "60"})["windows"],
              IsEmpty());
}

TEST_P(Contract, WhatIsScrolledAwayIsBroughtIntoView) {
  const std::string far_away = act({"get", "Far", "role"})["ref"];
  EXPECT_THAT(failure({"click", far_away, "--headed"}).value("hint", ""), HasSubstr("scroll-to"));
  if (lacks(Gap::NoScrolledPane)) {
    environment["DESKHAND_REAL_INPUT"] = "ask";
    EXPECT_EQ(error_code({"scroll-to", far_away}), "not_invokable");
    return;
  }
  EXPECT_EQ(outcome({"scroll-to", far_away}), "changed");
  EXPECT_EQ(outcome({"scroll-to", far_away}), "unchanged");
  text({"click", far_away, "--headed", "-q"});
  EXPECT_THAT(logged(), ElementsAre("clicked Far"));
  EXPECT_EQ(outcome({"scroll", far_away, "top"}), "changed");
  EXPECT_EQ(json({"is", far_away, "visible"})["value"], false);
}

TEST_P(Contract, ATableScrolls) {
  open({"--title", "Long", "--rows", "500"});
  if (lacks(Gap::NoTableRows)) {
    EXPECT_EQ(error_code(in_window({"scroll", "Item 0", "--timeout", "0"})), "not_found");
    return;
  }
  const std::string first = ref("Item 0");
  EXPECT_EQ(act_despite(Gap::ListsNeedWheel, {"scroll", first, "down", "--pages", "2"}), "changed");
  EXPECT_THAT(text({"snapshot", "--window", window}), Not(HasSubstr("\"Item 0\"")));
  EXPECT_EQ(act_despite(Gap::ListsNeedWheel, {"scroll-to", "Item 0"}), "changed");
  EXPECT_THAT(text({"snapshot", "--window", window}), HasSubstr("\"Item 0\""));
}

TEST_P(Contract, AFrozenProgramIsEndedOnlyByForce) {
  EXPECT_EQ(outcome(in_window({"click", "Stall"})), "pending");
  ASSERT_TRUE(eventually([&] { return content_of(scratch / "log").ends_with("stalling\n"); }));
  EXPECT_EQ(error_code({"quit", window}), "unresponsive");
  EXPECT_EQ(json({"quit", window, "--force", "--timeout", "60"})["ended"], true);
}

}  // namespace
}  // namespace deskhand::test
