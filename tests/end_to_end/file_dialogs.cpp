#include "end_to_end/file_dialogs.hpp"

#include "engine/act/files/namesakes.hpp"
#include "os/files.hpp"

namespace deskhand::test {

void FileDialogs::SetUp() {
  OnDesktop::SetUp();
  make_folder(scratch / "files");
  make_folder(path_of("my folder"));
  // The first name is the start of the second name, which invites a completion.
  for (const char* name : {"old.txt", "old.txt.copy", "Grüße 2.txt"})
    write_file(path_of(name), "old");
  window = launch(GetParam().command + Words{scratch / "log"}).at("ref");
}

void FileDialogs::ask(const std::string& button) {
  text({"click", "button:" + button, "--window", window, "-q"});
}

Words FileDialogs::choose(const Words& words) const {
  return Words{"choose-file"} + words + Words{"--window", window, "--timeout", "30", "--headed"};
}

std::string FileDialogs::path_of(const std::string& name) const {
  return normal_path(scratch / ("files/" + name));
}

Words FileDialogs::answers(std::size_t count) const {
  EXPECT_TRUE(eventually(
      [&] { return HasFailure() || lines_of(content_of(scratch / "log")).size() >= count; }));
  return lines_of(content_of(scratch / "log"));
}

namespace {

TEST_P(FileDialogs, AFileAndAFolderAreOpened) {
  ask("Open");
  const Json reply = json(choose({path_of("old.txt")}));
  EXPECT_EQ(outcome_of(reply), "closed");
  EXPECT_THAT(each(reply["elements"], "name"), Contains("Several"));
  ask("Folder");
  text(choose({path_of("my folder")}));
  ask("Open");
  // The dialog stays open after each of these failures.
  EXPECT_THAT(error_code(choose({path_of("my folder")})), testing::AnyOf("failed", "disabled"));
  text(choose({path_of("Grüße 2.txt")}));
  EXPECT_THAT(answers(3),
              ElementsAre("Open " + path_of("old.txt"), "Folder " + path_of("my folder"),
                          "Open " + path_of("Grüße 2.txt")));
}

TEST_P(FileDialogs, SeveralFilesGoOnlyToADialogThatTakesSeveral) {
  const Words both{path_of("Grüße 2.txt"), path_of("old.txt")};
  ask("Several");
  if (GetParam().takes_one_path) {
    EXPECT_EQ(error_code(choose(both)), "unsupported");
    return;
  }
  text(choose(both));
  ask("Open");
  EXPECT_EQ(error_code(choose(both)), "failed");
  EXPECT_THAT(answers(1), ElementsAre("Several " + both[0] + " " + both[1]));
}

TEST_P(FileDialogs, AFileIsReplacedOnlyWithOverwriteAndAnAddedExtensionIsReported) {
  ask("Save");
  for (const char* name : {"old.txt", "old", "no folder/new.txt"})
    EXPECT_EQ(error_code(choose({path_of(name)})), "bad_argument");
  const Json reply = json(choose({path_of("new")}));
  EXPECT_EQ(reply["written"], Json::array({path_of("new.txt")}));
  EXPECT_THAT(reply["notes"].dump(), HasSubstr("new.txt"));
  EXPECT_EQ(content_of(path_of("old.txt")), "old");

  ask("Save");
  EXPECT_EQ(json(choose({path_of("old.txt"), "--overwrite"}))["written"],
            Json::array({path_of("old.txt")}));
  EXPECT_EQ(content_of(path_of("old.txt")), "saved");
  EXPECT_THAT(answers(2), ElementsAre("Save " + path_of("new.txt"), "Save " + path_of("old.txt")));
}

TEST_P(FileDialogs, AnAnswerIsTracedAndReplayed) {
  text({"trace", "start", scratch / "trace"});
  ask("Open");
  text(choose({path_of("old.txt")}));
  text({"trace", "stop"});
  ASSERT_FALSE(HasFailure());
  text({"trace", "export", scratch / "trace", "--out", scratch / "script"});
  EXPECT_THAT(text({"replay", scratch / "script", "--timeout", "60"}), StartsWith("passed: "));
  EXPECT_THAT(answers(2), ElementsAre("Open " + path_of("old.txt"), "Open " + path_of("old.txt")));
}

}  // namespace
}  // namespace deskhand::test
