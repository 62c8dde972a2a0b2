// Runs the contract for `choose-file` in each Linux toolkit.
#include "end_to_end/linux/dialog_toolkits.hpp"

namespace deskhand::test {
namespace {

auto in_every_dialog_toolkit() {
  // The list of files in GTK 4.8 has no accessibility.
  DialogToolkit gtk4 = dialog_toolkit("gtk4");
  gtk4.takes_one_path = true;
  return testing::Values(dialog_toolkit("gtk2"), dialog_toolkit("gtk3"), gtk4,
                         dialog_toolkit("qt5"), dialog_toolkit("qt6"), dialog_toolkit("swing"));
}

INSTANTIATE_TEST_SUITE_P(Linux, FileDialogs, in_every_dialog_toolkit(), dialog_toolkit_name);

using FileDialogRules = OnX11;

TEST_F(FileDialogRules, Gtk3NeedsNoRealInputAndGtk2SaysThatItDoes) {
  write_file(scratch / "note.txt", "");
  const auto choose_in = [&](const std::string& toolkit) {
    const std::string window =
        launch(dialog_toolkit(toolkit).command + Words{scratch / "log"}).at("ref");
    text({"click", "Open", "--window", window, "-q"});
    return Words{"choose-file", scratch / "note.txt", "--window", window, "--timeout",
                 "60",          "--headless"};
  };
  EXPECT_EQ(json(choose_in("gtk3"))["via"], "invoke");
  EXPECT_TRUE(file_eventually_has(scratch / "log", "Open " + scratch / "note.txt"));
  const Json refusal = failure(choose_in("gtk2"));
  EXPECT_EQ(outcome_of(refusal), "not_invokable");
  EXPECT_EQ(refusal["retry_safe"], true);
}

TEST_F(FileDialogRules, AnotherKindOfDialogIsLeftAlone) {
  const std::string window = launch({"zenity", "--entry", "--title", "Save As"}).at("ref");
  const Json refusal =
      failure({"choose-file", scratch / "note.txt", "--window", window, "--timeout", "0"});
  EXPECT_EQ(outcome_of(refusal), "not_found");
  EXPECT_EQ(refusal["retry_safe"], true);
}

}  // namespace
}  // namespace deskhand::test
