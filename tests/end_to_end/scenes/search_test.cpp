// Searches cover long texts and long tables, and names match as a person reads them.
#include <string>

#include "end_to_end/scenes/scene.hpp"

namespace deskhand::test {
namespace {

TEST_P(Scenes, ASearchCoversALongTextAndALongTable) {
  const Words briefly{"--timeout", "0", "--deadline", "400"};
  std::string filler;
  for (int count = 0; count < 700; ++count) filler += "all is well ";
  show("scroll -\n  area - '" + filler + "ERROR-42 " + filler + "' name=Log");
  EXPECT_THAT(act({"find", "ERROR-42"})["matches"].dump(), HasSubstr("well ERROR-42 all"));
  EXPECT_EQ(error_code(in_window(Words{"wait", "ERROR-42", "--gone"} + briefly)), "timeout");
  act(Words{"wait", "ERROR-43", "--gone"} + briefly);

  show("table - 2100");
  for (const Words& last : {Words{"Item 2099"}, Words{"--target", "Item 2099"}})
    EXPECT_EQ(error_code(in_window(Words{"wait", "--gone"} + last + briefly)), "timeout");
  const Json found = act({"find", "Item 2099", "--deadline", "400"});
  if (is({"gtk4"})) {
    // This list has no objects for the rows that are far from the screen.
    EXPECT_EQ(found["complete"], false);
    EXPECT_THAT(found["notes"].dump(), HasSubstr("scrolled to"));
    EXPECT_EQ(error_code(in_window(Words{"read", "Item 2100"} + briefly)), "timeout");
    return;
  }
  EXPECT_THAT(each(found["matches"], "name"), ElementsAre("Item 2099"));
  EXPECT_THAT(act(Words{"read", "Item 2099"} + briefly)["text"], HasSubstr("20990 kg"));
  act(Words{"wait", "Item 2100", "--gone"} + briefly);
}

TEST_P(Scenes, ASelectorTakesTheClosestNameAndNoLookAlike) {
  show(
      "button accent 'Cafe\u0301'\n"
      "button quote 'Don’t keep'\n"
      "button plain reportv2\n"
      "button dots Export...\n"
      "button exact Export\n"
      "on accent click log accent\n"
      "on quote click log quote\n"
      "on plain click log plain\n"
      "on dots click log dots\n"
      "on exact click log exact");
  for (const char* name : {"CAFÉ", "Don't keep", "Export", "Export…"}) act({"click", name, "-q"});
  for (const char* name : {"report_v2", "report&v2"})
    EXPECT_EQ(error_code(in_window({"click", name, "--timeout", "0"})), "not_found");
  EXPECT_THAT(logged(), ElementsAre("accent", "quote", "exact", "dots"));
}

}  // namespace
}  // namespace deskhand::test
