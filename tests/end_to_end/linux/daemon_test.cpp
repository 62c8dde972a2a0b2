// Tests the state that the daemon keeps between commands, and goals in a real program.

#include <csignal>
#include <filesystem>

#include "end_to_end/linux/on_x11.hpp"
#include "support/jev_server.hpp"

namespace deskhand::test {
namespace {

class WithDaemon : public OnX11 {
 protected:
  void SetUp() override {
    OnX11::SetUp();
    daemon = json({"daemon", "start"}).at("pid");
  }
  void TearDown() override {
    text({"daemon", "stop"});
    OnX11::TearDown();
  }

  pid_t daemon = 0;
};

TEST_F(WithDaemon, TheScreenIsKeptAwakeUntilCommandsStop) {
  environment["DESKHAND_KEEP_AWAKE_SECONDS"] = "0";
  in_background(fixture("screen_saver"));
  ASSERT_TRUE(file_eventually_has(scratch / "log", "ready"));
  text({"windows"});
  EXPECT_EQ(content_of(scratch / "log"), "ready\n");
  environment["DESKHAND_KEEP_AWAKE_SECONDS"] = "0.2";
  text({"windows"});
  EXPECT_TRUE(file_eventually_has(scratch / "log", "ready\ninhibited by deskhand\nreleased\n"));
  environment.erase("DESKHAND_KEEP_AWAKE_SECONDS");
  text({"windows"});
  text({"windows"});
  EXPECT_EQ(json({"daemon", "status"})["awake"], true);
  EXPECT_EQ(lines_of(content_of(scratch / "log")).size(), 4U);
}

TEST_F(WithDaemon, NotificationsAreHeardBetweenCommandsAndFilteredForEachCaller) {
  in_background({"dunst"});
  EXPECT_TRUE(eventually(
      [&] { return try_deskhand({"desktop", "run", "--", "dunstctl", "count"}).exit_code == 0; }));
  run_on_desktop({"notify-send", "--urgency", "critical", "--app-name", "mail", "Hush"});
  run_on_desktop({"notify-send", "--urgency", "critical", "--app-name", "clock", "Noon"});
  const auto titles = [&] {
    return each(json({"notifications", "list"})["notifications"], "title");
  };
  EXPECT_TRUE(eventually([&] { return titles() == Words{"Hush", "Noon"}; }));
  environment["DESKHAND_ALLOWED_APPS"] = "clock";
  EXPECT_THAT(titles(), ElementsAre("Noon"));
  text({"notifications", "dismiss", "--all"});
  environment.erase("DESKHAND_ALLOWED_APPS");
  EXPECT_THAT(titles(), ElementsAre("Hush"));
}

TEST_F(WithDaemon, ItsSocketIsPrivateAndTheCallersFolderApplies) {
  using std::filesystem::perms;
  int sockets = 0;
  for (const auto& file : std::filesystem::directory_iterator(scratch / "state/daemon")) {
    if (!file.is_socket()) continue;
    ++sockets;
    EXPECT_EQ(file.status().permissions(), perms::owner_read | perms::owner_write);
  }
  EXPECT_EQ(sockets, 1);
  run({"env", "--chdir", scratch.folder(), DESKHAND_PROGRAM, "capture", "--out", "here.png"});
  EXPECT_TRUE(std::filesystem::exists(scratch / "here.png"));
  EXPECT_EQ(json({"daemon", "status"})["commands"], 1);
}

TEST_F(WithDaemon, AnInterruptReachesItAndAFrozenOneCostsNoHang) {
  const auto waiting = [&](int count) {
    RunningProcess running =
        start({DESKHAND_PROGRAM, "--json", "wait", "never", "--timeout", "3600"});
    EXPECT_TRUE(eventually([&] { return json({"daemon", "status"})["commands"] == count; }));
    return running;
  };
  const RunningProcess interrupted = waiting(1);
  kill(static_cast<pid_t>(interrupted.pid), SIGINT);
  EXPECT_THAT(interrupted.try_finish().output, HasSubstr("cancel"));

  const RunningProcess left_waiting = waiting(2);
  kill(daemon, SIGSTOP);
  EXPECT_EQ(text({"windows"}), "no windows\n");
  EXPECT_THAT(left_waiting.try_finish().output, HasSubstr("fell silent"));
  kill(daemon, SIGCONT);
}

TEST_F(OnX11, ARunAddsInARealCalculator) {
  JevServer jev;
  jev.point_at(environment);
  jev.play({{R"(click*"7")", R"(click*"+")", R"(click*"8")", R"(click*"=")"}});
  const std::string window = launch({"galculator"})["ref"];
  EXPECT_THAT(text({"run", "Add 7 and 8", "--window", window, "--act"}), HasSubstr("done:"));
  EXPECT_EQ(text({"read", "edit:", "--window", window}), "15\n");
}

TEST_F(OnX11, TheOfficialClientsAskTheirUserBeforeADestructiveStep) {
  JevServer jev;
  jev.point_at(environment);
  jev.play({.plan = {"click*Nothing"}, .danger = 0.9});
  launch(fixture("gtk3"));
  const Json calls =
      Json::parse(R"([{"name":"run","arguments":{"goal":"Go","window":"Fixture","act":true}}])");
  for (const char* era : {"sdk", "legacy", "modern"}) {
    for (const std::string answer : {"", "decline", "accept"}) {
      write_file(scratch / "log", "");
      environment["USERS_ANSWER"] = answer;
      const Json seen = try_call_tools(era, calls);
      EXPECT_EQ(seen["replies"][0]["failed"], answer != "accept") << era;
      EXPECT_EQ(seen["questions"].size(), answer.empty() ? 0U : 1U) << era;
      EXPECT_EQ(content_of(scratch / "log"), answer == "accept" ? "clicked Nothing\n" : "") << era;
      EXPECT_THAT(seen["replies"][0].value("text", ""),
                  HasSubstr(answer == "accept" ? "done:" : "confirm:"));
    }
  }
}

}  // namespace
}  // namespace deskhand::test
