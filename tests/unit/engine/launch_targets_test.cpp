// Tests which window `launch` returns when the system opens an application, a document or a URI,
// and no child process leads to that window.
#include "unit/rig.hpp"

namespace deskhand::test {
namespace {

struct EndedChild : Child {
  std::int64_t pid() const override { return 0; }
  std::optional<int> exit_code() override { return 0; }
  bool includes(const ProcessId& /*process*/) override { return false; }
  void kill() override {}
};

struct LaunchTargets : OnFakeClock {
  LaunchTargets() {
    world.apps = {settings, {.name = "Editor", .id = "editor", .program = "/apps/editor"}};
    world.on_launch = [this](const LaunchRequest&) {
      on_open();
      return std::make_unique<EndedChild>();
    };
    write_file(scratch / "report.txt", "");
  }

  FakeWindow& open(const std::string& title, const std::string& process) {
    FakeWindow& window = world.open(title);
    window.window.process_name = process;
    world.add(window.root, Role::Edit, "Text");
    return window;
  }

  void open_settings() {
    world.app_ids[open("Einstellungen", "host").window.process.pid] = settings.id;
  }

  /// Returns the title of the launched window, or else the error's code.
  std::string launched(const Words& words) {
    const Json reply = json(Words{"launch", "--timeout", "5"} + words);
    return reply.contains("window") ? reply["window"].value("title", "") : outcome_of(reply);
  }

  App settings{.name = "Settings", .id = "Settings_abc!App"};
  std::function<void()> on_open = [] {};
};

TEST_F(LaunchTargets, AStoreAppsWindowIsKnownByItsAppId) {
  world.default_app = settings;
  on_open = [&] { open("Unrelated", "other"); };
  EXPECT_EQ(launched({"Settings"}), "timeout");
  on_open = [&] {
    open_settings();
    open("Unrelated", "other");
  };
  for (const char* name : {"settings", "Settings_abc!App", "ms-settings:display"})
    EXPECT_EQ(launched({name}), "Einstellungen") << name;
  on_open = [] {};
  EXPECT_EQ(launched({"Settings"}), "Einstellungen");
}

TEST_F(LaunchTargets, AnOldWindowIsNotTakenForAUriThatOpenedElsewhere) {
  open("Documents", "program");
  on_open = [&] { open_settings(); };
  EXPECT_EQ(launched({"program", "ms-settings:"}), "timeout");
}

TEST_F(LaunchTargets, ADocumentIsNotFoundInAWindowThatShowsAnotherDocument) {
  world.default_app = world.apps.back();
  FakeWindow& editor = open("letter.txt - Editor", "editor");
  EXPECT_EQ(launched({scratch / "report.txt", "--attach"}), "timeout");
  on_open = [&] { editor.window.title = "report.txt - Editor"; };
  EXPECT_EQ(launched({scratch / "report.txt"}), "report.txt - Editor");
  EXPECT_EQ(json({"launch", scratch / "report.txt", "--attach"})["attached"], true);
}

TEST_F(LaunchTargets, ARunningProgramIsAttachedToByANameThatStartsNothing) {
  open("Running", "portable.exe");
  EXPECT_EQ(launched({"portable", "--attach"}), "Running");
  EXPECT_EQ(launched({"portable.txt", "--attach"}), "not_found");
  EXPECT_EQ(launched({"portable"}), "not_found");
}

TEST_F(LaunchTargets, AClientOpensOnlyAnAbsolutePath) {
  context.is_client = true;
  EXPECT_EQ(launched({"report.txt"}), "not_found");
  EXPECT_THAT(world.asked_to_start, IsEmpty());
}

TEST_F(LaunchTargets, AnAllowlistNeedsTheProgramOrElseTheAppId) {
  context.environment["DESKHAND_ALLOWED_APPS"] = "editor";
  EXPECT_EQ(text({"apps", "--installed"}), "\"Editor\"\n");
  for (const char* name : {"Settings", "report.txt", "unknown:x"})
    EXPECT_EQ(launched({name}), "policy_denied") << name;
  EXPECT_THAT(world.asked_to_start, IsEmpty());
  context.environment["DESKHAND_ALLOWED_APPS"] = "Settings_abc!App;host";
  on_open = [&] { open_settings(); };
  EXPECT_EQ(launched({"Settings"}), "Einstellungen");
}

}  // namespace
}  // namespace deskhand::test
