// Tests which quirks each toolkit and version gets. The golden tests cover what the quirks do to
// whole trees, but only for the versions that were recorded.

#include <gtest/gtest.h>

#include "model/trait.hpp"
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
