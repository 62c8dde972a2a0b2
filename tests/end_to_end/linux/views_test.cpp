// Tests the views and diffs of what has no labels: icons, swatches, canvases, terminals and hidden
// columns.

#include "end_to_end/linux/on_x11.hpp"

namespace deskhand::test {
namespace {

class DrawnViews : public OnX11 {
 protected:
  bool can_share_desktop() const override { return true; }
  Words in_window(const Words& words) const { return words + Words{"--window", window}; }
  std::string ref_with_role(const std::string& role) {
    return json(in_window({"snapshot", "--type", role}))["elements"].at(0)["ref"];
  }

  std::string window;
};

TEST_F(DrawnViews, IconsAreItemsAndSwatchesFoldAndACanvasHasARef) {
  window = launch(fixture("drawn_gtk3"))["ref"];
  const Json view = json(in_window({"snapshot"}));
  EXPECT_THAT(each(view["elements"], "name"), ElementsAre("", "Alice", "Bob", "Carol", "Theme", "",
                                                          "Grey 0", "Grey 1", "Handle", "", ""));
  EXPECT_EQ(view["omitted"], 18);
  EXPECT_THAT(view["notes"].dump(),
              HasSubstr(view["elements"].back()["ref"].get<std::string>() + " does not tell"));
  text(in_window({"select", "Bob", "-q"}));
  text(in_window({"click", "Grey 7", "-q"}));
  const Json dragged = json({"drag", ref_of(window, "Handle"), ref_with_role("Custom"), "-q"});
  EXPECT_THAT(dragged["opened"], IsEmpty());
  EXPECT_TRUE(file_eventually_has(scratch / "log", "selected Bob\nchose 7\ndropped\n"));
}

TEST_F(DrawnViews, ACanvasOfGtk4HasARef) {
  window = launch(fixture("drawn_gtk4"))["ref"];
  EXPECT_THAT(json(in_window({"snapshot"}))["notes"].dump(), HasSubstr("--ocr"));
  text({"click", ref_with_role("Custom") + "@50,50", "-q"});
  EXPECT_TRUE(file_eventually_has(scratch / "log", "pressed"));
}

TEST_F(DrawnViews, AQtRowHasNoHiddenColumnAndAnEmptyComboBoxHasNoValue) {
  window = launch(fixture("columns_qt5"))["ref"];
  EXPECT_THAT(text(in_window({"snapshot"})),
              testing::AllOf(HasSubstr("[TreeItem] \"Bank\" = \"ann | far\"\n"),
                             HasSubstr("[ComboBox] \"Key\" = \"\""), Not(HasSubstr("not shown"))));
}

TEST_F(DrawnViews, ATerminalShowsItsNewLinesAndScrollsByItsScreen) {
  window = launch({"xfce4-terminal", "--disable-server", "--geometry", "80x24", "-x", "sh", "-c",
                   "seq 100; read line; echo got $line; sleep 600"})["ref"];
  text(in_window({"wait", "100"}));

  const Json typed = json(in_window({"type", "hello", "--diff"}));
  EXPECT_EQ(typed["changes"]["changed"].at(0)["change"]["value_part"], "hello");
  text(in_window({"key", "Enter", "-q"}));
  EXPECT_THAT(text(in_window({"wait", "got hello"})),
              testing::AllOf(HasSubstr("100\\nhello\\ngot hello"), Not(HasSubstr("85"))));
  const Json screen = json(in_window({"read", "document:"}));
  EXPECT_THAT(screen["notes"].dump(), HasSubstr("shows earlier lines"));
  text(in_window({"scroll", "document:", "up", "-q"}));
  // The two screens overlap, so no line is skipped.
  const std::string first_line = lines_of(screen["text"]).at(0);
  EXPECT_THAT(lines_of(json(in_window({"read", "document:"}))["text"]),
              testing::IsSupersetOf({std::string("70"), first_line}));
}

}  // namespace
}  // namespace deskhand::test
