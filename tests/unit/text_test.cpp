// UTF-8 decoding, lower case, and the case folding with which names are compared.
#include "base/text.hpp"

#include "model/cells.hpp"
#include "model/key.hpp"
#include "model/policy.hpp"
#include "unit/rig.hpp"

namespace deskhand::test {
namespace {

TEST(Utf8, EachByteOfAnInvalidSequenceBecomesOneReplacementCharacter) {
  // A lone continuation byte, overlong forms, a surrogate, a code above U+10FFFF, and cut
  // sequences.
  for (const std::string bytes :
       {"\x80", "\xC0\xAF", "\xE0\x9F\xBF", "\xF0\x8F\xBF\xBF", "\xED\xA0\x80", "\xF4\x90\x80\x80",
        "\xFF", "\xE2\x82", "\xF0\x9F\x98"}) {
    const std::u32string replaced(bytes.size(), U'\uFFFD');
    EXPECT_FALSE(is_valid_utf8(bytes));
    EXPECT_EQ(decode_utf8(bytes), replaced);
    EXPECT_EQ(fold_case("É" + bytes + "Z"), "é" + encode_utf8(replaced) + "z");
    EXPECT_EQ(lower_case(bytes + "Z"), encode_utf8(replaced) + "z");
  }
}

TEST(Utf8, CharactersAtTheLimitsOfEachLengthAreDecodedAsTheyWereEncoded) {
  const std::u32string characters{0,      0x7F,   0x80,   0x7FF,   0x800,   0xD7FF,
                                  0xE000, 0xFFFE, 0xFFFF, 0x10000, 0x10FFFF};
  EXPECT_EQ(encode_utf8(characters).size(), 29U);
  EXPECT_EQ(decode_utf8(encode_utf8(characters)), characters);
}

TEST(CaseFolding, MakesEquivalentSpellingsEqual) {
  EXPECT_EQ(fold_case("STRASSE"), fold_case("Straße"));
  EXPECT_EQ(fold_case("CAFE\u0301"), "café");
  EXPECT_EQ(fold_case("ΟΔΟΣ"), fold_case("οδος"));
  EXPECT_EQ(fold_case("\u1112\u1161\u11AB"), "\uD55C");
  EXPECT_EQ(fold_case("α\u0345\u0301"), fold_case("\u1FB4"));
  EXPECT_EQ(fold_case("İptal"), "iptal");
  EXPECT_EQ(fold_case("I\u0307ptal"), "iptal");
}

TEST(CaseFolding, KeepsAccentsAndEverythingAfterANulCharacter) {
  using namespace std::string_literals;
  EXPECT_NE(fold_case("Café"), fold_case("Cafe"));
  EXPECT_FALSE(contains_ignoring_case("Cafe\u0301 noir", "cafe"));
  EXPECT_EQ(fold_case("x²"), "x²");
  EXPECT_EQ(fold_case("É\0É"s), "é\0é"s);
}

TEST(CaseFolding, SortsALongRunOfCombiningMarksInShortParts) {
  const auto repeated = [](const std::string& part, int count) {
    std::string text;
    for (; count > 0; --count) text += part;
    return text;
  };
  EXPECT_EQ(fold_case(repeated("\u0301\u0316", 30)),
            repeated(repeated("\u0316", 15) + repeated("\u0301", 15), 2));
}

TEST(LowerCase, MapsEachCapitalToOneLetterAndChangesNothingElse) {
  EXPECT_EQ(lower_case("AZ ÉŸ БЛОКНОТ ΔΆ Ա İ"), "az éÿ блокнот δά ա i");
  for (const std::string text : {"ß", "ﬀ", "\u212A", "\u017F", "e\u0301", "@[`{"})
    EXPECT_EQ(lower_case(text), text);
}

TEST(LowerCase, KeepsGuardsKeysAndAddressesApartFromTheirLookAlikes) {
  const ProgramList allowed("kcalc;strasse;блокнот");
  EXPECT_TRUE(allowed.has("KCalc.EXE"));
  EXPECT_TRUE(allowed.has("Блокнот"));
  EXPECT_FALSE(allowed.has("\u212Acalc"));
  EXPECT_FALSE(allowed.has("straße"));
  EXPECT_TRUE(policy_of({{"DESKHAND_READ_ONLY", "oﬀ"}}).read_only);
  EXPECT_EQ(to_string(parse_keys(Words{"Ctrl+ß"}).front()), "Ctrl+ß");
  EXPECT_FALSE(parse_cell("ß1").has_value());
}

using UnicodeSelectors = InMemory;

TEST_F(UnicodeSelectors, MatchAcrossCaseFoldingAndNormalisation) {
  const Control& street = button("Straße");
  const Control& cafe = button("Cafe\u0301");
  button("Cafe");
  run({"click", "STRASSE", "--window", "Main"});
  run({"click", "Café", "--window", "Main"});
  EXPECT_THAT(world.acted_on, ElementsAre(&street, &cafe));
}

TEST_F(UnicodeSelectors, RefuseToChooseBetweenNamesThatFoldAlike) {
  button("Große Maße");
  button("Große Masse");
  EXPECT_EQ(outcome({"click", "GROSSE MASSE", "--window", "Main"}), "ambiguous");
  EXPECT_THAT(world.acted_on, IsEmpty());
}

TEST_F(UnicodeSelectors, PreferANameThatDiffersOnlyInCase) {
  const Control& sizes = button("Maße");
  const Control& mass = button("Masse");
  Control& bar = world.add(main.root, Role::MenuBar, "");
  const auto item = [&](const std::string& name) {
    Control& added = world.add(bar, Role::MenuItem, name);
    added.node.actions.set(Action::Invoke);
    return &added;
  };
  const Control* fine = item("Buße");
  item("Busse");
  run({"click", "maße", "--window", "Main"});
  run({"click", "masse", "--window", "Main"});
  run({"menu", "buße", "--window", "Main"});
  EXPECT_THAT(world.acted_on, ElementsAre(&sizes, &mass, fine));
  world.open("Maße");
  world.open("Masse");
  EXPECT_EQ(json({"snapshot", "--window", "maße"}).at("window").at("title"), "Maße");
}

}  // namespace
}  // namespace deskhand::test
