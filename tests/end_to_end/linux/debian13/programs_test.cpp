// Tests the GNOME and KDE programs of Debian 13. Their files and settings are the proof.
#include <filesystem>

#include "end_to_end/linux/dialog_toolkits.hpp"
#include "os/files.hpp"

namespace deskhand::test {
namespace {

class Debian13Programs : public OnX11 {
 protected:
  void SetUp() override {
    environment["HOME"] = scratch / "home";
    // The settings then go to a file of this test, and need no service.
    environment["GSETTINGS_BACKEND"] = "keyfile";
    make_folder(scratch / "home");
    make_folder(folder);
    write_file(folder + "/one.txt", "first\n");
    write_file(folder + "/two.txt", "second\n");
    OnX11::SetUp();
  }

  Json act(const Words& words) { return json(words + Words{"--window", window}); }
  void wait_for(const std::string& name) { act({"wait", name, "--timeout", "60"}); }

  const std::string folder = scratch / "papers";
  std::string window;
};

TEST_F(Debian13Programs, NautilusRenamesAFile) {
  const Json opened = launch({"nautilus", folder});
  EXPECT_EQ(opened["title"], "papers");
  window = opened["ref"];
  wait_for("two.txt");
  EXPECT_THAT(each(act({"snapshot"})["elements"], "name"), Contains("Open Trash"));
  act({"select", "two.txt"});
  act({"select", "one.txt"});
  act({"click", "one.txt", "--button", "right"});
  act({"click", "Rename…"});
  act({"fill", "New Filename", "Spaß.txt"});
  act({"click", "button:Rename"});
  EXPECT_TRUE(file_eventually_has(folder + "/Spaß.txt", "first"));
  EXPECT_FALSE(std::filesystem::exists(folder + "/one.txt"));
  EXPECT_EQ(content_of(folder + "/two.txt"), "second\n");
}

TEST_F(Debian13Programs, DolphinOpensAFolder) {
  make_folder(folder + "/letters");
  write_file(folder + "/letters/inner.txt", "inner\n");
  window = launch({"dolphin", folder})["ref"];
  wait_for("letters");
  act({"select", "letters"});
  act({"key", "Enter"});
  wait_for("inner.txt");
  // A file that is renamed now shows which folder Dolphin has open.
  act({"select", "inner.txt"});
  act({"key", "F2"});
  act({"type", "renamed", "--submit"});
  EXPECT_TRUE(file_eventually_has(folder + "/letters/renamed.txt", "inner"));
}

TEST_F(Debian13Programs, DolphinShowsEachIconOfAFullFolderAsAnItem) {
  for (int number = 100; number < 203; ++number)
    write_file(folder + "/file" + std::to_string(number) + ".txt", std::to_string(number));
  window = launch({"dolphin", folder})["ref"];
  wait_for("file102.txt");
  EXPECT_THAT(act({"find", "two.txt"})["matches"], testing::SizeIs(1));
  act({"select", "file101.txt"});
  act({"select", "file102.txt"});
  act({"key", "F2"});
  act({"type", "renamed", "--submit"});
  EXPECT_TRUE(file_eventually_has(folder + "/renamed.txt", "102"));
  EXPECT_EQ(content_of(folder + "/file101.txt"), "101");
}

TEST_F(Debian13Programs, TextEditorChangesPreferencesAndSavesWhenItAsks) {
  window = launch({"gnome-text-editor", "--standalone", folder + "/one.txt"})["ref"];
  wait_for("first");
  act({"click", "button:Main Menu"});
  EXPECT_EQ(outcome_of(act({"click", "Preferences"})), "dialog");
  act({"check", "Display Line Numbers"});
  act({"fill", "Spaces Per Tab", "3"});
  act({"scroll-to", "Character"});
  act({"select", "Character", "Space"});
  EXPECT_EQ(outcome_of(act({"click", "Close"})), "closed");
  const auto setting = [&](const std::string& key) {
    return run_on_desktop({"gsettings", "get", "org.gnome.TextEditor", key});
  };
  EXPECT_TRUE(eventually([&] { return setting("indent-style") == "'space'\n"; }));
  EXPECT_EQ(setting("show-line-numbers"), "true\n");
  EXPECT_EQ(setting("tab-width"), "uint32 3\n");

  act({"fill", "edit:", "Spaß 你好"});
  EXPECT_EQ(outcome_of(json({"quit", window})), "dialog");
  EXPECT_EQ(error_code({"fill", "edit:", "behind", "--window", window}), "blocked");
  EXPECT_EQ(outcome_of(act({"click", "Cancel"})), "closed");
  EXPECT_EQ(content_of(folder + "/one.txt"), "first\n");
  EXPECT_EQ(outcome_of(json({"windows", "close", window})), "dialog");
  act({"click", "button:Save"});
  EXPECT_TRUE(eventually([&] { return content_of(folder + "/one.txt") == "Spaß 你好\n"; }));
}

TEST_F(Debian13Programs, KdesDialogForAFolderIsNotGivenAFile) {
  window = launch(dialog_toolkit("kde").command + Words{scratch / "log"})["ref"];
  act({"click", "button:Folder"});
  act({"wait", "Go ahead", "--timeout", "60"});
  EXPECT_EQ(json({"windows"})["windows"].size(), 2U);
  EXPECT_EQ(error_code({"choose-file", folder + "/one.txt", "--window", window, "--timeout", "60"}),
            "bad_argument");
  act({"choose-file", folder});
  EXPECT_TRUE(file_eventually_has(scratch / "log", "Folder " + folder + "\n"));
}

TEST_F(Debian13Programs, KateSavesUnderANewName) {
  window = launch({"kate", "--block", folder + "/two.txt"})["ref"];
  wait_for("second");
  EXPECT_EQ(act({"read", "edit:"})["text"], "second\n");
  act({"fill", "edit:", "Spaß 你好\n"});
  ASSERT_EQ(outcome_of(act({"menu", "File > Save As"})), "dialog");
  act({"fill", "#fileNameEdit", folder + "/three.txt"});
  act({"click", "button:Save"});
  EXPECT_TRUE(file_eventually_has(folder + "/three.txt", "Spaß 你好"));
  EXPECT_EQ(content_of(folder + "/two.txt"), "second\n");
}

}  // namespace
}  // namespace deskhand::test
