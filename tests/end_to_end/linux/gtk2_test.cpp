// Tests that `launch` switches accessibility on for GTK 2, and leaves later releases alone.
#include "end_to_end/linux/on_x11.hpp"

namespace deskhand::test {
namespace {

using Gtk2 = OnX11;

TEST_F(Gtk2, ALaunchedProgramHasATree) {
  const std::string window = launch(fixture("gtk2"))["ref"];
  text({"fill", "Name", "Spaß", "--window", window, "-q"});
  text({"click", "Greet", "--window", window, "-q"});
  EXPECT_TRUE(file_eventually_has(scratch / "log", "greeted Spaß\n"));
}

TEST_F(Gtk2, AnEmptyViewGivesTheRemedy) {
  const std::string window =
      launch(Words{"env", "-u", "GTK2_MODULES", "-u", "GTK_MODULES"} + fixture("gtk2"))["ref"];
  const Json view = json({"snapshot", "--window", window});
  EXPECT_THAT(view["elements"], IsEmpty());
  EXPECT_THAT(view["notes"].dump(), HasSubstr("`launch`, or with GTK2_MODULES=gail:atk-bridge"));
}

TEST_F(Gtk2, AGtk3ProgramIsNotToldToLoadTheModules) {
  const Json launched = json(Words{"launch", "--timeout", "120", "--"} + fixture("gtk3"));
  EXPECT_THAT(content_of(launched.at("log")), Not(HasSubstr("module")));
}

}  // namespace
}  // namespace deskhand::test
