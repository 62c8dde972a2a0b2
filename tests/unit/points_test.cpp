// Frames, points and pictures, on monitors that no test machine has.

#include "base/format.hpp"
#include "imaging/ocr.hpp"
#include "imaging/picture.hpp"
#include "os/files.hpp"
#include "unit/rig.hpp"

namespace deskhand::test {
namespace {

class Points : public InMemory {
 protected:
  Points() {
    world.displays = {{1, "primary", {0, 0, 1000, 800}, true},
                      {2, "left", {-1600, -200, 1600, 900}, false, 1.5}};
    text({"windows"});
  }

  /// Where the pointer was when the button went down; else the failure's code.
  std::string clicked(const std::string& target) {
    world.keys.clear();
    const Json reply = json({"click", target, "-q"});
    if (!reply.contains("code")) return formatted("{},{}", world.pointer.x, world.pointer.y);
    EXPECT_THAT(world.keys, IsEmpty());
    return reply["code"];
  }
};

TEST_F(Points, CountFromTheirFramesOwnCorner) {
  main.window.rect = {-1500, -100, 400, 300};
  button("Go").node.bounds = {-1400, -50, 60, 20};
  EXPECT_EQ(clicked("w1@10,20"), "-1490,-80");
  EXPECT_EQ(clicked("w1"), "-1300,50");
  EXPECT_EQ(clicked(ref("Go") + "@5,5"), "-1395,-45");
  EXPECT_EQ(clicked("monitor:2@0,0"), "-1600,-200");
  EXPECT_EQ(clicked("monitor:1@7,7"), "7,7");
  EXPECT_EQ(clicked("virtual@1607,207"), "7,7");
  EXPECT_EQ(text({"displays"}),
            "monitor:1 \"primary\" at 0,0 1000x800 scale 1 [primary]\nmonitor:2 \"left\" at "
            "-1600,-200 1600x900 scale 1.5\nvirtual at -1600,-200 2600x1000\n");
}

TEST_F(Points, OutsideTheirFrameOrOnNoMonitorAreRefused) {
  EXPECT_EQ(clicked("w1@400,0"), "bad_argument");
  EXPECT_EQ(clicked("w1@2147483647,2147483647"), "bad_argument");
  EXPECT_EQ(clicked("virtual@2000,10"), "blocked");
  EXPECT_EQ(clicked("monitor:3"), "not_found");
  EXPECT_EQ(clicked("img:1@0,0"), "missing_ref");
  main.window.state = WindowState::Minimized;
  EXPECT_EQ(clicked("w1@1,1"), "blocked");
}

TEST_F(Points, InAPictureKeepItsScaleFollowItsWindowAndGoStaleWithItsSize) {
  EXPECT_EQ(json({"capture", "w1", "--max-width", "100"})["scale"], 0.25);
  EXPECT_EQ(clicked("img:1@10,20"), "142,182");
  main.window.rect = {-900, 0, 400, 300};
  EXPECT_EQ(clicked("img:1@10,20"), "-858,82");
  EXPECT_EQ(json({"capture", "img:1", "--region", "10,20,5,5"})["rect"],
            Json::parse(R"({"x":-860,"y":80,"width":20,"height":20})"));
  main.window.rect->width = 401;
  EXPECT_EQ(clicked("img:1@10,20"), "stale_ref");
  main.window.rect->width = 400;
  world.desktop = "another";
  EXPECT_EQ(clicked("img:1@10,20"), "stale_ref");
}

TEST_F(Points, InAPictureOfTheScreenStayWithTheWindowThatWasDrawnThere) {
  text({"capture", "monitor:1"});
  main.window.rect->x += 50;
  EXPECT_EQ(clicked("img:1@110,110"), "160,110");
  EXPECT_EQ(clicked("img:1@900,700"), "900,700");
  world.open("Newcomer").window.rect = {800, 600, 200, 200};
  EXPECT_EQ(clicked("img:1@900,700"), "blocked");
  world.close(main);
  EXPECT_EQ(clicked("img:1@110,110"), "stale_ref");
}

TEST_F(Points, UnderAnotherWindowAreUncoveredOrRefused) {
  FakeWindow& cover = world.open("Cover");
  cover.root.lies = true;
  EXPECT_EQ(clicked("w1@5,5"), "blocked");
  cover.root.lies = false;
  EXPECT_EQ(clicked("w1@5,5"), "105,105");
  EXPECT_EQ(&world.windows.front(), &main);
}

TEST_F(Points, NeverReachTheCallersTerminalOrAWindowBehindItsDialog) {
  world.callers_pid = main.window.process.pid;
  EXPECT_EQ(clicked("monitor:1@200,200"), "policy_denied");
  world.callers_pid = -1;
  EXPECT_EQ(outcome({"click", "w1", "--headless"}), "policy_denied");
  world.open("Sure?", &main).window.rect = {600, 600, 100, 100};
  EXPECT_EQ(clicked("w1@5,5"), "blocked");
}

TEST_F(Points, AStoredPictureOfFormatOneStillOpens) {
  make_folder(scratch / "images");
  write_file(scratch / "images/7", content_of(SOURCE_FOLDER "/tests/fixtures/image-format-1"));
  EXPECT_EQ(clicked("img:7@10,20"), "142,182");
  EXPECT_EQ(json({"capture", "w1"})["image"], "img:8");
  write_file(scratch / "images/7", "damaged");
  EXPECT_EQ(clicked("img:7@10,20"), "stale_ref");
}

using Pictures = Points;

TEST_F(Pictures, OfACoveredWindowAreItsOwnOrSayThatTheyAreNot) {
  world.open("Cover").colour = 0xAA0000;
  const Json own = json({"capture", "w1"});
  EXPECT_EQ(colour_in(own["path"], 50, 50), 0x336699U);
  EXPECT_FALSE(own.contains("notes"));
  main.colour.reset();
  const Json fallback = json({"capture", "w1"});
  EXPECT_EQ(colour_in(fallback["path"], 50, 50), 0xAA0000U);
  EXPECT_THAT(fallback["notes"].dump(), HasSubstr("blank frame"));
  EXPECT_EQ(world.windows.front().window.title, "Cover");
}

TEST_F(Pictures, ReplaceNoFileUnasked) {
  write_file(scratch / "shot.png", "mine");
  EXPECT_EQ(outcome({"capture", "w1", "--out", "shot.png"}), "bad_argument");
  EXPECT_EQ(content_of(scratch / "shot.png"), "mine");
  text({"capture", "w1", "--out", "shot.png", "--overwrite"});
  EXPECT_THAT(content_of(scratch / "shot.png"), StartsWith("\x89PNG"));
  text({"capture", "w1", "--out", "shot.JPG"});
  EXPECT_THAT(content_of(scratch / "shot.JPG"), StartsWith("\xFF\xD8"));
  for (const Words& bad :
       {Words{"--out", "none/x.png"}, Words{"--out", "."},
        Words{"--out", "x.png", "--format", "jpeg"}, Words{"--region", "0,0,401,1"},
        Words{"--region", "0,0,0,0"}, Words{"--ocr-filter", " "}}) {
    EXPECT_EQ(outcome(Words{"capture", "w1"} + bad), "bad_argument") << bad.back();
  }
}

TEST_F(Pictures, CarryTheRefsOfTheirControls) {
  button("Go").node.bounds = {150, 150, 80, 40};
  button("Away").node.states = {State::Offscreen};
  const Json shot = json({"capture", "w1", "--annotate"});
  EXPECT_THAT(each(shot["elements"], "ref"), ElementsAre(ref("Go")));
  EXPECT_EQ(colour_in(shot["path"], 129, 89), 0xC8102EU);
  EXPECT_EQ(colour_in(shot["path"], 90, 75), 0x336699U);
}

TEST_F(Pictures, AreRecordedAsNumberedFrames) {
  const Words command{"record", "w1",    "--out-dir", "film",         "--frames",
                      "11",     "--fps", "60",        "--max-height", "30"};
  const Json film = json(command);
  EXPECT_EQ(film["frames"].size(), 11U);
  EXPECT_EQ(film["width"], 40);
  EXPECT_EQ(colour_in(scratch / "film/frame_10.png", 20, 20), 0x336699U);
  EXPECT_EQ(outcome(command), "bad_argument");
  EXPECT_EQ(outcome({"record", "virtual", "--out-dir", "long", "--frames", "600"}), "too_large");
}

TEST(Shrinking, AveragesWhatEachPixelCovers) {
  Image stripes(3, 1);
  stripes.pixels = {0xFF0000, 0x000000, 0x0000FF};
  EXPECT_THAT(shrunk(stripes, 2, 1).pixels, ElementsAre(0xAA0000, 0x0000AA));
}

TEST(Ocr, JoinsWordsThatStandCloseAndDropsNoise) {
  const std::vector<Phrase> phrases = phrases_of(
      parse_ocr("level\tpage\tblock\tpar\tline\tword\tleft\ttop\twidth\theight\tconf\ttext\r\n"
                "5\t1\t1\t1\t1\t1\t20\t40\t60\t24\t96.1\tSave\r\n"
                "5\t1\t1\t1\t1\t2\t90\t40\t30\t24\t95\tAs\r\n"
                "5\t1\t1\t1\t1\t3\t200\t40\t80\t24\t91\tCancel\r\n"
                "5\t1\t1\t1\t1\t4\t400\t40\t4\t24\t80\t|\r\n"
                "5\t1\t1\t1\t1\t5\t500\t40\t40\t24\t3\tqq\r\n",
                2));
  ASSERT_EQ(phrases.size(), 2U);
  EXPECT_EQ(phrases[0].text, "Save As");
  EXPECT_EQ(phrases[0].rect, (Rect{10, 20, 50, 12}));
  EXPECT_EQ(phrases[1].text, "Cancel");
}

}  // namespace
}  // namespace deskhand::test
