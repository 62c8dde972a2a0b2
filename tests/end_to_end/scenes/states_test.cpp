// A toggle runs its command, and the states that a reply gives are the program's own.
#include <string>

#include "end_to_end/scenes/scene.hpp"

namespace deskhand::test {
namespace {

TEST_P(Scenes, AToggleRunsItsCommandAndReachesTheWantedState) {
  show(R"(
    toolbar -
      tool bold Bold
    check wrap Wrap
    row -
      radio small Small state=on
      radio large Large
    on bold click log 'bold {bold.state}'
    on wrap click log 'wrap {wrap.state}'
    on large click log 'large {large.state}')");
  for (const char* name : {"Bold", "Wrap"}) {
    for (const char* verb : {"click", "check", "uncheck"}) act({verb, name, "-q"});
    // Before GTK 4.10, a toggle button that is up looks like a push button, which `check` refuses.
    if (is({"gtk4"}) && act({"find", name})["matches"][0]["actions"] == Json{"invoke"} &&
        name == std::string("Bold")) {
      EXPECT_THAT(failure(in_window({"check", name}))["hint"], HasSubstr("`click`"));
      act({"click", name, "-q"});
    } else {
      for (const char* verb : {"uncheck", "check"}) act({verb, name, "-q"});
    }
    EXPECT_EQ(act({"is", name, "checked"})["value"], true);
  }
  act({"check", "Large", "-q"});
  EXPECT_THAT(logged(), ElementsAre("bold on", "bold off", "bold on", "wrap on", "wrap off",
                                    "wrap on", "large on"));
  if (!has("mixed")) return;

  for (const std::string verb : {"uncheck", "check"}) {
    show("check all 'All rows' state=mixed");
    EXPECT_EQ(act({"is", "All rows", "checked"})["value"], false);
    EXPECT_THAT(text(in_window({"snapshot"})), HasSubstr("mixed"));
    act({verb, "All rows", "-q"});
    EXPECT_EQ(expanded("{all.state}"), verb == "check" ? "on" : "off");
  }
}

TEST_P(Scenes, RealInputIsUsedOnlyWhereTheSettingAllowsIt) {
  show("check wrap Wrap\non wrap click log 'wrap {wrap.state}'");
  Json automatic = act({"check", "Wrap", "-q"});
  EXPECT_THAT(logged(), ElementsAre("wrap on"));

  environment["DESKHAND_REAL_INPUT"] = "ask";
  if (automatic["via"] == "pointer" || automatic["via"] == "keyboard") {
    Json refused = failure(in_window({"uncheck", "Wrap", "-q"}));
    EXPECT_EQ(refused["code"], "not_invokable");
    EXPECT_EQ(refused["retry_safe"], true);
    EXPECT_THAT(refused["hint"], HasSubstr("--headed"));
    environment["DESKHAND_REAL_INPUT"] = "auto";
    EXPECT_EQ(failure(in_window({"uncheck", "Wrap", "--headless", "-q"}))["retry_safe"], true);
    EXPECT_THAT(logged(), IsEmpty());
    act({"uncheck", "Wrap", "--headed", "-q"});
  } else {
    EXPECT_EQ(act({"uncheck", "Wrap", "--headless", "-q"})["via"], automatic["via"]);
  }
  EXPECT_THAT(logged(), ElementsAre("wrap off"));
}

TEST_P(Scenes, OneControlHasTheFocusAndNoStatesContradict) {
  show(R"(
    field first '' name=First
    spinner weight 1 name=Amount
    expander more More
      label - 'Fine print'
    tabs -
      page - One
        button inner Inner
      page - Two
    table - 3)");
  const auto with_state = [&](const std::string& state) {
    const Json snapshot = act({"snapshot"});
    Words names;
    for (const Json& element : snapshot.at("elements")) {
      if (element.value("states", Json::array()).dump().find('"' + state + '"') !=
          std::string::npos)
        names.push_back(element.value("name", ""));
    }
    return names;
  };
  // The rows of a page's table cannot be selected.
  if (!is_page()) act({"select", "Item 1", "-q"});
  EXPECT_THAT(with_state("focused"), testing::SizeIs(testing::Le(1)));
  // GTK 4 moves the focus only for a click, which would press a button.
  for (const std::string& name : Words{"First", "Amount", is({"gtk4"}) ? "First" : "Inner"}) {
    EXPECT_THAT(act({"focus", name, "-q"}).dump(), Not(HasSubstr("is not focused")));
    // Swing's spinner passes the focus on to its field, which has no name.
    EXPECT_THAT(with_state("focused"), ElementsAre(is({"swing"}) && name == "Amount" ? "" : name));
  }

  act({"click", "More", "-q"});
  EXPECT_EQ(expanded("{more.state}"), "on");
  EXPECT_THAT(with_state("collapsed"), Not(Contains("More")));
  act({"click", "More", "-q"});
  EXPECT_EQ(expanded("{more.state}"), "off");
  EXPECT_THAT(with_state("expanded"), Not(Contains("More")));
}

}  // namespace
}  // namespace deskhand::test
