// The contract for the owner's guards, for the daemon, and for goals that a model pursues.

#include <algorithm>
#include <filesystem>
#include <thread>

#include "base/format.hpp"
#include "base/text.hpp"
#include "end_to_end/contract.hpp"
#include "support/jev_server.hpp"

namespace deskhand::test {
namespace {

TEST_P(Guards, AnAllowlistHidesAndSparesASecondProgram) {
  const Json own = json({"windows"})["windows"].at(0);
  const Json editor = launch(editor_command());
  const std::string other = editor["ref"];
  text({"windows", "move", other, own["rect"]["x"].dump(), own["rect"]["y"].dump()});
  text({"type", "hush", "--window", other, "-q"});
  text({"key", "Mod+A", "Mod+C", "--window", other, "-q"});
  ASSERT_TRUE(eventually([&] { return text({"clipboard", "get"}) == "hush\n"; }));
  const std::string field =
      json({"find", "hush", "--type", "Edit", "--window", other})["matches"].at(0)["ref"];
  const Json place = json({"windows", "focus", other})["window"]["rect"];
  const std::string point =
      formatted("virtual@{},{}", place.value("x", 0) + 150, place.value("y", 0) + 150);

  // The daemon has no policy of its own, and must take the caller's.
  text({"daemon", "start"});
  environment["DESKHAND_ALLOWED_APPS"] = own["process"];
  for (const char* without_daemon : {"1", "0"}) {
    environment["DESKHAND_NO_DAEMON"] = without_daemon;
    EXPECT_THAT(each(json({"windows"})["windows"], "ref"), ElementsAre(window));
    EXPECT_THAT(json({"find", "hush"})["matches"], IsEmpty());
    for (const Words& words :
         {Words{"read", field}, Words{"fill", field, "x"}, Words{"snapshot", "--window", other},
          Words{"type", "x"}, Words{"click", point}, Words{"capture"}, Words{"clipboard", "get"},
          Words{"launch"} + editor_command(), Words{"quit", other, "--force"}})
      EXPECT_EQ(error_code(words), "policy_denied");
  }
  // Where the editor's white page covers the fixture, the picture must show the fixture's own
  // background, or black.
  EXPECT_NE(colour_in(json({"capture", window})["path"], 3, 200), 0xFFFFFFU);
  EXPECT_EQ(error_code({"key", lacks(Gap::IsOnMac) ? "Cmd+Space" : "Super", "--window", window}),
            "policy_denied");
  EXPECT_EQ(outcome_of(act({"click", "Count", "--headed"})), "changed");
  act({"type", "ok", "--target", "Name", "--submit"});
  EXPECT_THAT(logged(), testing::IsSupersetOf({"clicked Count", "submitted ok"}));
  text({"clipboard", "set", "mine"});
  EXPECT_EQ(text({"clipboard", "get"}), "mine\n");

  environment.erase("DESKHAND_ALLOWED_APPS");
  environment["DESKHAND_READ_ONLY"] = "1";
  EXPECT_EQ(error_code(in_window({"click", "Count"})), "policy_denied");
  EXPECT_EQ(text({"read", field}), "hush\n");
}

TEST_P(Guards, ASecretReachesItsFieldAndNothingElse) {
  const std::string value = "c0rrect h0rse";
  environment["DESKHAND_SECRET_PIN"] = value;
  std::string said = text({"daemon", "start"});
  said += text({"fill", "Password", "--secret", "PIN", "--window", window});
  EXPECT_THAT(logged(), Contains("password " + value));
  EXPECT_EQ(error_code(in_window({"fill", "Name", "--secret", "PIN"})), "policy_denied");
  environment["DESKHAND_APPS_FOR_PIN"] = json({"windows"})["windows"].at(0)["process"];
  said += text({"fill", "Name", "--secret", "PIN", "--window", window, "--headed"});
  said += text({"key", "Enter", "--window", window});
  said += text({"read", "Name", "--window", window});
  EXPECT_THAT(logged(), Contains("submitted " + value));

  environment["COPY"] = value;
  environment["TYPESAFE_API_KEY"] = "an0ther h0rse";
  environment["PLAIN"] = "plain to see";
  const std::string log =
      json(Words{"launch", "--timeout", "0", "--"} + environment_printer()).at("log");
  EXPECT_TRUE(
      eventually([&] { return content_of(log).find("plain to see") != std::string::npos; }));
  text({"daemon", "stop"});
  for (const auto& file : std::filesystem::recursive_directory_iterator(scratch / "state")) {
    if (file.is_regular_file()) said += content_of(file.path().string());
  }
  EXPECT_THAT(said, testing::AllOf(HasSubstr("[secret PIN]"), Not(HasSubstr("h0rse"))));
}

TEST_P(Guards, TheDaemonIsOptionalAndServesOnlyItsOwnBuild) {
  const auto served = [&] { return json({"daemon", "status"}).value("commands", -1); };
  EXPECT_EQ(served(), -1);
  const Json started = json({"daemon", "start"});
  EXPECT_EQ(json({"daemon", "start"})["pid"], started["pid"]);
  const std::string view = text({"snapshot", "--window", window});
  EXPECT_EQ(served(), 1);

  const std::string other_build = scratch / "other.exe";
  std::filesystem::copy_file(DESKHAND_PROGRAM, other_build);
  std::filesystem::last_write_time(
      other_build, std::filesystem::last_write_time(other_build) - std::chrono::hours{100});
  EXPECT_EQ(run({other_build, "snapshot", "--window", window}).output, view);
  EXPECT_THAT(run({other_build, "daemon", "status"}).output, HasSubstr("another build"));
  EXPECT_EQ(served(), 1);

  kill_process(started["pid"]);
  EXPECT_EQ(text({"snapshot", "--window", window}), view);
  EXPECT_EQ(served(), -1);
}

TEST_P(Guards, ACallThatADialogHoldsUpOutlivesItsCommandInTheDaemon) {
  text({"daemon", "start"});
  EXPECT_EQ(outcome_of(act({"click", "Ask"})), "dialog");
  EXPECT_EQ(outcome_of(act({"click", "Yes"})), "closed");
  EXPECT_EQ(outcome_of(act({"click", "button:Count"})), "changed");
  EXPECT_THAT(logged(), testing::IsSupersetOf({"answer yes", "clicked Count"}));
  EXPECT_EQ(json({"daemon", "status"})["commands"], 3);
}

TEST_P(Guards, EightClientsLoseNothingAndRepeatNothingWhileTheDaemonIsKilled) {
  constexpr std::size_t clients = 8;
  const std::string name = ref("Name:");
  std::int64_t daemon = json({"daemon", "start"})["pid"];
  std::atomic<bool> is_over{false};
  std::vector<std::vector<Json>> replies(clients);
  std::vector<std::thread> threads;
  threads.reserve(clients);
  for (std::size_t client = 0; client < clients; ++client) {
    threads.emplace_back([&, client] {
      while (!is_over) {
        // The fixture logs only changes. The second value makes a repeated batch log the first
        // value again.
        Json steps;
        for (const char* half : {"a", "b"})
          steps.push_back({{"command", "fill"},
                           {"target", name},
                           {"text", formatted("{}-{}{}", client, replies[client].size(), half)},
                           {"deadline", 200}});
        replies[client].push_back(
            Json::parse(try_run({DESKHAND_PROGRAM, "--json", "batch", steps.dump(), "-q"}).output));
      }
    });
  }
  for (int round = 0; round < 3; ++round) {
    EXPECT_TRUE(eventually([&] { return json({"daemon", "status"}).value("commands", 0) >= 4; }));
    kill_process(daemon);
    daemon = json({"daemon", "start"}).value("pid", daemon);
  }
  is_over = true;
  for (std::thread& thread : threads) thread.join();

  const Words log = logged();
  int in_doubt = 0;
  for (std::size_t client = 0; client < clients; ++client) {
    for (std::size_t turn = 0; turn < replies[client].size(); ++turn) {
      const Json& reply = replies[client][turn];
      const auto times = [&](char half) {
        return std::ranges::count(log, formatted("name {}-{}{}", client, turn, half));
      };
      const bool is_sure = reply.contains("results");
      in_doubt += is_sure ? 0 : 1;
      EXPECT_TRUE(is_sure || reply["retry_safe"] == false) << reply;
      EXPECT_TRUE(is_sure ? times('a') == 1 && times('b') == 1 : times('a') <= 1 && times('b') <= 1)
          << reply;
    }
  }
  EXPECT_GT(in_doubt, 0);
}

TEST_P(Guards, ARunWorksAFormAndItsDialog) {
  JevServer jev;
  jev.point_at(environment);
  jev.play({{"replace*Name", "check*Gift wrap", "click*Ask", "click*Yes"}});
  const Json reply =
      act({"run", "Order it for Ann, wrapped", "--text", "Ann", "--act", "--max-seconds", "120"});
  EXPECT_EQ(reply["status"], "done");
  EXPECT_THAT(each(reply["steps"], "effect"),
              ElementsAre("changed", "changed", "dialog", "closed"));
  EXPECT_THAT(logged(), testing::IsSupersetOf({"name Ann", "wrap True", "answer yes"}));
  EXPECT_THAT(join(jev.requests(), ""), Not(HasSubstr("hunter")));
}

}  // namespace
}  // namespace deskhand::test
