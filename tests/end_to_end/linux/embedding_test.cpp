// Tests the installed library, the TinyBus members that need a desktop shell, and the demos of the
// tools that the dialects imitate.
#include <filesystem>

#include "end_to_end/contract.hpp"
#include "end_to_end/linux/on_x11.hpp"
#include "end_to_end/official_client.hpp"
#include "support/tinybus_host.hpp"

namespace deskhand::test {
namespace {

using Installed = OnX11;

TEST_F(Installed, TheExamplesBuildAndRunAndTheModuleIsPinned) {
  const std::string prefix = scratch / "prefix";
  run({"cmake", "--install", std::filesystem::path(DESKHAND_PROGRAM).parent_path(), "--prefix",
       prefix});
  environment.insert(
      {{"PKG_CONFIG_PATH", prefix + "/lib/pkgconfig"}, {"CMAKE_PREFIX_PATH", prefix}});
  environment["LD_LIBRARY_PATH"] = prefix + "/lib";
  const std::string examples = SOURCE_FOLDER "/examples";
  const auto shell = [&](const std::string& line) {
    return run({"sh", "-ec", "cd \"$0\"; " + line, scratch.folder(), examples}).output;
  };
  for (
      const char* line :
      {R"(cc -std=c99 -Wall -Wextra -Wpedantic -Werror "$1/c/seven.c" $(pkg-config --cflags --libs deskhand); ./a.out)",
       R"(cmake -S "$1/c" -B built; cmake --build built; built/seven)"}) {
    shell(line);
    EXPECT_EQ(text({"read", "edit:", "--window", "galculator"}), "7\n");
    text({"quit", "galculator", "--force"});
  }
  EXPECT_EQ(shell(R"(/usr/bin/python3 "$1/c/through_ctypes.py")"), "42\n");
  EXPECT_EQ(shell("nm -D --defined-only prefix/lib/libdeskhand.so | cut -d' ' -f3"),
            "deskhand_call\ndeskhand_call_cancellable\ndeskhand_cancel\ndeskhand_cancellation_"
            "free\ndeskhand_cancellation_new\ndeskhand_close\ndeskhand_free\ndeskhand_"
            "open\ndeskhand_version\n");
  EXPECT_EQ(content_of(prefix + "/lib/deskhand/tinybus/modules.toml"),
            "\"libtinydesktop.so\" = \"" +
                shell("sha256sum prefix/lib/deskhand/tinybus/libtinydesktop.so").substr(0, 64) +
                "\"\n");
}

class LinuxModule : public OnX11 {
 protected:
  Json headed() const { return {{"environment", environment}, {"headed", true}}; }
};

TEST_F(LinuxModule, TurnsTheWheelAndOpensAContextMenu) {
  TinybusHost host(TINYBUS_MODULE, headed());
  const Json witness = json({"launch", "--", "xev", "-event", "button"});
  const Json& rect = witness["window"]["rect"];
  host.data("MouseWheel", {{"x", rect.value("x", 0) + 100},
                           {"y", rect.value("y", 0) + 100},
                           {"dy", 1},
                           {"dx", -1},
                           {"modifiers", {"Ctrl"}}});
  EXPECT_TRUE(file_eventually_has(witness["log"], "state 0x4, button 4"));
  EXPECT_TRUE(file_eventually_has(witness["log"], "state 0x4, button 7"));
  EXPECT_EQ(host.code("Snapshot", {{"app", "xev"}}), "PERM_DENIED");
  const std::uint64_t waiting =
      host.begin("Wait", Json::array({{{"surface", "menu"}, {"timeout_ms", 120'000}}}));
  launch({"mousepad"});
  host.data("RightClick", host.data("Find", {{"role", "textarea"}, {"first", true}})["match"]);
  EXPECT_EQ(host.finish(waiting)["body"]["ok"], true);
  EXPECT_THAT(host.data("Snapshot", {{"surface", "menu"}}).dump(), HasSubstr("Select All"));
}

TEST_F(LinuxModule, WorksNotifications) {
  in_background({"dunst"});
  ASSERT_TRUE(eventually([&] {
    return try_json({"notifications", "list"}).dump().find("no notification server") ==
           std::string::npos;
  }));
  TinybusHost host(TINYBUS_MODULE, headed());
  EXPECT_EQ(host.data("ListNotifications")["count"], 0);
  const auto notify = [&](const std::string& title) {
    const std::string output = in_background(
        {"notify-send", "--expire-time=0", "--app-name=Mail", "--action=default=Open", title});
    EXPECT_EQ(host.data("Wait",
                        {{"surface", "notification"}, {"text", title}})["notification"]["app_name"],
              "Mail");
    return output;
  };
  const std::string first = notify("First");
  EXPECT_EQ(host.code("NotificationAction", {{"index", 1}, {"expected_title", "Other"}}),
            "NOTIFICATION_NOT_FOUND");
  host.data("NotificationAction", {{"index", 1}, {"expected_title", "First"}});
  EXPECT_TRUE(file_eventually_has(first, "default\n"));
  text({"wait", "--notification", "--gone", "--timeout", "60"});
  for (const char* title : {"Second", "Third"}) notify(title);
  host.data("DismissNotification", {{"index", 1}, {"expected_app", "Mail"}});
  EXPECT_EQ(run_on_desktop({"dunstctl", "count", "displayed"}), "1\n");
  EXPECT_EQ(host.data("DismissAllNotifications")["dismissed_count"], 1);
  EXPECT_EQ(run_on_desktop({"dunstctl", "count", "displayed"}), "0\n");
}

TEST_F(LinuxModule, NamesTheSettingWhereNothingCanBeRead) {
  TinybusHost host(TINYBUS_MODULE, {{"environment", environment}, {"desktop", "absent"}});
  EXPECT_EQ(host.data("Permissions")["accessibility"]["state"], "denied");
  EXPECT_EQ(host.code("Snapshot"), "PERM_DENIED");
}

using OriginalDemos = OnX11;

TEST_F(OriginalDemos, FlauisDemoMultiplies) {
  OfficialClient client({DESKHAND_PROGRAM, "mcp", "--dialect", "flaui"}, environment);
  EXPECT_THAT(client.text("windows_launch", {{"app", "galculator"}}),
              HasSubstr("Window handle: w1"));
  const std::string tree = client.text("windows_snapshot", {{"handle", "w1"}});
  Json actions;
  for (const std::string key : {"3", "\\*", "3", "="})
    actions.push_back(
        {{"action", "click"}, {"ref", matched(tree, "button \"" + key + R"(" \[ref=(\w+))")}});
  actions.push_back({{"action", "snapshot"}, {"handle", "w1"}});
  EXPECT_THAT(client.text("windows_batch", {{"actions", actions}}),
              StartsWith("1. click: Invoked 3\n2. click: Invoked *\n3. click: Invoked 3\n4. click: "
                         "Invoked =\n5. snapshot: \n- window"));
  EXPECT_EQ(
      client.text("windows_get_text", {{"ref", matched(tree, R"(textbox [^\n]*\[ref=(\w+))")}}),
      "9");
}

TEST_F(OriginalDemos, AgentWinsDemoPressesFive) {
  std::filesystem::create_symlink(DESKHAND_PROGRAM, scratch / "agent-win");
  const auto agent_win = [&](const Words& words) {
    return run(Words{scratch / "agent-win"} + words).output;
  };
  launch({"galculator"});
  const std::string view = agent_win({"snapshot", "--window", "galc"});
  const std::string five = matched(view, R"((@e\d+) \[Button\] "5")");
  EXPECT_THAT(agent_win({"click", five}), StartsWith("clicked " + five + " \"5\" (via invoke)"));
  EXPECT_EQ(agent_win({"read", matched(view, R"((@e\d+) \[Edit\])")}), "5\n");
}

}  // namespace

}  // namespace deskhand::test
