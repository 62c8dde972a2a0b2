// The parsers of targets, keys, command lines and batches.
#include "base/format.hpp"
#include "model/key.hpp"
#include "model/target.hpp"
#include "model/trait.hpp"
#include "unit/rig.hpp"

namespace deskhand::test {
namespace {

Words spelled(const Words& arguments) {
  Words words;
  for (const Chord& chord : parse_keys(arguments)) words.push_back(to_string(chord));
  return words;
}

TEST(Targets, TheFirstFormThatFitsWins) {
  using Kind = Selector::Kind;
  EXPECT_EQ(parse_target("@e12"), Target(ElementRef{12}));
  EXPECT_EQ(parse_target("E12"), Target(Selector{Kind::Name, {}, "E12"}));
  EXPECT_EQ(parse_target("w3@400,200"), Target(FramePoint{"w3", Point{400, 200}}));
  EXPECT_EQ(parse_target("#ok"), Target(Selector{Kind::Id, {}, "ok"}));
  EXPECT_EQ(parse_target("button:a:b"), Target(Selector{Kind::Name, {Role::Button}, "a:b"}));
  EXPECT_EQ(parse_target("Name:"), Target(Selector{Kind::Name, {}, "Name:"}));
  for (const char* bad : {"", "e0", "w3@4", "future:x", "id:"})
    EXPECT_THROW(parse_target(bad), Error) << bad;
}

TEST(Keys, ChordsAndBracesMeanTheSame) {
  EXPECT_THAT(spelled({"ctrl+A", "Enter"}), ElementsAre("Ctrl+a", "Enter"));
  EXPECT_THAT(spelled({"{Ctrl}a{Enter}"}), ElementsAre("Ctrl+a", "Enter"));
  EXPECT_THAT(spelled({"{Shift}({Tab 2}){{}"}), ElementsAre("Shift+Tab", "Shift+Tab", "LeftBrace"));
  EXPECT_THAT(spelled({"Ctrl++"}), ElementsAre("Ctrl+Plus"));
  for (const char* bad : {"Entr", "a+b", "{Ctrl", "F25", "{Tab 999999}"})
    EXPECT_THROW(spelled({bad}), Error) << bad;
}

TEST(Keys, ModIsTheSystemsShortcutKey) {
  const Words keys{"Mod+S", "Cmd+Option+S"};
  const Chord with_both{{NamedKey::Super, NamedKey::Alt}, U's'};
  EXPECT_THAT(parse_keys(keys), ElementsAre(Chord{{NamedKey::Control}, U's'}, with_both));
  EXPECT_THAT(parse_keys(keys, NamedKey::Super),
              ElementsAre(Chord{{NamedKey::Super}, U's'}, with_both));
}

using CommandLines = InMemory;

TEST_F(CommandLines, AMistakeGetsItsLikelyCorrection) {
  EXPECT_THAT(text({"snapshto"}), HasSubstr("did you mean `snapshot`?"));
  EXPECT_THAT(text({"snapshot", "--windw", "x"}), HasSubstr("did you mean --window?"));
  EXPECT_THAT(text({"find", "x", "--type", "Buton"}), HasSubstr("did you mean Button?"));
  EXPECT_THAT(text({"click"}), testing::AllOf(HasSubstr("missing_ref"), HasSubstr("PowerShell")));
  EXPECT_THAT(text({"click", "Save"}), HasSubstr("needs a window"));
  EXPECT_THAT(text({"fill", "e1", "two", "words"}), HasSubstr("one argument too many"));
  EXPECT_THAT(text({"fill", "e1", "\xC3"}), HasSubstr("not valid UTF-8"));
}

TEST_F(CommandLines, TextMayLookLikeAFlag) {
  const Control& field = world.add(main.root, Role::Edit, "Sum");
  run({"settext", ref("Sum"), "-5", "--then"});
  EXPECT_EQ(field.node.value, "-5");
  run({"fill", ref("Sum"), "--", "--json"});
  EXPECT_EQ(field.node.value, "--json");
}

TEST_F(CommandLines, AFileReadsTheSameInEachEncoding) {
  using namespace std::string_literals;
  Control& field = world.add(main.root, Role::Edit, "Text");
  field.node.traits.set(Trait::Multiline);
  for (const std::string& bytes :
       {"é\n"s, "\xEF\xBB\xBFé\n"s, "\xFF\xFE\xE9\0\n\0"s, "\xFE\xFF\0\xE9\0\n"s}) {
    field.node.value = "";
    write_file(scratch / "text", bytes);
    run({"fill", ref("Text"), "--file", "text"});
    EXPECT_EQ(field.node.value, "é\n");
  }
  write_file(scratch / "text", "\xE9");
  EXPECT_EQ(outcome({"fill", ref("Text"), "--file", "text"}), "bad_argument");
  EXPECT_THAT(text({"fill", ref("Text"), "--file", "absent"}), HasSubstr("absent"));
}

TEST_F(CommandLines, EveryCommandHasHelp) {
  for (const Command& command : table.commands) {
    EXPECT_THAT(text({"help"}), HasSubstr(std::string(command.summary)));
    EXPECT_THAT(text({"help", std::string(command.name)}),
                StartsWith("usage: deskhand " + std::string(command.name)));
  }
  EXPECT_EQ(text({"click", "-h"}), text({"help", "click"}));
}

using Batches = InMemory;

TEST_F(Batches, AreCheckedWholeBeforeAnyStepRuns) {
  button("OK");
  const std::string click = R"({"command":"click","target":"OK","window":"Main"})";
  for (const std::string bad :
       {R"({"command":"clack"})", R"({"command":"key","keys":["Entr"]})",
        R"({"command":"click","targt":"e1"})", R"({"command":"reset"})", "5"}) {
    EXPECT_THAT(text({"batch", formatted("[{},{}]", click, bad)}), HasSubstr("step 2"));
  }
  std::string many = "[" + click;
  for (int count = 0; count < 1000; ++count) many += "," + click;
  EXPECT_EQ(outcome({"batch", many + "]"}), "too_large");
  EXPECT_EQ(outcome({"batch", std::string(65, '[') + std::string(65, ']')}), "too_large");
  std::string zeros = "[0";
  for (int count = 0; count < 200'000; ++count) zeros += ",0";
  EXPECT_THAT(text({"batch", zeros + "]"}), HasSubstr("more than 200000 values"));
  EXPECT_EQ(outcome({"batch", "[" + click + ","}), "bad_argument");
  EXPECT_THAT(world.acted_on, IsEmpty());
}

TEST_F(Batches, StopAtTheFirstFailureUnlessToldToGoOn) {
  button("OK");
  const std::string steps =
      R"([{"command":"click","target":"e99"}, {"command":"click","target":"OK","window":"Main"}])";
  const Result stopped = run({"batch", steps});
  EXPECT_EQ(stopped.exit_code, 1);
  EXPECT_THAT(each(stopped.json()["results"], "code"), ElementsAre("missing_ref"));
  EXPECT_THAT(world.acted_on, IsEmpty());
  EXPECT_EQ(run({"batch", steps, "--keep-going"}).exit_code, 1);
  EXPECT_EQ(world.acted_on.size(), 1U);
}

}  // namespace
}  // namespace deskhand::test
