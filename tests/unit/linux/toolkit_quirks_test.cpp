// Tests which quirks each toolkit and version gets. The golden tests cover what the quirks do to
// whole trees, but only for the versions that were recorded.

#include <gtest/gtest.h>

#include <array>

#include "model/trait.hpp"
#include "platform/linux/atspi/read/padding.hpp"
#include "platform/linux/atspi/read/roles.hpp"
#include "platform/linux/atspi/read/visibility.hpp"
#include "platform/linux/atspi/toolkits/toolkit.hpp"

namespace deskhand::atspi {
namespace {

Quirks gtk_quirks(const std::string& version) { return quirks_for({"GTK", version, "program"}); }

RawNode child_of(RawNode& parent, AtspiRole role, const std::string& name = "") {
  RawNode child;
  child.parent = &parent;
  child.atspi_role = role;
  child.name = name;
  child.extents = Rect{0, 0, 10, 10};
  return child;
}

Node after_fixes(const Quirks& quirks, const RawNode& raw, Role role) {
  Node node{.role = role};
  for (const auto fix : quirks.node_fixes) fix(raw, node);
  return node;
}

TEST(ToolkitVersion, IsComparedByNumbersAndNotAsText) {
  EXPECT_LT(parse_version("4.8.3"), parse_version("4.10.0"));
  EXPECT_LT(parse_version("4.13.6"), parse_version("4.13.7"));
  EXPECT_EQ(parse_version("153.9.0esr"), (Version{153, 9, 0}));
  EXPECT_EQ(parse_version("6"), (Version{6, 0, 0}));
  EXPECT_EQ(parse_version("1.2.3.4"), (Version{1, 2, 3}));
  EXPECT_EQ(parse_version(""), Version{});
  EXPECT_EQ(parse_version("unknown"), Version{});
}

TEST(ToolkitQuirks, TheMajorVersionAndTheProgramChooseAmongTheGtkFiles) {
  EXPECT_EQ(gtk_quirks("3.24.38").coordinates, Coordinates::Screen);
  EXPECT_EQ(gtk_quirks("4.0.0").coordinates, Coordinates::Window);
  EXPECT_FALSE(gtk_quirks("3.24.38").has_hypertext_documents);
  EXPECT_TRUE(quirks_for({"gtk", "3.24.38", "soffice"}).has_hypertext_documents);
}

TEST(ToolkitQuirks, AnUnknownToolkitGetsNoFixes) {
  const Quirks quirks = quirks_for({"AccessKit", "0.17.0", "program"});
  EXPECT_TRUE(quirks.node_fixes.empty());
  EXPECT_TRUE(quirks.walk_fixes.empty());
  EXPECT_TRUE(quirks.visibility_rules.empty());
  EXPECT_TRUE(quirks.focus_refusal.empty());
  EXPECT_EQ(quirks.button_hold, Duration{0});
}

TEST(ToolkitQuirks, ANameLikeAClassIsARealNameFromGtk410) {
  RawNode window;
  const RawNode button = child_of(window, AtspiRole::PushButton, "PowerPoint");
  EXPECT_TRUE(gtk_quirks("4.8.3").has_placeholder_name(button));
  EXPECT_FALSE(gtk_quirks("4.10.0").has_placeholder_name(button));
  EXPECT_TRUE(gtk_quirks("4.8.3").is_popover(AtspiRole::Panel, "GtkPopover"));
  EXPECT_FALSE(gtk_quirks("4.10.0").is_popover(AtspiRole::Panel, "GtkPopover"));
}

TEST(ToolkitQuirks, APressedPlainButtonIsAToggleOnlyBeforeGtk410) {
  RawNode window;
  RawNode button = child_of(window, AtspiRole::PushButton);
  button.atspi_states = {AtspiState::Pressed};
  EXPECT_TRUE(after_fixes(gtk_quirks("4.8.3"), button, Role::Button).states.has(State::Checked));
  EXPECT_FALSE(after_fixes(gtk_quirks("4.10.0"), button, Role::Button).states.has(State::Checked));
}

TEST(ToolkitQuirks, AListOfTabsKeepsItsNameFromGtk412) {
  RawNode window;
  const RawNode tabs = child_of(window, AtspiRole::PageTabList, "Documents");
  EXPECT_TRUE(after_fixes(gtk_quirks("4.10.5"), tabs, Role::Tab).traits.has(Trait::FillerName));
  EXPECT_FALSE(after_fixes(gtk_quirks("4.12.0"), tabs, Role::Tab).traits.has(Trait::FillerName));
}

TEST(ToolkitQuirks, RowsAreNotTestedWithContainsOnceGtkHasBrokenIt) {
  RawNode window;
  RawNode list = child_of(window, AtspiRole::List);
  const RawNode row = child_of(list, AtspiRole::ListItem);
  EXPECT_TRUE(gtk_quirks("4.13.6").may_have_stale_extents(row));
  EXPECT_FALSE(gtk_quirks("4.13.7").may_have_stale_extents(row));
  EXPECT_FALSE(gtk_quirks("4.18.6").may_have_stale_extents(row));
}

TEST(ToolkitQuirks, APopoverIsFoundByItsSizeOnlyBeforeGtk418) {
  EXPECT_NE(gtk_quirks("4.16.1").map_popover, nullptr);
  EXPECT_EQ(gtk_quirks("4.18.6").map_popover, nullptr);
}

TEST(ToolkitQuirks, AnEntryMayBeAPasswordInEveryGtk4) {
  RawNode window;
  const RawNode entry = child_of(window, AtspiRole::Text);
  for (const char* version : {"4.0.0", "4.8.3", "4.18.6", "4.99.0"}) {
    EXPECT_TRUE(after_fixes(gtk_quirks(version), entry, Role::Edit).traits.has(Trait::MaybeMasked))
        << version;
  }
}

TEST(ToolkitQuirks, AQtIdKeepsOnlyAnObjectsOwnName) {
  RawNode window;
  const auto shortened = [&](const std::string& id) {
    RawNode button = child_of(window, AtspiRole::PushButton);
    button.id = id;
    Node node{.role = Role::Button, .id = id};
    for (const auto fix : quirks_for({"Qt", "6.8.2", "program"}).node_fixes) fix(button, node);
    return node.id;
  };
  EXPECT_EQ(shortened("QApplication.Form.QWidget.QPushButton"), "");
  EXPECT_EQ(shortened("QApplication.Main_QMLTYPE_0.keypad_QML_4"), "");
  EXPECT_EQ(shortened("QApplication.MainWindow#1.QWidget.pb7"), "pb7");
  EXPECT_EQ(shortened("settings.network.apply"), "settings.network.apply");
  EXPECT_EQ(shortened("Apply"), "Apply");
}

TEST(ToolkitQuirks, AQtQuickPageIsNoTabAndItsEmptyFieldIsShown) {
  const Quirks quirks = quirks_for({"Qt", "6.8.2", "program"});
  RawNode window;
  RawNode page = child_of(window, AtspiRole::PageTab);
  page.child_count = 3;
  EXPECT_EQ(role_of(page, quirks), Role::Group);
  RawNode tabs = child_of(window, AtspiRole::PageTabList);
  EXPECT_EQ(role_of(child_of(tabs, AtspiRole::PageTab), quirks), Role::TabItem);

  RawNode field = child_of(page, AtspiRole::Text);
  field.atspi_states = {AtspiState::Editable};
  field.extents = Rect{284, 40, 0, 28};
  refine_visibility(field, quirks);
  EXPECT_EQ(field.visibility, Visibility::OnScreen);
}

TEST(Padding, IsHalfOfTheRoomThatOnlyFollowsTheChildren) {
  const auto padding = [](const Rect& child) {
    return estimate_padding({100, 100, 400, 60}, std::array{child});
  };
  EXPECT_EQ(padding({100, 100, 380, 48}), (Point{10, 6}));
  // Here the positions include the padding, or the child has margins.
  EXPECT_EQ(padding({110, 106, 380, 48}), (Point{0, 0}));
  // Most of the width is unused, so the height decides.
  EXPECT_EQ(padding({100, 100, 50, 48}), (Point{6, 6}));
  EXPECT_EQ(padding({100, 100, 50, 60}), (Point{0, 0}));
  // The child is scrolled, and reaches beyond its parent.
  EXPECT_EQ(padding({100, 100, 400, 3000}), (Point{0, 0}));
  EXPECT_EQ(estimate_padding({0, 0, 10, 10}, {}), (Point{0, 0}));
}

TEST(ToolkitQuirks, OnlyQt6IsAskedForIdsAndNoQtIsAskedForAllProperties) {
  const Quirks qt5 = quirks_for({"Qt", "5.15.8", "program"});
  const Quirks qt6 = quirks_for({"Qt", "6.4.2", "program"});
  EXPECT_FALSE(qt5.has_ids);
  EXPECT_TRUE(qt6.has_ids);
  EXPECT_FALSE(qt5.supports_get_all);
  EXPECT_FALSE(qt6.supports_get_all);
}

}  // namespace
}  // namespace deskhand::atspi
