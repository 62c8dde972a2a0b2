// Tests that a likely mistake is understood, or gets the one hint that works.
#include "features/replay/replay.hpp"
#include "features/trace/script_words.hpp"
#include "os/files.hpp"
#include "unit/rig.hpp"

namespace deskhand::test {
namespace {

struct Mistakes : InMemory {
  Mistakes() { add_replay_command(table); }

  std::string hint(const Words& words) const { return json(words).value("hint", "no failure"); }

  Json replay(const std::string& script) const {
    write_file(scratch / "script", script);
    return json({"replay", "script", "-q", "--timeout", "0"});
  }
};

TEST_F(Mistakes, ARefIsUnderstoodAsOtherToolsWriteIt) {
  const Control& save = button("Save");
  ASSERT_EQ(ref("Save"), "e1");
  for (const char* spelling : {"[e1]", "ref=e1", "[ref=e1]", "[@e1]", "--ref=e1"})
    run({"click", spelling});
  run({"batch", R"([{"command": "click", "ref": "e1"}])"});
  EXPECT_EQ(world.acted_on, std::vector<const Control*>(6, &save));
  EXPECT_EQ(outcome({"batch", R"([{"command": "click", "ref": "e1", "target": "e2"}])"}),
            "bad_argument");
}

TEST_F(Mistakes, WithAWindowARefInBracketsIsStillAName) {
  button("Save");
  ASSERT_EQ(ref("Save"), "e1");
  EXPECT_EQ(hint({"click", "[e1]", "--window", "Main", "--timeout", "0"}),
            "if you mean the ref, write e1");
  const Control& named = button("[e1]");
  run({"click", "[e1]", "--window", "Main"});
  EXPECT_THAT(world.acted_on, ElementsAre(&named));
}

TEST_F(Mistakes, WhatIsStillThereIsNotGone) {
  button("Save");
  world.add(main.root, Role::Text, "Status: failed");
  const auto gone = [&](const Words& what) {
    return json(Words{"wait", "--gone", "--timeout", "0"} + what);
  };
  const std::string save = ref("Save");
  for (const Words& what :
       {Words{save}, Words{"w1"}, Words{"--target", "Status: failed", "--window", "Main"},
        Words{"--target", "Button: Save", "--window", "Main"}})
    EXPECT_EQ(gone(what).value("code", ""), "timeout") << what.front();
  EXPECT_EQ(gone({"w99"}).value("code", ""), "no_window");
  EXPECT_THAT(gone({save, "--window", "Main"})["notes"].dump(), HasSubstr("--target " + save));
  EXPECT_FALSE(gone({"--target", "Status: done", "--window", "Main"}).contains("code"));
}

TEST_F(Mistakes, ARefInPlaceOfAQueryIsTheWindowOrTheRoot) {
  button("About w1");
  button("Save");
  const std::string save = ref("Save");
  EXPECT_THAT(each(json({"snapshot", "w1"})["elements"], "name"), ElementsAre("About w1", "Save"));
  EXPECT_THAT(each(json({"snapshot", save})["elements"], "name"), ElementsAre("Save"));
  for (const Words& query :
       {Words{"w1", "--window", "Main"}, Words{"--query", "w1"}, Words{"--", "w1"}})
    EXPECT_THAT(each(json(Words{"snapshot"} + query)["elements"], "name"), ElementsAre("About w1"));
}

TEST_F(Mistakes, ARefBeforeATextIsTheTargetAndARefAloneIsTheText) {
  world.add(main.root, Role::Edit, "Name");
  const std::string field = ref("Name");
  EXPECT_EQ(json({"type", field, "hi"})["ref"], field);
  EXPECT_EQ(json({"key", field, "Enter"})["ref"], field);
  run({"type", field});
  EXPECT_THAT(world.keys, ElementsAre("h", "i", "Enter", "e", "1"));
  EXPECT_THAT(hint({"type", "Name", "hello"}), HasSubstr("--target"));
}

TEST_F(Mistakes, AFlagOrCommandOfAnotherToolIsTranslated) {
  EXPECT_EQ(hint({"snapshot", "--pid", "5"}), "write --window pid:N");
  EXPECT_THAT(hint({"snapshot", "--app=editor"}), StartsWith("write --window NAME"));
  EXPECT_EQ(hint({"windows", "--app", "editor"}), "write --process NAME");
  EXPECT_EQ(hint({"batch", R"([{"command": "snapshot", "pid": 5}])"}), "write --window pid:N");
  EXPECT_THAT(hint({"screenshot"}), StartsWith("`capture`"));
  EXPECT_THAT(hint({"list"}), StartsWith("`windows`"));
  EXPECT_THAT(hint({"press", "Enter"}), testing::AllOf(HasSubstr("`click`"), HasSubstr("`key`")));
}

TEST_F(Mistakes, OnlyACommandLineIsToldAboutShells) {
  EXPECT_THAT(hint({"click", "Save", "--window", ""}), HasSubstr("PowerShell"));
  EXPECT_THAT(hint({"batch", R"([{"command": "click", "target": "e1", "window": ""}])"}),
              HasSubstr("leave the window out"));
}

TEST_F(Mistakes, AScriptMayWriteItsCommandsInCapitals) {
  const Control& save = button("Save");
  EXPECT_EQ(replay("Window Main\nCLICK Save\nExpect Save")["ok"], true);
  EXPECT_THAT(world.acted_on, ElementsAre(&save));
}

TEST_F(Mistakes, TypographicMarksAreNamed) {
  button("Save");
  for (const char* script :
       {"window Main\nclick “Save as”", "window “My notes”", "window Main\nclick ‘Save’"})
    EXPECT_THAT(replay(script).value("hint", ""), HasSubstr("typographic")) << script;
  EXPECT_THAT(hint({"click", "Save", "—window", "Main"}), HasSubstr("two hyphens"));
  const Control& field = world.add(main.root, Role::Edit, "Name");
  EXPECT_THAT(replay("window Main\nfill Name “Ann”")["notes"].dump(),
              HasSubstr("line 2 has typographic"));
  EXPECT_EQ(field.node.value, "“Ann”");
  EXPECT_EQ(spell_script_word("“Ann”"), "\"“Ann”\"");
}

TEST_F(Mistakes, ATildeIsTheHomeFolder) {
  context.environment = {
      {"HOME", scratch.folder()}, {"USERPROFILE", scratch.folder()}, {"DESKHAND_STATE", "~/kept"}};
  run({"windows"});
  EXPECT_THAT(file_names(scratch.folder()), ElementsAre("kept"));
}

TEST_F(Mistakes, AControlFromASnapshotIsNotAnsweredWithSnapshot) {
  world.add(main.root, Role::Text, "Name:");
  EXPECT_THAT(hint({"fill", ref("Name:"), "Ann"}), Not(HasSubstr("`snapshot`")));
}

}  // namespace
}  // namespace deskhand::test
