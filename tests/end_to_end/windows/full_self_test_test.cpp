// Tests `doctor --self-test --full` on Wine's Notepad and Explorer. Wine has no Calculator, so a
// stand-in of ours takes its place.
#include "end_to_end/windows/with_stand_ins.hpp"

namespace deskhand::test {
namespace {

using WineSelfTest = WithStandIns;

TEST_F(WineSelfTest, TheProgramsAreWorkedAndTheUsersWindowsStayAsTheyWere) {
  const std::string users = launch({"notepad"})["ref"];
  text({"fill", "edit:", "Unsaved", "--window", users, "-q"});
  const Words before = each(json({"windows"})["windows"], "ref");
  const std::string report = text({"doctor", "--self-test", "--full"});
  for (const char* line :
       {"not_run Calculator, launch: the program is not installed",
        "ok      Notepad, save:", "ok      Notepad, close:",
        "ok      File Explorer, enter a subfolder:", "ok      File Explorer, close:"})
    EXPECT_THAT(report, HasSubstr(line));
  EXPECT_EQ(each(json({"windows"})["windows"], "ref"), before);
  EXPECT_EQ(text({"read", "edit:", "--window", users}), "Unsaved\n");
}

TEST_F(WineSelfTest, ACalculatorIsWorkedByIdAndAnEditorThatShowsAnotherTextIsLeftAlone) {
  environment["STAND_IN_LOG"] = scratch / "log";
  install_as("calc.exe");
  install_as("notepad.exe");
  const ProcessResult result = try_deskhand({"doctor", "--self-test", "--full"});
  const Json windows = json({"windows", "--process", "notepad"})["windows"];
  ASSERT_EQ(windows.size(), 1U);
  note_launched(windows[0]["pid"]);
  EXPECT_EQ(result.exit_code, 1);
  for (const char* line : {"ok      Calculator, read the result:", "ok      Calculator, close:",
                           "failed  Notepad, read:", "not_run Notepad, fill:"})
    EXPECT_THAT(result.output, HasSubstr(line));
  EXPECT_THAT(result.output, Not(HasSubstr("unsaved letter")));
  EXPECT_THAT(lines_of(content_of(scratch / "log")),
              ElementsAre("pressed 132", "pressed 92", "pressed 134", "pressed 121"));
}

}  // namespace
}  // namespace deskhand::test
