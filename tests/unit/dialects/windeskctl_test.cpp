// Tests the dialect of windeskctl.
#include <regex>

#include "base/format.hpp"
#include "commands/table/version.hpp"
#include "os/files.hpp"
#include "unit/dialects/in_dialect.hpp"

namespace deskhand::test {
namespace {

TEST_F(InDialect, AWindeskctlHandlePressesNoButtonThatWasRenamedUnseen) {
  add_windeskctl_commands(dialect);
  Control& next = world.add(world.add(main.root, Role::Group, "Box"), Role::Button, "Next");
  tool("snapshot", {{"target", "win:1"}});
  EXPECT_THAT(
      tool("input", {{"steps", R"([{"invoke":{"target":"elem:btn-next","timeout":"1s"}}])"}}),
      Not(HasSubstr("timeout")));
  next.node.name = "Install";
  tool("snapshot", {{"target", "win:1"}, {"maxDepth", 1}});
  for (const char* step : {R"({"invoke":{"target":"elem:btn-next"}})",
                           R"({"press":{"button":"left","to":"elem:btn-next"}})"})
    EXPECT_THAT(tool("input", {{"steps", std::string("[") + step + "]"}}), HasSubstr("is now"));
  for (const char* step :
       {R"({"down":{"button":"left","to":"win:1"}})", R"({"capture":{"target":"win:1"}})"})
    EXPECT_THAT(tool("input", {{"steps", std::string("[") + step + "]"}}),
                HasSubstr("nothing was sent"));
  EXPECT_THAT(world.acted_on, ElementsAre(&next));
  EXPECT_THAT(world.keys, IsEmpty());
}

TEST_F(InDialect, AShallowSnapshotIsNotUsedUpByWhatLiesDeeper) {
  add_windeskctl_commands(dialect);
  Control& inner = world.add(world.add(main.root, Role::Group, "Outer"), Role::Group, "Inner");
  for (int count = 0; count < 2000; ++count)
    world.add(inner, Role::Button, std::string(150, 'a') + std::to_string(count));
  button("OK");
  EXPECT_THAT(tool("snapshot", {{"target", "win:1"}, {"maxDepth", 1}}), HasSubstr("btn-ok"));
}

TEST_F(InDialect, WindeskctlMintsChildrenBeforeTheirParent) {
  add_windeskctl_commands(dialect);
  world.add(world.add(main.root, Role::Group, "Box"), Role::Text, "Dropped");
  Control& outer = world.add(main.root, Role::Pane, "");
  world.add(world.add(outer, Role::Pane, ""), Role::Edit, "").node.id = "userName";
  for (const char* name : {"OK 2", "OK", "OK"}) button(name);
  const std::string snapshot = tool("snapshot", {{"target", "win:1"}});
  const std::regex handle(R"(elem:(\S+))");
  EXPECT_THAT(Words(std::sregex_token_iterator(snapshot.begin(), snapshot.end(), handle, 1), {}),
              ElementsAre("win-main", "pane-2", "pane-1", "txt-user-name", "btn-ok-2", "btn-ok",
                          "btn-ok-3"));
}

struct Windeskctl : InDialect {
  Windeskctl() {
    add_windeskctl_commands(dialect);
    table = dialect;
    main.window.focused = true;
  }

  /// Runs steps that are written as in "down ctrl", each of which names a key.
  Json key_steps(const Words& steps) const {
    Json all = Json::array();
    for (const std::string& step : steps)
      all.push_back({{step.substr(0, step.find(' ')), {{"key", step.substr(step.find(' ') + 1)}}}});
    return json({"input", all.dump()});
  }
};

TEST_F(Windeskctl, ARepeatedDownKeepsItsPlaceInTheReleaseOrder) {
  EXPECT_EQ(key_steps({"down ctrl", "down shift", "down ctrl"})["released"].dump(),
            R"(["shift","ctrl"])");
  EXPECT_THAT(world.keys, ElementsAre("+Ctrl", "+Shift", "+Ctrl", "-Shift", "-Ctrl"));
  EXPECT_EQ(key_steps({"down ctrl", "down shift", "up ctrl", "down ctrl"})["released"].dump(),
            R"(["ctrl","shift"])");
}

TEST_F(Windeskctl, AReleasedKeyHasTheCallersName) {
  EXPECT_EQ(key_steps({"down ctrl", "down shift", "press v", "down alt", "down Win",
                       "up alt"})["released"]
                .dump(),
            R"(["win","shift","ctrl"])");
  world.keys.clear();
  EXPECT_EQ(key_steps({"down control", "down rwin"})["released"].dump(), R"(["rwin","control"])");
  EXPECT_THAT(world.keys, ElementsAre("+Ctrl", "+Super", "-Super", "-Ctrl"));

  const Control& gone = button("Gone");
  run({"snapshot", "win:1"});
  World::remove(main.root, gone);
  EXPECT_THAT(text({"input", R"([{"down":{"key":"menu"}},{"down":{"key":"win"}},)"
                             R"({"invoke":{"target":"elem:btn-gone"}}])"}),
              HasSubstr("and released win, menu"));
}

TEST_F(Windeskctl, AnUnknownKeyGetsTheThreeNearestNames) {
  EXPECT_THAT(key_steps({"press a", "down contrl"}).value("error", ""),
              HasSubstr("did you mean: control, ctrl, enter?"));
  EXPECT_THAT(key_steps({"press f25"}).value("error", ""),
              HasSubstr("did you mean: f15, f2, f20?"));
  EXPECT_THAT(world.keys, IsEmpty());
  key_steps({"press ctrl+a"});
  EXPECT_THAT(world.keys, ElementsAre("Ctrl+a"));
}

TEST_F(Windeskctl, MissingFoldersAreMadeUnlessThePolicyForbidsTheFile) {
  const auto step = [](const char* verb, const Json& body) {
    return Words{"input", Json::array({{{verb, body}}}).dump()};
  };
  run(step("capture", {{"target", "win:1"}, {"path", "a/b/shot.png"}}));
  run(step("record", {{"target", "win:1"}, {"outputDir", "c/d/e"}, {"preset", "instant"}}));
  run({"record", "--target", "win:1", "--out-dir", "f/g/h", "--preset", "instant"});
  run({"launch", "program", "--log", "i/j/out.log"});
  for (const char* file : {"a/b/shot.png", "c/d/e/frame_0.png", "f/g/h/frame_0.png", "i/j/out.log"})
    EXPECT_EQ(kind_of_file(scratch / file), FileKind::File) << file;
  EXPECT_THAT(world.asked_to_start, ElementsAre("program"));

  context.environment["DESKHAND_ALLOWED_APPS"] = "program";
  run(step("capture", {{"target", "win:1"}, {"path", "denied/run.sh"}}));
  run({"launch", "program", "--log", "denied/run.sh"});
  context.environment["DESKHAND_READ_ONLY"] = "1";
  run({"record", "--target", "win:1", "--out-dir", "denied/frames"});
  EXPECT_EQ(kind_of_file(scratch / "denied"), FileKind::Missing);
}

TEST_F(Windeskctl, AClampedWindowIsReportedWithItsRealRectangle) {
  main.window.rect = Rect{10, 20, 400, 300};
  main.min_width = 250;
  // The second request finds the window at its limit, and changes nothing.
  for (int round = 0; round < 2; ++round)
    EXPECT_THAT(text({"windows", "resize", "1", "--width", "5"}),
                StartsWith("win:1  10,20 250x300  Normal\n"));
  main.root.lies = true;
  EXPECT_EQ(json({"windows", "move", "1", "--x", "50"})["window"]["rect"]["originX"], 10);
  EXPECT_EQ(json({"windows", "move", "1", "--x", "9000"})["code"], "bad_argument");
  EXPECT_EQ(json({"windows", "maximize", "1"})["code"], "failed");
}

TEST_F(Windeskctl, TheVersionIsABareNumber) {
  EXPECT_EQ(text({"--version"}), formatted("{}\n", version()));
}

TEST_F(Windeskctl, DoctorHasTheDragThresholdsWhereTheSystemHasAny) {
  const std::regex line(system_name() == "windows" ? R"(\[PASS\] drag-thresholds  \d+x\d+ px\n)"
                                                   : R"(\[SKIP\] drag-thresholds  )");
  const std::string report = text({"doctor"});
  EXPECT_TRUE(std::regex_search(report, line)) << report;
}

}  // namespace
}  // namespace deskhand::test
