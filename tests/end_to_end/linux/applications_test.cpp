// Tests that `launch` takes an application's name or id, a document or a URI. The applications are
// desktop entries of the test's own, which show their arguments in a title.
#include "end_to_end/linux/on_x11.hpp"
#include "os/files.hpp"

namespace deskhand::test {
namespace {

class Applications : public OnX11 {
 protected:
  bool can_share_desktop() const override { return true; }

  void SetUp() override {
    OnX11::SetUp();
    make_folder(scratch / "applications");
    environment["XDG_DATA_HOME"] = environment["XDG_CONFIG_HOME"] = scratch.folder();
    add_entry("org.example.Viewer", "Note Viewer",
              "env A=1 zenity --info --title=%f --text \"%c 100%%\" %i");
    add_entry("org.example.Dialer", "Dialer", "zenity --info --title %u", "NoDisplay=true\n");
    add_entry("org.example.Runner", "Runner", "sh %f");
    add_entry("org.example.Pager", "Note Pager", "cat %f", "Terminal=true\n");
    write_file(scratch / "mimeapps.list",
               "[Default Applications]\ntext/plain=org.example.Viewer.desktop\n"
               "x-scheme-handler/dial=org.example.Dialer.desktop\n"
               "application/x-shellscript=org.example.Runner.desktop\n");
    write_file(note, "text");
  }

  void add_entry(const std::string& id, const std::string& name, const std::string& exec,
                 const std::string& more = "") {
    write_file(scratch / ("applications/" + id + ".desktop"),
               "[Desktop Entry]\nType=Application\nName=" + name + "\nExec=" + exec + "\n" + more);
  }

  std::string note = scratch / "a $note; of mine.txt";
};

TEST_F(Applications, ANameAnIdADocumentAndAUriAreLaunched) {
  const Json viewer = launch({"note viewer", "By name"});
  EXPECT_EQ(viewer["title"], "By name");
  EXPECT_THAT(text({"snapshot", "--window", viewer["ref"]}), HasSubstr("\"Note Viewer 100%\""));
  for (const char* id : {"org.example.Viewer", "org.example.Viewer.desktop"})
    EXPECT_EQ(launch({id, id})["title"], id);
  EXPECT_EQ(launch({note})["title"], note);
  EXPECT_EQ(launch({"dial:123"})["title"], "dial:123");
}

TEST_F(Applications, TheListHasWhatTheMenuShowsAndAPartOfANameStartsNothing) {
  const Words names = each(json({"apps", "--installed"})["installed"], "name");
  EXPECT_THAT(names, testing::IsSupersetOf({"Note Viewer", "Mousepad"}));
  EXPECT_THAT(names, testing::AllOf(Not(Contains("Dialer")), Not(Contains("Note Pager"))));
  const Json refusal = failure({"launch", "Note View"});
  EXPECT_EQ(outcome_of(refusal), "not_found");
  EXPECT_THAT(each(refusal["candidates"], "id"), ElementsAre("org.example.Viewer.desktop"));
  EXPECT_EQ(error_code({"launch", "unheard-of:123"}), "not_found");
}

TEST_F(Applications, ADocumentIsNeverRunAsCode) {
  write_file(scratch / "job.sh", "#!/bin/sh\ntouch " + scratch / "ran");
  EXPECT_EQ(error_code({"launch", scratch / "job.sh"}), "bad_argument");
  add_entry("org.example.Viewer", "Note Viewer", "nice sh -c \"zenity --info --title %f\"");
  EXPECT_EQ(error_code({"launch", note}), "bad_argument");
  EXPECT_EQ(kind_of_file(scratch / "ran"), FileKind::Missing);
}

TEST_F(Applications, AnAllowlistJudgesTheProgramOfTheApplication) {
  environment["DESKHAND_ALLOWED_APPS"] = "mousepad";
  EXPECT_THAT(each(json({"apps", "--installed"})["installed"], "name"),
              testing::AllOf(Contains("Mousepad"), Not(Contains("Note Viewer"))));
  for (const std::string& name : Words{"Note Viewer", "org.example.Viewer", note, "dial:123"})
    EXPECT_EQ(error_code({"launch", name}), "policy_denied");
  environment["DESKHAND_ALLOWED_APPS"] = "zenity";
  EXPECT_EQ(launch({note})["title"], note);
  environment.erase("DESKHAND_ALLOWED_APPS");
}

}  // namespace
}  // namespace deskhand::test
