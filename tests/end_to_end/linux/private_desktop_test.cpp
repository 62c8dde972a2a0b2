// Tests private desktops, and the search for a desktop when the environment names none.
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

#include "end_to_end/driver.hpp"
#include "end_to_end/official_client.hpp"
#include "os/linux/proc.hpp"

namespace deskhand::test {
namespace {

class PrivateDesktops : public Driver {
 protected:
  void TearDown() override {
    for (const std::string& name : each(json({"desktop", "list"})["desktops"], "name")) {
      text({"desktop", "stop", name});
    }
  }

  /// Counts the processes that this test started. Each of them inherits the test's state folder.
  std::size_t processes_left() const {
    return static_cast<std::size_t>(
        std::ranges::count_if(processes_of_this_user(), [&](const ProcessInfo& process) {
          return variable(environment_of(process.id.pid), "DESKHAND_STATE") == scratch / "state";
        }));
  }

  /// Kills the server of this name on the test's own desktop.
  void kill_own(const std::string& command) const {
    const std::vector<ProcessInfo> processes = processes_of_this_user();
    const auto server = std::ranges::find_if(processes, [&](const ProcessInfo& process) {
      return process.command == command &&
             variable(environment_of(process.id.pid), "DESKHAND_STATE") == scratch / "state";
    });
    ASSERT_NE(server, processes.end());
    kill(static_cast<pid_t>(server->id.pid), SIGKILL);
    ASSERT_TRUE(eventually([&] { return !is_alive(server->id); }));
  }

  /// Returns the words that run a command as the user `id`. Only root can change its user, so for
  /// anyone else the command runs as that same user.
  static Words as_plain_user(int id) {
    if (geteuid() != 0) return {};
    const std::string number = std::to_string(id);
    return {"setpriv", "--reuid", number, "--regid", number, "--clear-groups"};
  }
};

TEST_F(PrivateDesktops, SeveralWorkAtOnceAndKeepApart) {
  const RunningProcess first = start({DESKHAND_PROGRAM, "desktop", "start", "one"});
  text({"desktop", "start", "two"});
  first.finish();
  text({"launch", "galculator", "--desktop", "one"});
  EXPECT_EQ(text({"windows", "--desktop", "two"}), "no windows\n");
  const std::string seven = ref_named(json({"snapshot", "--desktop", "one"})["elements"], "7");
  EXPECT_EQ(error_code({"click", seven, "--desktop", "two"}), "stale_ref");
  EXPECT_EQ(outcome({"click", seven, "--desktop", "one"}), "changed");
  EXPECT_EQ(error_code({"click", seven, "--desktop", "three"}), "no_desktop");
}

TEST_F(PrivateDesktops, StopLeavesNoProcessAndNoFolder) {
  const std::string folder = json({"desktop", "start"})["environment"]["XDG_RUNTIME_DIR"];
  kill(json({"launch", "galculator", "--desktop", "default"}).at("pid"), SIGSTOP);
  text({"launch", "--desktop", "default", "--timeout", "0", "--", "sh", "-c",
        "trap '' TERM; setsid sleep 600"});
  EXPECT_GT(processes_left(), 5U);
  text({"desktop", "stop"});
  EXPECT_EQ(processes_left(), 0U);
  EXPECT_FALSE(std::filesystem::exists(folder));
  EXPECT_EQ(json({"desktop", "stop"})["stopped"], false);
}

TEST_F(PrivateDesktops, StopEndsALaunchedProgramThatClearedItsEnvironment) {
  text({"desktop", "start"});
  const std::int64_t pid =
      json({"launch", "--desktop", "default", "--timeout", "0", "--", "env", "-i", "sleep", "600"})
          .at("pid");
  ASSERT_TRUE(eventually([&] { return process_info(pid).value().command == "sleep"; }));
  text({"desktop", "stop"});
  EXPECT_FALSE(process_info(pid));
}

TEST_F(PrivateDesktops, RunGivesTheCommandsExitCodeAndCleansUp) {
  EXPECT_EQ(try_deskhand({"desktop", "run", "--", "sh", "-c", R"("$0" launch galculator && exit 7)",
                          DESKHAND_PROGRAM})
                .exit_code,
            7);
  EXPECT_EQ(processes_left(), 0U);
}

TEST_F(PrivateDesktops, AKilledOwnersDesktopIsStopped) {
  const RunningProcess owner =
      start({DESKHAND_PROGRAM, "desktop", "run", "--", "sh", "-c", "echo up; sleep 600"});
  ASSERT_TRUE(eventually([&] { return content_of(owner.streams + ".out") == "up\n"; }));
  kill_process(owner.pid);
  EXPECT_TRUE(eventually([&] { return processes_left() == 0; }));
}

TEST_F(PrivateDesktops, NeedNoRootAndAreClosedToOthers) {
  std::filesystem::copy_file(DESKHAND_PROGRAM, scratch / "deskhand");
  chmod(scratch.folder().c_str(), 0777);
  environment["HOME"] = scratch / "home";
  const Words owner =
      as_plain_user(65534) +
      Words{"env",       "-C",  "/", "DESKHAND_STATE=" + (scratch / "theirs"), scratch / "deskhand",
            "--desktop", "mine"};
  const ProcessResult started = run(owner + Words{"desktop", "start", "--json"});
  run(owner + Words{"launch", "galculator"});
  EXPECT_THAT(run(owner + Words{"click", "7", "--window", "galculator", "--diff"}).output,
              HasSubstr("= \"7\""));

  // The buses and the X server's cookie are in a folder that no one else can enter.
  const Json variables = Json::parse(started.output)["environment"];
  const std::string folder = variables["XDG_RUNTIME_DIR"];
  EXPECT_EQ(std::filesystem::status(folder).permissions(), std::filesystem::perms::owner_all);
  EXPECT_THAT(variables["DBUS_SESSION_BUS_ADDRESS"], HasSubstr(folder));
  environment["DISPLAY"] = variables["DISPLAY"];
  environment["XAUTHORITY"] = scratch / "none";
  EXPECT_NE(try_run(as_plain_user(1) + Words{"xprop", "-root"}).exit_code, 0);
  environment["XAUTHORITY"] = variables["XAUTHORITY"];
  EXPECT_THAT(run({"xprop", "-root", "AT_SPI_BUS"}).output, HasSubstr("unix:path=" + folder));
  run(owner + Words{"desktop", "stop"});
}

TEST_F(PrivateDesktops, McpServesOneThatLastsAsLongAsItDoes) {
  const Json calls = Json::parse(R"([
    {"name": "launch", "arguments": {"program": "sh", "args": ["-c", "echo noise; echo noise >&2; exec galculator"]}},
    {"name": "click", "arguments": {"target": "7", "window": "galculator"}}])");
  const Json seen = call_tools("modern", calls, {"--private"});
  EXPECT_THAT(each(seen["replies"], "text").back(), HasSubstr("~ @e"));
  EXPECT_TRUE(eventually([&] { return processes_left() == 0; }));
}

TEST_F(PrivateDesktops, McpStartsANewOneWhenItsOwnHasDied) {
  OfficialClient client({DESKHAND_PROGRAM, "mcp", "--private", "--tools", "core"}, environment);
  const auto call = [&](const std::string& tool, const Json& arguments) -> std::string {
    return client.result(tool, arguments)["content"][0]["text"];
  };
  call("launch", {{"program", "galculator"}});
  kill_own("Xvfb");
  ASSERT_TRUE(
      eventually([&] { return json({"desktop", "list"})["desktops"][0]["running"] == false; }));
  EXPECT_THAT(call("launch", {{"program", "galculator"}}), HasSubstr("a new desktop was started"));
  EXPECT_THAT(call("click", {{"target", "7"}, {"window", "galculator"}}),
              testing::AllOf(HasSubstr("= \"7\""), Not(HasSubstr("a new desktop"))));
}

TEST_F(PrivateDesktops, AWindowThatCannotBeJudgedIsNotGone) {
  for (const char* name : {"one", "two"}) text({"desktop", "start", name});
  const std::string window = json({"launch", "galculator", "--desktop", "one"})["window"]["ref"];
  const Words gone{"wait", "--gone", "--timeout", "0", "--window", window, "--desktop"};
  EXPECT_EQ(error_code(gone + Words{"two"}), "stale_ref");
  text({"desktop", "stop", "two"});
  kill_own("at-spi2-registr");
  EXPECT_EQ(error_code(gone + Words{"one", "--target", "7"}), "timeout");
  EXPECT_EQ(error_code(gone + Words{"one"}), "timeout");
}

TEST_F(PrivateDesktops, APersonCanWatchOneAndTakeItOver) {
  const Json agents = json({"desktop", "start", "agent", "--size", "800x600"})["environment"];
  text({"launch", "galculator", "--desktop", "agent"});
  environment.erase("DISPLAY");
  const std::string socket = json({"desktop", "watch", "agent"}).at("socket");
  EXPECT_EQ(std::filesystem::path(socket).parent_path(), agents.value("XDG_RUNTIME_DIR", ""));
  EXPECT_THAT(run({"ss", "--listening", "--tcp", "--processes"}).output, Not(HasSubstr("vnc")));

  // A second private desktop stands for the person's own screen.
  text({"desktop", "start", "person"});
  const auto type_in_viewer = [&](const Words& options, const std::string& digit) {
    const Json watch = Json::parse(text(Words{"desktop", "run", "person", "--", DESKHAND_PROGRAM,
                                              "desktop", "watch", "agent", "--json"} +
                                        options));
    EXPECT_EQ(watch["socket"], socket);
    const Words viewer{"--window", "pid:" + watch.at("viewer_pid").dump(), "--desktop", "person"};
    text(Words{"wait", "--timeout", "60"} + viewer);
    text(Words{"key", digit} + viewer);
  };
  type_in_viewer({"--view-only"}, "1");
  type_in_viewer({}, "7");
  text({"wait", "--target", "edit:", "--value", "7", "--window", "galculator", "--desktop", "agent",
        "--timeout", "60"});
  EXPECT_EQ(error_code({"desktop", "watch", "absent"}), "no_desktop");
}

TEST_F(PrivateDesktops, AStrippedEnvironmentIsCompletedFromTheSessionsOwnProcesses) {
  const Json variables = json({"desktop", "start"})["environment"];
  text({"launch", "galculator", "--desktop", "default"});
  // Naming the display keeps the search away from any real desktop of whoever runs the tests.
  environment["DISPLAY"] = variables["DISPLAY"];
  environment["DESKHAND_STATE"] = scratch / "other";
  for (const char* name :
       {"DBUS_SESSION_BUS_ADDRESS", "XAUTHORITY", "WAYLAND_DISPLAY", "AT_SPI_BUS_ADDRESS"}) {
    environment.erase(name);
  }
  EXPECT_THAT(text({"snapshot"}), HasSubstr("[Button] \"7\""));

  // A session that is not a private desktop is found by its bus alone.
  environment["DBUS_SESSION_BUS_ADDRESS"] = variables["DBUS_SESSION_BUS_ADDRESS"];
  environment["XAUTHORITY"] = variables["XAUTHORITY"];
  const RunningProcess member = start({"sleep", "600"});
  environment.erase("DISPLAY");
  environment.erase("XAUTHORITY");
  EXPECT_THAT(text({"snapshot"}), HasSubstr("[Button] \"7\""));
  kill_process(member.pid);
  environment["DESKHAND_STATE"] = scratch / "state";
}

TEST_F(PrivateDesktops, WithNoDesktopCommandsPointToOne) {
  for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "AT_SPI_BUS_ADDRESS"})
    environment.erase(name);
  environment["DBUS_SESSION_BUS_ADDRESS"] = "unix:path=" + (scratch / "no-bus");
  const Json error = failure({"windows"});
  EXPECT_EQ(outcome_of(error), "no_desktop");
  EXPECT_THAT(error["hint"], HasSubstr("deskhand desktop start"));
  EXPECT_EQ(failure({"doctor"})["ok"], false);
  text({"desktop", "start"});
  EXPECT_EQ(text({"windows"}), "no windows\n");
  text({"desktop", "start", "second"});
  EXPECT_THAT(failure({"windows"})["error"], HasSubstr("default, second"));
}

}  // namespace
}  // namespace deskhand::test
