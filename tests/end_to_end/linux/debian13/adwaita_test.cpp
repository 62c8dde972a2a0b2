// Tests libadwaita's rows and dialogs, and what GTK 4.18 reports otherwise than GTK 4.8.
#include "end_to_end/linux/on_x11.hpp"

namespace deskhand::test {
namespace {

class Debian13Widgets : public OnX11 {
 protected:
  bool can_share_desktop() const override { return true; }

  void open(const std::string& name, const Words& options = {}) {
    window = launch(fixture(name) + options)["ref"];
  }
  Words in_window(const Words& words) const { return words + Words{"--window", window}; }
  Json act(const Words& words) { return json(in_window(words)); }
  std::string view() { return text(in_window({"snapshot"})); }
  Words logged() { return lines_of(content_of(scratch / "log")); }

  std::string window;
};

class Debian13Adwaita : public Debian13Widgets {
 protected:
  void SetUp() override {
    Debian13Widgets::SetUp();
    open("adwaita");
  }
};

TEST_F(Debian13Adwaita, EachRowIsOneControl) {
  environment["DESKHAND_REAL_INPUT"] = "ask";
  EXPECT_EQ(outcome_of(act({"check", "Wifi"})), "changed");
  EXPECT_EQ(outcome_of(act({"check", "Wifi"})), "unchanged");
  act({"fill", "User", "Spaß 😀"});
  act({"fill", "Copies", "3"});
  EXPECT_THAT(logged(), ElementsAre("wifi True", "user Spaß 😀", "copies 3.0"));
  EXPECT_THAT(view(), HasSubstr(R"([Spinner] "Copies" = "3")"));
}

TEST_F(Debian13Adwaita, RowsWithoutAnActionNeedThePointer) {
  EXPECT_THAT(view(), HasSubstr(R"([ComboBox] "Colour" = "Red")"));
  for (const Words& words :
       {Words{"select", "Colour", "Blue"}, Words{"click", "About"}, Words{"expand", "Advanced"}}) {
    environment["DESKHAND_REAL_INPUT"] = "ask";
    EXPECT_THAT(failure(in_window(words)).value("hint", ""), HasSubstr("--headed"));
    act(words + Words{"--headed"});
  }
  text(in_window({"wait", "Proxy"}));
  act({"check", "Proxy", "--headed"});
  EXPECT_THAT(logged(),
              ElementsAre("colour Blue", "activated About", "advanced True", "proxy True"));
  const Json miss = failure(in_window({"select", "Colour", "Pink", "--headed"}));
  EXPECT_THAT(each(miss["candidates"], "name"), ElementsAre("Red", "Green", "Blue"));
  EXPECT_EQ(act({"is", "Colour", "expanded"})["value"], false);
  EXPECT_EQ(act({"get", "Colour", "value"})["value"], "Blue");
}

TEST_F(Debian13Adwaita, AnAlertBlocksWhatIsBehindIt) {
  const std::string behind = ref_of(window, "Behind");
  const Json asked = act({"click", "Ask"});
  ASSERT_EQ(outcome_of(asked), "dialog");
  EXPECT_THAT(each(asked["elements"], "name"), Contains("Really do it?"));
  EXPECT_THAT(each(asked["elements"], "name"), Not(Contains("Behind")));
  EXPECT_EQ(error_code({"click", behind}), "blocked");
  EXPECT_EQ(error_code(in_window({"click", "Behind", "--headed"})), "blocked");
  EXPECT_EQ(outcome({"click", ref_named(asked["elements"], "Yes")}), "closed");
  text({"click", behind, "-q"});
  EXPECT_THAT(logged(), ElementsAre("clicked Ask", "answer yes", "clicked Behind"));
}

TEST_F(Debian13Adwaita, AnAlertBlocksTheDialogBelowIt) {
  EXPECT_EQ(outcome_of(act({"click", "Preferences"})), "dialog");
  EXPECT_EQ(outcome_of(act({"click", "Reset"})), "dialog");
  EXPECT_EQ(error_code(in_window({"check", "Wrap"})), "blocked");
  EXPECT_EQ(outcome_of(act({"click", "No", "--headed"})), "closed");
  act({"check", "Wrap"});
  EXPECT_EQ(outcome_of(act({"key", "Escape"})), "closed");
  EXPECT_THAT(logged(),
              ElementsAre("clicked Preferences", "clicked Reset", "answer no", "wrap True"));
}

TEST_F(Debian13Adwaita, AnAlertClosesInAWindowAtTheBack) {
  const std::string back = window;
  open("list_gtk4");
  EXPECT_EQ(outcome({"click", "Ask", "--window", back}), "dialog");
  EXPECT_EQ(outcome({"click", "No", "--window", back}), "closed");
  EXPECT_THAT(logged(), ElementsAre("clicked Ask", "answer no"));
}

TEST_F(Debian13Adwaita, NoMaskedTextIsDisclosed) {
  for (const char* field : {"Secret", "Key", "Phrase", "PIN", "Code"}) {
    EXPECT_EQ(act({"is", field, "password"})["value"], true) << field;
    EXPECT_THAT(act({"read", field}).dump(), Not(HasSubstr("hunter")));
    EXPECT_THAT(act({"get", field, "value"}).dump(), Not(HasSubstr("hunter")));
  }
  for (const Words& words : {Words{"tree"}, Words{"read", "list:Network"}, Words{"find", "hunter"}})
    EXPECT_THAT(act(words).dump(), Not(HasSubstr("hunter")));
  act({"fill", "Secret", "swordfish"});
  EXPECT_THAT(logged(), Contains("secret swordfish"));
  act({"fill", "User", "plain"});
  EXPECT_EQ(act({"read", "User"})["text"], "plain");
}

TEST_F(Debian13Adwaita, APageThatWasShownIsNotInTheWayOfThePointer) {
  environment["DESKHAND_REAL_INPUT"] = "ask";
  EXPECT_THAT(each(act({"select", "tabitem:Other"})["elements"], "name"), Contains("Elsewhere"));
  act({"select", "tabitem:Form"});
  EXPECT_THAT(view(), Not(HasSubstr("Elsewhere")));
  EXPECT_THAT(view(), Not(HasSubstr(R"([Text] "Other")")));
  act({"click", "Behind", "--headed"});
  EXPECT_THAT(logged(), ElementsAre("page other", "page form", "clicked Behind"));
}

TEST_F(Debian13Adwaita, MenuItemsHaveNames) {
  act({"click", "button:Main Menu"});
  act({"click", "New Window"});
  act({"click", "button:Main Menu"});
  act({"click", "Show Ruler", "--headed"});
  EXPECT_THAT(logged(), ElementsAre("menu new", "ruler true"));
}

TEST_F(Debian13Adwaita, AMenuBarIsListedWithItsShortcuts) {
  const Json commands = act({"menu"})["commands"];
  ASSERT_THAT(each(commands, "path"),
              ElementsAre("File", "File > New Window", "File > Show Ruler"));
  EXPECT_EQ(commands[1].value("shortcut", ""), "Ctrl+N");
  EXPECT_EQ(commands[2].value("shortcut", ""), "");
  act({"menu", "File > New Window"});
  EXPECT_THAT(logged(), ElementsAre("menu new"));
}

TEST_F(Debian13Adwaita, ThePointerFocusesEveryKindOfField) {
  for (const char* field : {"Code", "User", "Copies"}) {
    act({"focus", field, "--headed"});
    EXPECT_EQ(act({"is", field, "focused"})["value"], true) << field;
  }
  EXPECT_THAT(logged(), IsEmpty());
}

TEST_F(Debian13Adwaita, AClickInAPaddedBoxHitsOrSaysThatItMayNot) {
  for (const char* name : {"A1", "A2", "A3"}) act({"click", name, "--headed"});
  EXPECT_THAT(logged(), ElementsAre("clicked A1", "clicked A2", "clicked A3"));
  // This padding is wider than the button, and might as well be unused room.
  EXPECT_EQ(error_code(in_window({"click", "B2", "--headed"})), "not_invokable");
  EXPECT_THAT(logged(), testing::SizeIs(3));
  // Nothing in the tree shows padding on the left alone.
  EXPECT_THAT(act({"click", "C2", "--headed"})["notes"].dump(), HasSubstr("may have missed"));
}

TEST_F(Debian13Adwaita, AnOptionIsChosenInALongListAndUnderASearchField) {
  act({"select", "Size", "Size 57"});
  act({"select", "Size", "Size 2"});
  EXPECT_EQ(error_code(in_window({"select", "Size", "Size 61"})), "not_found");
  act({"select", "Font", "Font 3"});
  EXPECT_THAT(logged(), ElementsAre("chose Size 57", "chose Size 2", "chose Font 3"));
}

TEST_F(Debian13Adwaita, SelectingAnItemOfAGridReplacesTheSelection) {
  environment["DESKHAND_REAL_INPUT"] = "ask";
  act({"select", "one.txt"});
  act({"select", "three.txt"});
  ASSERT_THAT(logged(), Not(IsEmpty()));
  EXPECT_EQ(logged().front(), "files one.txt");
  EXPECT_EQ(logged().back(), "files three.txt");
}

TEST_F(Debian13Widgets, AMenuButtonKeepsItsNameAndThePointerHitsItsPopover) {
  open("list_gtk4");
  const std::string more = ref_of(window, "More");
  for (const std::string name : {"Third", "First"}) {
    text({"click", more, "-q"});
    EXPECT_THAT(view(), HasSubstr(more + R"( [Button] "More" )"));
    act({"click", name, "--headed"});
    act({"key", "Escape"});
  }
  EXPECT_THAT(logged(), ElementsAre("clicked Third", "clicked First"));
}

TEST_F(Debian13Widgets, ThePointerHitsAtDoubleScale) {
  environment["GDK_SCALE"] = "2";
  open("list_gtk4");
  act({"click", "Delete", "--in", "row:Record 2", "--headed"});
  act({"click", "More", "--headed"});
  act({"click", "Second", "--headed"});
  EXPECT_THAT(logged(), testing::IsSupersetOf({"deleted Record 2", "clicked Second"}));
}

class Debian13Shadows : public Debian13Widgets {
 protected:
  bool can_share_desktop() const override { return false; }
};

TEST_F(Debian13Shadows, ThePointerHitsInAWindowAndAPopoverThatHaveShadows) {
  in_background({"xcompmgr"});
  open("adwaita");
  act({"click", "A2", "--headed"});
  act({"click", "button:Main Menu", "--headed"});
  act({"click", "Show Ruler", "--headed"});
  EXPECT_EQ(outcome_of(act({"click", "Ask", "--headed"})), "dialog");
  act({"click", "No", "--headed"});
  EXPECT_THAT(logged(), ElementsAre("clicked A2", "ruler true", "clicked Ask", "answer no"));
}

TEST_F(Debian13Widgets, AnOpenExpanderShowsItsLabelOnce) {
  open("gtk4");
  const Json changes = act({"expand", "Details", "--diff"})["changes"];
  EXPECT_THAT(each(changes["changed"], "name"), ElementsAre("Details"));
  EXPECT_THAT(each(changes["added"], "name"), ElementsAre("Fine print"));
  EXPECT_THAT(view(), Not(HasSubstr(R"([Text] "Details")")));
}

TEST_F(Debian13Widgets, ARowOfAScrolledListIsSelectedAndNoOther) {
  open("list_gtk4", {"--rows", "100"});
  act({"scroll-to", "list:", "--row", "50"});
  const std::string row = act({"find", "Record 50"})["matches"].at(0)["ref"];
  environment["DESKHAND_REAL_INPUT"] = "ask";
  EXPECT_EQ(error_code({"select", row}), "not_invokable");
  text({"select", row, "--headed", "-q"});
  EXPECT_THAT(logged(), ElementsAre("selected Record 50"));
}

TEST_F(Debian13Widgets, AShortListIsKnownToBeComplete) {
  open("list_gtk4", {"--rows", "3"});
  EXPECT_EQ(error_code(in_window({"click", "Record 4", "--timeout", "0"})), "not_found");
  environment["DESKHAND_REAL_INPUT"] = "ask";
  act({"select", "Record 3"});
  EXPECT_THAT(logged(), ElementsAre("selected Record 3"));
}

TEST_F(Debian13Widgets, AQtWidgetHasNoPathForAnId) {
  open("qt6");
  EXPECT_THAT(view(), HasSubstr("[Button] \"Nothing\"\n"));
}

}  // namespace
}  // namespace deskhand::test
