// After `fill` the program has the value, as if a person had typed it and left the field.
#include <string>

#include "end_to_end/scenes/scene.hpp"

namespace deskhand::test {
namespace {

TEST_P(Scenes, AFillEndsItsEditAndPressesEnterOnlyWhenAsked) {
  const std::string form = R"(
    field user ann name=User
    field host old name=Host
    button save Save
    let model old
    on host leave let model {host}
    on host enter log 'entered {host}'
    on save click log 'saved {model}'
    focus user)";
  show(form);
  const Json filled = act({"fill", "Host", "alpha", "-q"});
  EXPECT_EQ(filled["committed"], true);
  EXPECT_EQ(expanded("{model}"), "alpha");
  // Typing takes the focus, so that a following Enter cannot press another control.
  EXPECT_EQ(act({"is", filled["via"] == "keyboard" ? "Host" : "User", "focused"})["value"], true);
  act({"click", "Save", "-q"});
  EXPECT_THAT(logged(), ElementsAre("saved alpha"));

  // The field that has the focus already is left and entered again.
  play("focus host");
  EXPECT_EQ(act({"fill", "Host", "beta", "--commit", "-q"})["committed"], true);
  EXPECT_EQ(expanded("{model}"), "beta");
  EXPECT_EQ(act({"is", "Host", "focused"})["value"], true);
  EXPECT_THAT(logged(), IsEmpty());

  act({"fill", "Host", "gamma", "--submit", "-q"});
  EXPECT_THAT(logged(), ElementsAre("entered gamma"));

  show(form);
  const Words headless = in_window({"fill", "Host", "delta", "--headless", "-q"});
  if (is_page()) {
    // A browser's fields take text only from the keyboard.
    EXPECT_EQ(error_code(headless), "policy_denied");
    EXPECT_EQ(expanded("{host}"), "old");
  } else {
    Json open = json(headless);
    EXPECT_EQ(open["committed"], false);
    EXPECT_THAT(open["notes"].dump(), HasSubstr("--commit"));
    EXPECT_EQ(expanded("{host} {model}"), "delta old");
  }
  EXPECT_EQ(act({"is", "User", "focused"})["value"], true);
}

TEST_P(Scenes, AValueThatTheProgramTakesBackIsAFailure) {
  for (const std::string event : {"leave", "change after 20"}) {
    SCOPED_TRACE(event);
    show("field port 80 name=Port\nbutton save Save\nfocus save\non port " + event +
         " set port text 80");
    Json refused = failure(in_window({"fill", "Port", "x", "-q"}));
    EXPECT_EQ(refused["code"], "failed");
    EXPECT_EQ(refused["retry_safe"], false);
    EXPECT_THAT(refused["error"], HasSubstr(is({"gtk4"}) ? "2 characters" : "\"80\""));
    EXPECT_EQ(expanded("{port}"), "80");
  }
}

TEST_P(Scenes, TextArrivesAsItWasGiven) {
  show(R"(
    field name '' name=Name
    area reply '' name=Reply sends=on
    spinner weight 1.5 digits=2 name=Weight
    button save Save
    on name enter log entered
    on reply enter log sent)");
  act({"fill", "Reply", "first line\nsecond line", "-q"});
  EXPECT_EQ(expanded("{reply}"), "first line\nsecond line");

  write_file(scratch / "text", "Ann\r\n");
  act({"fill", "Name", "--file", scratch / "text", "-q"});
  EXPECT_EQ(expanded("{name}"), "Ann");
  act({"clear", "Name", "-q"});
  act({"type", "--file", scratch / "text", "--target", "Name", "-q"});
  EXPECT_EQ(expanded("{name}"), "Ann");
  write_file(scratch / "text", "Bob\n");
  act({"fill", "Reply", "--file", scratch / "text", "-q"});
  EXPECT_EQ(expanded("{reply}"), "Bob\n");

  text({"batch",
        R"([{"command": "fill", "window": ")" + window + R"(", "target": "Name", "text": 1.10}])"});
  EXPECT_EQ(expanded("{name}"), "1.10");
  act({"fill", "Weight", "2.75", "-q"});
  EXPECT_EQ(expanded("{weight}"), "2.75");
  EXPECT_THAT(logged(), IsEmpty());
}

}  // namespace
}  // namespace deskhand::test
