// Tests `choose-file` on dialogs that have the ids of Windows' common dialogs, and on programs that
// do something unexpected with the path.
#include "engine/act/files/namesakes.hpp"
#include "unit/rig.hpp"

namespace deskhand::test {
namespace {

struct ChooseFile : OnFakeClock {
  ChooseFile() {
    write_file(old_file, "old");
    accept.node.id = "1";
    accept.on_press = [this] { take(); };
  }

  Control& add(Role role, const std::string& id) {
    Control& control = world.add(dialog.root, role, "");
    control.node.id = id;
    return control;
  }

  void make_classic() {
    add(Role::ComboBox, "1137");
    field.node.id = "1148";
  }

  void take() {
    taken = field.node.value.value_or("");
    world.close(dialog);
  }

  Json choose(const Words& words) const {
    return json(Words{"choose-file"} + words + Words{"--window", "Main", "--timeout", "0"});
  }

  std::string path_of(const std::string& name) const { return normal_path(scratch / name); }

  std::string old_file = path_of("old.txt");
  FakeWindow& dialog = world.open("Tiedosto", &main);
  Control& field = world.add(dialog.root, Role::Edit, "Nimi");
  Control& accept = world.add(dialog.root, Role::Button, "Valitse");
  std::string taken;
};

TEST_F(ChooseFile, AFieldWithACommonIdDoesNotMakeAFileDialog) {
  field.node.id = "1001";
  add(Role::List, "1002");
  EXPECT_EQ(outcome_of(choose({path_of("new.txt")})), "not_found");
  EXPECT_THAT(world.acted_on, IsEmpty());
}

TEST_F(ChooseFile, TheItemDialogOpensInAnyLanguage) {
  add(Role::ToolBar, "1001");
  field.node.id = "1148";
  EXPECT_EQ(outcome_of(choose({path_of("missing.txt")})), "not_found");
  EXPECT_EQ(outcome_of(choose({old_file})), "closed");
  EXPECT_EQ(taken, old_file);
}

TEST_F(ChooseFile, TheItemDialogsQuestionIsAgreedToOnlyWithOverwrite) {
  add(Role::ToolBar, "1001");
  field.node.id = "1001";
  accept.on_press = [this] {
    FakeWindow& question = world.open("Vahvista", &dialog);
    world.add(question.root, Role::Text, "old.txt on jo olemassa.");
    world.add(question.root, Role::Button, "B").node.id = "CommandButton_7";
    Control& yes = world.add(question.root, Role::Button, "A");
    yes.node.id = "CommandButton_6";
    yes.on_press = [this, &question] {
      write_file(old_file, "replaced");
      take();
      world.close(question);
    };
  };
  EXPECT_EQ(outcome_of(choose({old_file})), "bad_argument");
  EXPECT_THAT(world.acted_on, IsEmpty());
  EXPECT_EQ(choose({old_file, "--overwrite"})["written"], Json::array({old_file}));
}

TEST_F(ChooseFile, AnotherQuestionIsQuotedAndLeftOpen) {
  make_classic();
  accept.on_press = [this] {
    FakeWindow& question = world.open("Warning", &dialog);
    world.add(question.root, Role::Text, "Format the disk?");
    world.add(question.root, Role::Button, "Yes").node.id = "6";
  };
  const Json reply = choose({old_file, "--overwrite"});
  EXPECT_EQ(outcome_of(reply), "failed");
  EXPECT_THAT(reply.value("error", ""), HasSubstr("Format the disk?"));
  EXPECT_EQ(world.acted_on.back(), &accept);
}

TEST_F(ChooseFile, ADialogOfUnknownUseGetsAnExistingFileOnlyWithOverwrite) {
  make_classic();
  EXPECT_THAT(choose({old_file}).value("error", ""), HasSubstr("whether it opens or saves"));
  EXPECT_EQ(taken, "");
  EXPECT_EQ(outcome_of(choose({old_file, "--overwrite"})), "closed");
}

TEST_F(ChooseFile, ASaveButtonThatSaysOpenForAFolderDoesNotReplaceAFile) {
  make_classic();
  accept.node.name = "Open";
  world.before_perform = [this](Operation) { accept.node.name = "Save"; };
  EXPECT_EQ(outcome_of(choose({old_file})), "bad_argument");
  EXPECT_EQ(taken, "");
}

TEST_F(ChooseFile, AProgramThatReplacesAnotherFileByItselfIsReported) {
  make_classic();
  accept.on_press = [this] {
    write_file(old_file, "replaced");
    take();
  };
  const Json reply = choose({path_of("old.doc")});
  EXPECT_EQ(outcome_of(reply), "failed");
  EXPECT_THAT(reply.value("error", ""), HasSubstr("without asking"));
}

TEST_F(ChooseFile, ADownloadUnderWayIsNoChangedName) {
  make_classic();
  accept.on_press = [this] {
    write_file(path_of("new.zip.part"), "");
    take();
  };
  const Json reply = choose({path_of("new.zip")});
  EXPECT_THAT(reply["written"], IsEmpty());
  EXPECT_THAT(reply["notes"].dump(), HasSubstr("not written the file yet"));
}

}  // namespace
}  // namespace deskhand::test
