// Tests what only some toolkits can show, and what needs a locale, an input method or a window
// manager.
#include <string>

#include "base/format.hpp"
#include "end_to_end/linux/scene_toolkits.hpp"
#include "os/files.hpp"

namespace deskhand::test {
namespace {

using PageScenes = Scenes;

TEST_P(PageScenes, ARichEditorsValueIsItsText) {
  show("editor notes '<p>Old <b>bold</b> text</p><p>Second part</p>' name=Notes\nbutton - Save");
  EXPECT_EQ(act({"read", "Notes"})["text"], "Old bold text\nSecond part");
  EXPECT_EQ(act({"get", "Notes", "value"})["value"], "Old bold text\nSecond part");
  EXPECT_THAT(text(in_window({"snapshot"})), Not(HasSubstr("\uFFFC")));
  act({"replace", "Notes", "bold text", "brave words", "-q"});
  EXPECT_THAT(expanded("{notes.html}"), testing::ContainsRegex("<b>brave</b>.*words</p><p>Second"));
  EXPECT_THAT(act({"read", "Notes", "--markdown"})["text"],
              testing::ContainsRegex("^Old.+\\*\\*brave\\*\\*.+words\n\nSecond part$"));
  for (const std::string content : {"fresh words", "one\ntwo", ""}) {
    const Json filled = act({"fill", "Notes", content, "-q"});
    const Json notes = filled.value("notes", Json::array());
    // Only the first text has a bold word to lose.
    EXPECT_EQ(notes.size(), content == "fresh words" ? 1U : 0U);
    EXPECT_TRUE(notes.empty() || notes.dump().find("`replace`") != std::string::npos);
    EXPECT_EQ(act({"read", "Notes"})["text"], content);
    // A browser keeps an empty editor open with a line break.
    EXPECT_THAT(expanded("{notes}"), testing::AnyOf(content, content + "\n"));
  }
}

TEST_P(PageScenes, TheDocumentIsThePageAndNotAFrameInIt) {
  show("label - Outside\nframe - '<title>Advert</title><p>Inside</p>'");
  act({"wait", "Inside", "--timeout", "60"});
  EXPECT_THAT(act({"read", "document:"})["text"],
              testing::AllOf(StartsWith("Outside"), HasSubstr("Inside")));
}

TEST_P(PageScenes, ASentenceAReadOnlyFieldAndAVirtualGridAreReadTruly) {
  show(
      "frame - '<p>Upload <span id=state>failed</span>, try again "
      "<input readonly aria-label=User value=ann></p>'");
  act({"wait", "try again", "--timeout", "60"});
  EXPECT_THAT(each(act({"find", "Upload failed"})["matches"], "name"),
              ElementsAre("Upload failed, try again"));
  EXPECT_EQ(act({"is", "User", "disabled"})["value"], false);
  EXPECT_EQ(act({"is", "User", "readonly"})["value"], true);

  show(
      "frame - '<div role=grid aria-rowcount=5000><div role=row aria-rowindex=1>"
      "<div role=gridcell>Person 1</div></div></div>'");
  act({"wait", "Person 1", "--timeout", "60"});
  EXPECT_EQ(error_code(in_window({"wait", "Person 4000", "--gone", "--timeout", "0"})), "timeout");
}

TEST_P(PageScenes, AControlHasTheNewTextOfItsLabel) {
  show("check box Alice\ngroup frame Billing\n  button - Pay");
  act({"snapshot"});
  play("set box text Bob ; set frame text Shipping");
  EXPECT_THAT(each(act({"snapshot", "--root", "document:"})["elements"], "name"),
              ElementsAre("Fixture", "Bob", "Shipping", "Pay"));
}

TEST_P(PageScenes, TextsThatStandApartAreNotJoined) {
  show(R"(
    row -
      label - 12
      label - 34
      button - Go
    column -
      label - Upper
      label - Lower)");
  EXPECT_THAT(each(act({"snapshot", "--root", "document:"})["elements"], "name"),
              testing::IsSupersetOf({"12", "34", "Upper", "Lower"}));
  EXPECT_THAT(act({"read", "document:"})["text"],
              testing::MatchesRegex("12[ \n]34[ \n]Go\nUpper\nLower"));
}

TEST_P(PageScenes, AFormWithoutABoxOfItsOwnIsOnScreen) {
  show(
      "frame - '<form aria-label=Contact style=display:contents><input "
      "aria-label=Nickname></form>'");
  act({"wait", "Nickname", "--timeout", "60"});
  EXPECT_THAT(each(act({"snapshot"})["elements"], "name"), testing::Contains("Nickname"));
}

TEST_P(PageScenes, ASelectorReachesALinkAmongThousands) {
  std::string links;
  for (int count = 0; count < 2500; ++count)
    links += formatted(R"(<a href=# onclick="this.text+=1;return false">Link {}!</a> )", count);
  show("frame - '" + links + "'");
  act({"click", "Link 2400!", "--timeout", "120", "--deadline", "400", "-q"});
  act({"wait", "Link 2400!1", "--timeout", "120", "--deadline", "400"});
}

INSTANTIATE_TEST_SUITE_P(Linux, PageScenes, in_toolkits({"chromium", "firefox"}),
                         scene_toolkit_name);

class GermanScenes : public Scenes {
 protected:
  void prepare_desktop() override {
    make_folder(scratch / "locales");
    run({"localedef", "-i", "de_DE", "-f", "UTF-8", scratch / "locales/de_DE.UTF-8"});
    environment["LOCPATH"] = scratch / "locales";
    environment["LC_ALL"] = "de_DE.UTF-8";
    environment["LANGUAGE"] = "de";
  }
};

TEST_P(GermanScenes, ANumberIsTakenWithADecimalCommaOrAPoint) {
  show("spinner weight 1.5 digits=2 name=Weight\nbutton - Apply");
  act({"fill", "Weight", "2,75", "-q"});
  EXPECT_EQ(expanded("{weight}"), "2.75");
  act({"fill", "Weight", "3.25", "-q"});
  EXPECT_EQ(expanded("{weight}"), "3.25");
  act({"fill", "Weight", "4,5", "--headed", "-q"});
  EXPECT_EQ(expanded("{weight}"), "4.50");
  act({"fill", "Weight", "6.5", "--headed", "-q"});
  EXPECT_EQ(expanded("{weight}"), "6.50");
}

INSTANTIATE_TEST_SUITE_P(Linux, GermanScenes, in_every_toolkit(), scene_toolkit_name);

/// The input method stays on the session bus, so the desktop is not shared.
class PinyinScenes : public Scenes {
 protected:
  bool can_share_desktop() const override { return false; }

  void prepare_desktop() override {
    environment["GTK_IM_MODULE"] = "ibus";
    environment["QT_IM_MODULE"] = "ibus";
    environment["XMODIFIERS"] = "@im=ibus";
    // The daemon ends with its parent, so a shell stays behind.
    json({"launch", "--timeout", "0", "--", "sh", "-c",
          "ibus-daemon --xim --panel=disable --emoji-extension=disable; exit"});
    ASSERT_TRUE(eventually([&] { return ibus({"list-engine"}).exit_code == 0; }));
  }

  ProcessResult ibus(const Words& words) {
    return try_run(Words{DESKHAND_PROGRAM, "desktop", "run", "--", "ibus"} + words);
  }
};

TEST_P(PinyinScenes, TypingThatTheInputMethodSwallowsIsAFailure) {
  show("field entry '' name=Entry");
  act({"focus", "Entry", "-q"});
  ASSERT_TRUE(eventually([&] {
    return ibus({"engine", "libpinyin"}).exit_code >= 0 && ibus({"engine"}).output == "libpinyin\n";
  }));
  Json failed = failure(in_window({"type", "hello world", "--target", "Entry", "-q"}));
  EXPECT_THAT(failed["hint"], HasSubstr("input method"));
  EXPECT_EQ(failed["retry_safe"], false);
  EXPECT_NE(expanded("{entry}"), "hello world");
}

// Qt and Swing do not connect to IBus on a private desktop, so their typing arrives unchanged.
INSTANTIATE_TEST_SUITE_P(Linux, PinyinScenes, in_toolkits({"gtk3", "gtk4", "chromium", "firefox"}),
                         scene_toolkit_name);

using WindowScenes = Scenes;

TEST_P(WindowScenes, AWindowMovesBackToItsPlaceAfterARestore) {
  show("button - OK");
  const auto corner = [&] {
    const Json rect = json({"windows"})["windows"].at(0)["rect"];
    return std::pair<int, int>(rect.at("x"), rect.at("y"));
  };
  text({"windows", "move", window, "100", "60"});
  EXPECT_EQ(corner(), std::pair(100, 60));
  text({"windows", "maximize", window});
  text({"windows", "restore", window});
  for (const int x : {100, 140}) {
    text({"windows", "move", window, std::to_string(x), "60"});
    EXPECT_EQ(corner(), std::pair(x, 60));
  }
}

// Firefox shows its scene on the full screen.
INSTANTIATE_TEST_SUITE_P(Linux, WindowScenes,
                         in_toolkits({"gtk3", "gtk4", "qt5", "qt6", "chromium", "swing"}),
                         scene_toolkit_name);

class QtTree : public OnX11, public testing::WithParamInterface<std::string> {
 protected:
  bool can_share_desktop() const override { return true; }
};

TEST_P(QtTree, ItemsHaveTrueStatesAndCanBeChecked) {
  const std::string window = launch(fixture("tree_" + GetParam()))["ref"];
  const auto states_of = [&](const std::string& item) {
    Words states;
    for (const char* state : {"checked", "expanded", "collapsed"}) {
      if (json({"is", item, state, "--window", window})["value"] == true)
        states.emplace_back(state);
    }
    return states;
  };
  EXPECT_THAT(states_of("Manual"), IsEmpty());
  EXPECT_THAT(states_of("Samples"), ElementsAre("checked", "expanded"));
  EXPECT_THAT(states_of("Tools"), ElementsAre("collapsed"));
  for (const Words& action : {Words{"check", "Manual"},
                              {"check", "Samples"},
                              {"uncheck", "Letters"},
                              {"check", "Tools"},
                              {"expand", "Tools"}})
    text(action + Words{"--window", window, "-q"});
  EXPECT_THAT(lines_of(content_of(scratch / "log")),
              ElementsAre("Manual on", "Letters off", "Tools on", "Tools expanded"));
}

INSTANTIATE_TEST_SUITE_P(Linux, QtTree, testing::Values("qt5", "qt6"),
                         [](const auto& instance) { return instance.param; });

}  // namespace
}  // namespace deskhand::test
