// Finding and replacing phrases, Markdown, and dates in a field's own form.

#include "base/text.hpp"
#include "model/moment.hpp"
#include "model/trait.hpp"
#include "unit/rig.hpp"
#include "view/text/markdown.hpp"
#include "view/text/phrases.hpp"

namespace deskhand::test {
namespace {

/// Returns each edit as "old>new", the last edit first.
Words edits_for(std::u32string_view text, std::u32string_view phrase,
                std::u32string_view replacement) {
  Words edits;
  const std::vector<TextSpan> found = find_phrase(text, phrase, PageBreaks::MaySplitLines);
  for (const TextEdit& edit : replacement_edits(text, found, phrase, replacement))
    edits.push_back(encode_utf8(text.substr(edit.span.begin, edit.span.end - edit.span.begin)) +
                    ">" + edit.replacement);
  return edits;
}

TEST(Phrases, ASpanIsFoundAgainAfterAPageBreakHasMoved) {
  EXPECT_EQ(span_after_reflow(U"a \nb old c", {5, 8}, U"a b \nnewer c"), (TextSpan{5, 10}));
  EXPECT_EQ(span_after_reflow(U"a \nb old", {5, 8}, U"a b "), (TextSpan{4, 4}));
  EXPECT_EQ(span_after_reflow(U"a old c", {2, 5}, U"a \n c"), std::nullopt);
  EXPECT_EQ(span_after_reflow(U"a old c", {2, 5}, U"x old c"), std::nullopt);
}

TEST(Phrases, OnlyTheCharactersThatDifferAreTouched) {
  EXPECT_THAT(edits_for(U"the end.", U"end.", U"end. More."), ElementsAre("> More."));
  EXPECT_THAT(edits_for(U"A bold word in May", U"A bold word in May", U"One bold word in March"),
              ElementsAre("y>rch", "A>One"));
  EXPECT_THAT(edits_for(U"It is due \nin May", U"due in May", U"due in June"),
              ElementsAre("May>June"));
  EXPECT_THAT(edits_for(U"Don’t stop", U"Don't stop", U"Don't go"), ElementsAre("stop>go"));
  EXPECT_THAT(edits_for(U"'a' ‘b’", U"'", U""), ElementsAre("'>", "'>"));
  EXPECT_THAT(edits_for(U"👍🏻", U"👍🏻", U"👍🏿"), ElementsAre("👍🏻>👍🏿"));
}

TEST(Phrases, TheEditsGiveTheReplacementForAnyTwoTexts) {
  std::vector<std::u32string> texts{U""};
  for (std::size_t index = 0; texts[index].size() < 3; ++index) {
    for (const char32_t character : std::u32string_view(U"ab \u0301\u200D"))
      texts.push_back(texts[index] + character);
  }
  for (const std::u32string& from : texts) {
    for (const std::u32string& to : texts)
      ASSERT_EQ(encode_utf8(edited(from, replacement_edits(from, {{0, from.size()}}, from, to))),
                encode_utf8(to))
          << encode_utf8(from);
  }
}

TEST(Markdown, MarksTheStructureAndEscapesTheText) {
  using Kind = TextBlock::Kind;
  const RichText rich{.text = "Title\nSo *very* bold here\n# no heading\n• item\na|\tb\nc\td",
                      .runs = {{{0, 5}, {.bold = true}},
                               {{15, 21}, {.bold = true}},
                               {{21, 25}, {.link = "http://x/(1)"}}},
                      .blocks = {{Kind::Heading, {0, 5}, 2},
                                 {Kind::ListItem, {39, 45}},
                                 {.kind = Kind::Cell, .span = {46, 48}},
                                 {.kind = Kind::Cell, .span = {49, 50}, .column = 1},
                                 {.kind = Kind::Cell, .span = {51, 52}, .row = 1},
                                 {.kind = Kind::Cell, .span = {53, 54}, .row = 1, .column = 1}}};
  EXPECT_EQ(markdown_of(rich),
            "## Title\n\nSo \\*very\\* **bold** [here](http://x/%281%29)\n\n\\# no heading\n\n- "
            "item\n\n| a\\| | b |\n|---|---|\n| c | d |");
  EXPECT_EQ(markdown_of({.text = "a_b\n\n* c"}), "a_b\n\n* c");
}

TEST(Moments, AreWrittenAsTheFieldWritesThem) {
  const auto written = [](const char* shown, const char* iso) {
    const std::optional<DateOrder> order = evident_order(shown);
    return order ? written_like(shown, parse_iso_moment(iso).value(), *order) : "unclear";
  };
  EXPECT_EQ(written("25.12.2020", "2027-03-09"), "09.03.2027");
  EXPECT_EQ(written("12/25/20 1:05 AM", "2027-03-09T12:30"), "03/09/27 12:30 PM");
  EXPECT_EQ(written("2020/01/02 23:05:09", "00:30"), "2020/01/02 00:30:00");
  EXPECT_EQ(written("01/02/2020", "2027-03-09"), "unclear");
  EXPECT_EQ(written("25/01/02", "2027-03-09"), "unclear");
  EXPECT_THROW(written("25 Dec 2020", "2027-03-09"), Error);
  EXPECT_THROW(parse_iso_moment("2027-02-29"), Error);
  EXPECT_FALSE(parse_iso_moment("9.3.2027"));
}

struct TextEditing : InMemory {
  TextEditing() {
    note.node.value = "one two";
    note.node.traits.set(Trait::Multiline);
  }
  Control& note = world.add(main.root, Role::Edit, "Note");
};

TEST_F(TextEditing, AReplacementOrASelectionThatTheProgramIgnoresIsAFailure) {
  note.lies = true;
  const Json reply = json({"replace", ref("Note"), "two", "three"});
  EXPECT_EQ(outcome_of(reply), "failed");
  EXPECT_EQ(reply["retry_safe"], false);
  EXPECT_EQ(outcome({"select", ref("Note"), "--text", "two"}), "not_invokable");
  EXPECT_EQ(outcome({"select", ref("Note"), "--range", "3:99"}), "bad_argument");
}

TEST_F(TextEditing, NoPartOfASecretOrOfAPasswordIsReached) {
  context.environment["DESKHAND_SECRET_KEY"] = "hunter2";
  note.node.value = "key hunter2";
  note.node.selected_text = "hunt";
  EXPECT_THAT(text({"snapshot", "--window", "Main"}), Not(HasSubstr("hunt")));
  EXPECT_EQ(outcome({"replace", ref("Note"), "2", "3"}), "policy_denied");
  note.node.value = "swordfish";
  note.node.states.set(State::Password);
  EXPECT_EQ(outcome({"select", ref("Note"), "--text", "sword"}), "policy_denied");
  EXPECT_EQ(outcome({"get", ref("Note"), "caret"}), "policy_denied");
  EXPECT_THAT(world.acted_on, IsEmpty());
}

}  // namespace
}  // namespace deskhand::test
