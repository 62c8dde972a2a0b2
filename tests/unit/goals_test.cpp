// Tests `decide`, `step` and `run` over real HTTP, with a loopback server in place of the model.

#include "base/format.hpp"
#include "features/goals/jev_client.hpp"
#include "model/trait.hpp"
#include "support/jev_server.hpp"
#include "unit/rig.hpp"

namespace deskhand::test {
namespace {

struct Goals : InMemory {
  Goals() {
    jev.point_at(context.environment);
    next.on_press = [this] { status.node.name += "+"; };
  }

  /// Runs the command, and checks that the reply does not contain the API key.
  Json run_goal(const std::string& command, JevServer::Script script,
                const Words& flags = {"--act"}) {
    jev.play(std::move(script));
    const Result result = run(Words{command, "Do it", "--window", "Main"} + flags);
    EXPECT_THAT(result.text() + serialize(result), Not(HasSubstr(jev_key)));
    Json reply = result.json();
    reply["exit"] = result.exit_code;
    return reply;
  }

  JevServer jev;
  Control& status = world.add(main.root, Role::Text, "Page ");
  Control& next = button("Next");
};

TEST_F(Goals, NothingRunsWithoutAct) {
  for (const char* command : {"decide", "step", "run"}) {
    const Json reply = run_goal(command, {{"Next"}}, {});
    EXPECT_EQ(reply["next"]["gate"], "execute");
    EXPECT_EQ(reply["next"]["command"], "click e2");
  }
  EXPECT_THAT(world.acted_on, IsEmpty());
  EXPECT_EQ(run_goal("step", {{"Next", "Next"}})["result"]["effect"], "changed");
  EXPECT_THAT(world.acted_on, ElementsAre(&next));
}

TEST_F(Goals, ARunIsExportedAsTheStepsThatItTook) {
  world.add(main.root, Role::Edit, "To");
  text({"trace", "start", "trace"});
  run_goal("run", {{"replace*To", "Next"}}, {"--act", "--text", "Ann"});
  EXPECT_THAT(text({"trace", "export", "trace"}),
              testing::EndsWith("window program\nfill To Ann\nclick Next\nexpect \"Page +\"\n"));
}

TEST_F(Goals, ARunFillsClicksAndEnds) {
  const Control& field = world.add(main.root, Role::Edit, "To");
  const Json reply =
      run_goal("run", {{"replace*To", "Next"}}, {"--act", "--text", "Ann", "--notes", "Be quick"});
  EXPECT_EQ(reply["status"], "done");
  EXPECT_THAT(each(reply["steps"], "action"), ElementsAre("fill", "click"));
  EXPECT_EQ(field.node.value, "Ann");
  EXPECT_THAT(jev.requests().at(1),
              testing::AllOf(HasSubstr("noul"), HasSubstr("\"Ann\""), HasSubstr("Be quick")));
  EXPECT_EQ(run_goal("run", {{"replace*To"}})["status"], "escalate");
}

TEST_F(Goals, EachGateStopsARun) {
  button("Delete all");
  const std::vector<std::pair<JevServer::Script, std::string>> cases{
      {{{"Next"}, 0.6}, "confirm"},    {{{"Next"}, 1, 0.3}, "confirm"},
      {{{"Delete"}, 1, 0}, "confirm"}, {{{"Next"}, 0.4}, "escalate"},
      {{{"done"}, 0.6}, "escalate"},   {{{"impossible"}}, "abort"},
      {{{"click_e99"}}, "escalate"},   {{{"Next"}, 1.5}, "escalate"},
      {{{"Next"}, 1, -1}, "escalate"}};
  for (const auto& [script, ending] : cases) {
    const Json reply = run_goal("run", script);
    EXPECT_EQ(reply["status"], ending) << reply;
    EXPECT_EQ(reply["exit"], 1);
  }
  EXPECT_THAT(world.acted_on, IsEmpty());
}

TEST_F(Goals, AYesThatDestroysNeedsConfirmingAndItsCancelDoesNot) {
  FakeWindow& dialog = world.open("Question", &main);
  world.add(dialog.root, Role::Text, "Permanently delete 3 files?");
  world.add(dialog.root, Role::Button, "Yes");
  world.add(dialog.root, Role::Button, "Cancel").on_press = [&] { world.close(dialog); };
  world.add(dialog.root, Role::Button, "No");
  for (const char* answer : {"Yes", "\"No\""}) {
    const Json reply = run_goal("run", {{answer}, 1, 0});
    EXPECT_EQ(reply["status"], "confirm");
    EXPECT_THAT(reply["next"].value("reason", ""), HasSubstr("delete 3 files"));
  }
  EXPECT_EQ(run_goal("run", {{"Cancel", "Next"}})["status"], "done");
}

TEST_F(Goals, AMalformedAnswerNeverExecutes) {
  const std::string pick =
      R"({"answers":{"step":{"type":"choice","choice":"click_e2","confidence":1}}})";
  for (
      const std::string& body : Words{
          "", "<html>\xFF", "[]", "5", R"({"answers":null})", R"({"answers":[1]})",
          R"({"answers":{"step":7,"destructive":7}})",
          R"({"answers":{"step":{"type":"noul","choice":"click_e2","confidence":1}}})",
          R"({"answers":{"step":{"type":"choice","choice":"click_e2"},"destructive":{"type":"noul","noul":"0"}}})",
          std::string(100'000, '[')}) {
    EXPECT_EQ(run_goal("run", {.canned = {{200, body}}})["status"], "escalate") << body;
    EXPECT_EQ(run_goal("run", {.canned = {{200, pick}, {200, body}}})["status"], "escalate")
        << body;
  }
  EXPECT_THAT(world.acted_on, IsEmpty());
}

TEST_F(Goals, TheServicesErrorsEndAsTheyShould) {
  const Json refused = run_goal(
      "run", {.canned = {{401, formatted(R"({{"error":{{"message":"bad key {}"}}}})", jev_key)}}});
  EXPECT_EQ(refused["code"], "access_denied");
  EXPECT_THAT(refused.value("error", ""), HasSubstr("401: \"bad key"));
  EXPECT_EQ(jev.requests().size(), 1U);

  const Canned broken{500, "oops", "retry-after-ms: 1\r\n"};
  EXPECT_EQ(run_goal("run", {.canned = {broken, broken, broken}})["code"], "failed");
  EXPECT_THAT(jev.requests(),
              ElementsAre(Not(HasSubstr("Retry-Count")), HasSubstr("X-TypeSafe-Retry-Count: 1"),
                          HasSubstr("Count: 2")));

  const Clock::time_point start = Clock::now();
  EXPECT_EQ(run_goal("run", {.canned = {{429, "", "Retry-After: 2\r\n"}}})["status"], "done");
  EXPECT_GE(time_since(start), Duration{2000});
  EXPECT_EQ(run_goal("run", {.canned = {{429, "", "Retry-After: 50\r\n"}}},
                     {"--max-seconds", "40"})["hint"],
            "try again in 50 s");

  EXPECT_EQ(run_goal("run", {.canned = {{307, "", "Location: /elsewhere\r\n"}}})["code"], "failed");
  EXPECT_EQ(run_goal("run", {.canned = {{0}}}, {"--max-seconds", "2"})["code"], "timeout");
  EXPECT_THAT(world.acted_on, IsEmpty());
}

TEST_F(Goals, AStalledAttemptIsTriedAgain) {
  EXPECT_EQ(run_goal("run", {.canned = {{0}}})["status"], "done");
}

TEST_F(Goals, AFailureAfterAStepKeepsTheSteps) {
  next.on_press = [this] { jev.play({.canned = {{403, "no"}}}); };
  const Json reply = run_goal("run", {{"Next"}});
  EXPECT_EQ(reply["status"], "failed");
  EXPECT_EQ(reply["retry_safe"], false);
  EXPECT_EQ(reply["steps"].size(), 1U);
}

TEST_F(Goals, ARunIsBounded) {
  EXPECT_EQ(run_goal("run", {Words(30, "Next")})["status"], "out_of_steps");
  EXPECT_EQ(world.acted_on.size(), 10U);
  EXPECT_EQ(run_goal("run", {Words(2, "Next")}, {"--act", "--max-steps", "2"})["status"], "done");
  EXPECT_EQ(run_goal("run", {}, {"--max-steps", "21"})["code"], "bad_argument");
  EXPECT_EQ(run_goal("run", {}, {"--max-seconds", "121"})["code"], "bad_argument");
  button("Nothing");
  EXPECT_EQ(run_goal("run", {{"Nothing", "Nothing", "Next", "Nothing"}})["status"], "done");
  const Json stuck = run_goal("run", {Words(9, "Nothing")});
  EXPECT_EQ(stuck["status"], "stuck");
  EXPECT_EQ(stuck["steps"].size(), 3U);
}

TEST_F(Goals, ARunKeepsToItsFirstWindow) {
  next.on_press = [this] { world.add(world.open("Main").root, Role::Button, "Stranger"); };
  EXPECT_EQ(run_goal("run", {{"Next", "Stranger"}})["status"], "escalate");
  EXPECT_THAT(jev.requests().back(), Not(HasSubstr("Stranger")));
}

TEST_F(Goals, WhatChangedSinceTheDecisionIsNotActedOn) {
  Control& row = world.add(main.root, Role::ListItem, "Alice");
  EXPECT_EQ(
      run_goal("step", {.plan = {"Next"},
                        .before_step = [&] { row.node.states.set(State::Selected); }})["status"],
      "escalate");
  EXPECT_EQ(run_goal("step", {.plan = {"Next"},
                              .before_step = [&] { next.node.name = "Finish"; }})["status"],
            "escalate");
  EXPECT_THAT(world.acted_on, IsEmpty());
}

TEST_F(Goals, ADialogWhoseTextChangedIsNotAnswered) {
  FakeWindow& dialog = world.open("Progress", &main);
  Control& label = world.add(dialog.root, Role::Text, "Ready");
  world.add(dialog.root, Role::Button, "OK");
  EXPECT_EQ(run_goal("step", {.plan = {"OK"},
                              .before_step = [&] { label.node.name = "Go on?"; }})["status"],
            "escalate");
  EXPECT_THAT(world.acted_on, IsEmpty());
}

TEST_F(Goals, ReplacingADocumentNeedsConfirming) {
  Control& page = world.add(main.root, Role::Edit, "Letter");
  page.node.traits.set(Trait::Multiline);
  page.node.value = "unsaved";
  EXPECT_EQ(run_goal("step", {{"replace*Letter"}}, {"--act", "--text", "hi"})["status"], "confirm");
}

TEST_F(Goals, ADryRunPrintsWhatIsSentWithinTheOptionLimit) {
  for (int count = 0; count < 600; ++count)
    button(formatted("Button {} {}", count, std::string(200, 'x')));
  button("Do it");
  const Json dry = run_goal("run", {}, {"--act", "--dry-run"});
  EXPECT_THAT(jev.requests(), IsEmpty());
  EXPECT_EQ(dry["requests"][0]["questions"]["step"]["criteria"].size(), 255U);
  EXPECT_EQ(run_goal("decide", {{"Do it"}}, {})["next"]["name"], "Do it");
  EXPECT_THAT(jev.requests().at(0), testing::EndsWith("\r\n\r\n" + dry["requests"][0].dump()));
}

TEST_F(Goals, ManyLongNamesAreCutToTheTokenLimitBeforeTheyAreSent) {
  std::string name;
  for (int count = 0; count < 130; ++count) name += "漢";
  Control& group = world.add(main.root, Role::Group, "");
  for (int count = 0; count < 250; ++count)
    world.add(world.add(group, Role::ListItem, name + std::to_string(count)), Role::Button, name);
  button("Do it");
  const Json dry = run_goal("decide", {}, {"--dry-run"});
  const Json reply = run_goal("decide", {{"Do it"}}, {});
  EXPECT_EQ(reply["next"]["name"], "Do it");
  EXPECT_THAT(reply["notes"].dump(), HasSubstr("possible steps were not offered"));
  const Json& offered = dry["requests"][0]["questions"]["step"]["criteria"];
  EXPECT_THAT(offered.size(), testing::AllOf(testing::Gt(100U), testing::Lt(255U)));
  EXPECT_THAT(jev.requests(),
              ElementsAre(testing::EndsWith(dry["requests"][0].dump()), HasSubstr("destructive")));
}

TEST_F(Goals, ARequestThatTheServiceFindsTooLongIsSentAgainSmaller) {
  for (int count = 0; count < 200; ++count)
    button(formatted("Button {} {}", count, std::string(40, 'x')));
  Control& wanted = button("Do it");
  wanted.on_press = next.on_press;
  const Json reply = run_goal("run", {.plan = {"Do it"}, .max_tokens = 4000});
  EXPECT_EQ(reply["status"], "done");
  EXPECT_THAT(world.acted_on, ElementsAre(&wanted));
  EXPECT_THAT(reply["notes"].dump(), HasSubstr("lines of the view were not sent"));
  const Words requests = jev.requests();
  ASSERT_GT(requests.size(), 3U);
  EXPECT_LT(requests.at(1).size(), requests.at(0).size() * 3 / 4);
  // The second decision keeps the lower limit, so it takes only the last request.
  EXPECT_THAT(requests.at(requests.size() - 2), HasSubstr("noul"));
  EXPECT_THAT(requests.back(), HasSubstr(" more lines"));
}

TEST_F(Goals, ARequestThatCannotShrinkFailsWithTheServicesReason) {
  const std::string notes(3000, 'n');
  const Json reply =
      run_goal("run", {.plan = {"Next"}, .max_tokens = 1000}, {"--act", "--notes", notes});
  EXPECT_EQ(reply["code"], "too_large");
  EXPECT_THAT(reply.value("error", ""), HasSubstr("400: \"max_tokens_exceeded\""));
  EXPECT_THAT(reply.value("hint", ""), HasSubstr("shorten the goal"));
  EXPECT_THAT(jev.requests(), ElementsAre(HasSubstr(notes)));
  EXPECT_THAT(world.acted_on, IsEmpty());
}

TEST_F(Goals, TheKeyGoesOnlyToASafeAddress) {
  for (const char* address : {"http://example.invalid", "http://127.0.0.1.example.invalid",
                              "http://127.0.0.1:1@example.invalid", "file:///x", "https://", "x"}) {
    context.environment["TYPESAFE_BASE_URL"] = address;
    EXPECT_EQ(run_goal("decide", {}, {"--dry-run"})["code"], "bad_argument") << address;
  }
  jev.point_at(context.environment);
  context.environment["TYPESAFE_API_KEY"] = "a\r\nHost: b";
  EXPECT_EQ(run_goal("decide", {}, {})["code"], "access_denied");
  EXPECT_THAT(jev.requests(), IsEmpty());
}

TEST(RetryAfter, IsReadInEachOfItsForms) {
  EXPECT_EQ(pause_asked_for("Retry-After: 9\r\nretry-after-ms: 250\r\n", 0), Duration{250});
  EXPECT_EQ(pause_asked_for("retry-after: Thu, 29 Feb 2024 12:00:30 GMT\r\n", 1'709'208'000'000),
            Duration{30'000});
  EXPECT_EQ(pause_asked_for("Retry-After: soon\r\n", 0), std::nullopt);
}

}  // namespace
}  // namespace deskhand::test
