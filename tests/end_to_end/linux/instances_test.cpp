// `launch` and `replay` stay with their own program, and the end of a program or of the X server is
// named as the cause of a failure.
#include <csignal>
#include <stdexcept>
#include <string>

#include "base/text.hpp"
#include "end_to_end/linux/on_x11.hpp"
#include "end_to_end/linux/scene_toolkits.hpp"
#include "os/linux/proc.hpp"

namespace deskhand::test {
namespace {

using Instances = OnX11;

TEST_F(Instances, LaunchDoesNotReturnAnotherProgramsWindow) {
  const std::string waits = R"(touch "$0.started"; until [ -e "$0" ]; do sleep 0.05; done)";
  const RunningProcess launching = start({DESKHAND_PROGRAM, "--json", "launch", "--timeout", "60",
                                          "--", "sh", "-c", waits, scratch / "opened"});
  ASSERT_TRUE(eventually(
      [&] { return try_run({"test", "-e", scratch / "opened.started"}).exit_code == 0; }));
  launch({"galculator"});
  write_file(scratch / "opened", "");
  const ProcessResult result = launching.try_finish();
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_FALSE(Json::parse(result.output).contains("window")) << result.output;
}

TEST_F(Instances, AProgramThatFailsIsNoSuccessWhereChildrenAreReapedAutomatically) {
  const ProcessResult result = try_run({"env", "--ignore-signal=CHLD", DESKHAND_PROGRAM, "launch",
                                        "--timeout", "60", "--", "sh", "-c", "exit 3"});
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_THAT(result.errors, testing::AllOf(HasSubstr("ended"), Not(HasSubstr("exit code 0"))));
}

using ReplayScenes = Scenes;

TEST_P(ReplayScenes, AScriptFailsWhenItsInstanceCrashesAndLeavesTheUsersAlone) {
  show(R"(
    field note mine name=Note
    button boom Boom
    on note change log 'note {note}'
    on boom click crash)");
  write_file(scratch / "own.script", content_of(scratch / "log.script"));
  std::string script = "launch --timeout 120 --";
  for (const std::string& word : GetParam().command + Words{scratch / "own"})
    script += " '" + word + "'";
  script += "\nwindow Fixture\nfill Note one\nclick Boom\nfill Note overwritten\n";
  write_file(scratch / "script", script);
  Json failed = failure({"replay", scratch / "script", "--timeout", "60"});
  EXPECT_THAT(failed.dump(), HasSubstr("has ended"));
  EXPECT_THAT(lines_of(content_of(scratch / "own")), Contains("note one"));
  EXPECT_THAT(logged(), IsEmpty());
  EXPECT_EQ(expanded("{note}"), "mine");
}

INSTANTIATE_TEST_SUITE_P(Linux, ReplayScenes, in_every_toolkit(), scene_toolkit_name);

class DoomedDesktop : public Scenes {
 protected:
  bool can_share_desktop() const override { return false; }

  /// Returns the pid of the X server that this test started, which has the test's state folder.
  std::int64_t x_server() const {
    for (const ProcessInfo& process : processes_of_this_user()) {
      const std::int64_t id = process.id.pid;
      if (content_of("/proc/" + std::to_string(id) + "/comm") == "Xvfb\n" &&
          variable(environment_of(id), "DESKHAND_STATE") == scratch / "state")
        return id;
    }
    throw std::runtime_error("the test's desktop has no X server");
  }
};

TEST_P(DoomedDesktop, TheEndOfTheXServerIsNamedAsTheCause) {
  show("label - Saving\nbutton - Save");
  const auto server = static_cast<int>(x_server());
  const RunningProcess waiting = start(Words{DESKHAND_PROGRAM, "--json"} +
                                       in_window({"wait", "Saving", "--gone", "--timeout", "60"}));
  for (int count = 0; count < 3; ++count) act({"snapshot"});
  kill(server, SIGKILL);
  const ProcessResult result = waiting.try_finish();
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_THAT(result.output, testing::AllOf(HasSubstr("no_desktop"), HasSubstr("X server"),
                                            HasSubstr("has ended")));
  for (const Words& later : {Words{"snapshot"}, {"click", "Save", "--headed"}, {"key", "Tab"}}) {
    Json failed = failure(in_window(later));
    EXPECT_EQ(failed["code"], "no_desktop");
    EXPECT_THAT(failed.dump(), Not(HasSubstr("Wayland")));
  }
}

INSTANTIATE_TEST_SUITE_P(Linux, DoomedDesktop, in_every_toolkit(), scene_toolkit_name);

}  // namespace
}  // namespace deskhand::test
