// The contract for libdeskhand and the TinyBus module, which run inside the test's own process.
#include <deskhand.h>
#include <thread>

#include "base/format.hpp"
#include "end_to_end/contract.hpp"
#include "support/tinybus_host.hpp"

namespace deskhand::test {
namespace {

/// Returns the reply or the error.
[[nodiscard]] Json call_library(deskhand_session* session, const char* command,
                                const char* parameters) {
  char* text = nullptr;
  const int exit_code = deskhand_call(session, command, parameters, &text);
  Json reply = Json::parse(text);
  deskhand_free(text);
  EXPECT_EQ(exit_code, reply.dump().find(R"("code":)") == std::string::npos ? 0 : 1);
  return reply;
}

TEST_P(Dialects, TheLibraryCancelsOneCall) {
  EXPECT_EQ(deskhand_version(), json({"version"})["version"]);
  deskhand_session* session = deskhand_open(embedding_options().dump().c_str(), nullptr);
  deskhand_cancellation* cancellation = deskhand_cancellation_new();
  const Json click = {{"command", "click"}, {"target", ref("Count")}};
  const Json pause = {{"command", "wait"}, {"seconds", 3600}};
  const std::string steps = Json{{"steps", Json::array({click, pause})}}.dump();
  const auto run_steps = [&] {
    char* reply = nullptr;
    EXPECT_EQ(deskhand_call_cancellable(session, "batch", steps.c_str(), cancellation, &reply), 1);
    EXPECT_THAT(reply, HasSubstr("cancelled"));
    deskhand_free(reply);
  };
  std::thread waiter(run_steps);
  EXPECT_TRUE(eventually_logs("clicked Count"));
  deskhand_cancel(cancellation);
  waiter.join();
  run_steps();
  EXPECT_TRUE(call_library(session, "windows", nullptr).contains("windows"));
  EXPECT_EQ(logged(), Words{"clicked Count"});
  deskhand_cancellation_free(cancellation);
  deskhand_close(session);
}

TEST_P(Dialects, TheLibraryServesThreadsAndAnswersBadInput) {
  char* failure = nullptr;
  EXPECT_EQ(deskhand_open(R"({"desktp": "x"})", &failure), nullptr);
  EXPECT_THAT(failure, HasSubstr("desktp"));
  deskhand_free(failure);
  Json options = embedding_options();
  options["headless"] = true;
  deskhand_session* session = deskhand_open(options.dump().c_str(), nullptr);
  ASSERT_NE(session, nullptr);
  const std::string count = Json{{"target", ref("Count")}}.dump();
  std::vector<std::thread> threads(4);
  for (std::thread& thread : threads)
    thread = std::thread(
        [&] { EXPECT_EQ(call_library(session, "click", count.c_str())["effect"], "changed"); });
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(logged(), Words(4, "clicked Count"));
  for (const auto& [command, parameters] : {std::pair("click", "{"), std::pair("click", "[]"),
                                            std::pair("\xFF", "{}"), std::pair("reset", "{}")})
    EXPECT_EQ(call_library(session, command, parameters)["code"], "bad_argument");
  EXPECT_EQ(call_library(nullptr, nullptr, nullptr)["code"], "bad_argument");
  EXPECT_EQ(call_library(session, "type", R"({"text": "x"})")["code"], "policy_denied");
  EXPECT_FALSE(
      call_library(session, "clipboard set", R"({"text": "from the library"})").contains("code"));
  EXPECT_EQ(text({"clipboard", "get"}), "from the library\n");

  std::thread waiter([&] {
    EXPECT_THAT(
        call_library(
            session, "batch",
            formatted(
                R"({{"steps": [{{"command": "click", "target": "{}"}}, {{"command": "wait", "seconds": 3600}}]}})",
                ref("Nothing"))
                .c_str())
            .dump(),
        HasSubstr("cancel"));
  });
  EXPECT_TRUE(eventually_logs("clicked Nothing"));
  deskhand_close(session);
  waiter.join();
}

Json ref_in(TinybusHost& host, const std::string& role, const std::string& name,
            Json more = Json::object()) {
  more["ref_id"] =
      host.data("Find", {{"role", role}, {"name", name}, {"exact", true}, {"first", true}})
          .at("match")
          .at("ref_id");
  return more;
}

TEST_P(Dialects, TheModuleKeepsTheBussRules) {
  EXPECT_EQ(TinybusHost(TINYBUS_MODULE, {{"headed", "yes"}}).status, -5);
  EXPECT_TRUE(TinybusHost(TINYBUS_MODULE, nullptr, false).has_faulted);
  Json config = embedding_options();
  config.update({{"session_id", "one"}, {"unknown", 1}});
  TinybusHost host(TINYBUS_MODULE, config);
  EXPECT_EQ(host.methods.size(), 54U);
  host.begin("Wait", Json::array({{{"ms", 3'600'000}}}));
  EXPECT_EQ(host.envelope("Wait", {{"ms", 20}}).dump(),
            R"({"version":"2.3","ok":true,"command":"wait","data":{"waited_ms":20}})");
  const auto error_of = [&](const std::string& member, const Json& request,
                            const Json& header = Json::object()) {
    const Json reply = host.finish(host.begin(member, Json::array({request}), header));
    EXPECT_THAT(reply["body"].dump(), Not(HasSubstr("hush")));
    return reply["header"]
        .value("error_name", "")
        .substr(std::string_view("ai.tinyhumans.tinybus.Error.").size());
  };
  EXPECT_EQ(error_of("Nope", {}), "UnknownMethod");
  EXPECT_EQ(error_of("Version", {}, {{"path", "/other"}}), "UnknownObject");
  EXPECT_EQ(error_of("Version", {}, {{"interface", "a.b"}}), "UnknownInterface");
  EXPECT_EQ(error_of("Get", {{"ref_id", "hush"}}), "BadArguments");
  EXPECT_EQ(error_of("Wait", {{"ms", "hush"}}), "BadArguments");
  EXPECT_EQ(error_of("MouseDown", {{"button", "hush"}}), "BadArguments");
  EXPECT_EQ(
      host.finish(host.begin("Version", {}, {{"confidential", true}}))["header"]["confidential"],
      true);
  EXPECT_EQ(host.data("Version")["version"], json({"version"})["version"]);
  EXPECT_EQ(host.data("Status")["session_id"], "one");
  EXPECT_EQ(host.data("Permissions")["accessibility"]["state"], "granted");
  for (const char* member : {"KeyDown", "KeyUp", "MouseDown", "MouseUp"})
    EXPECT_EQ(host.code(member, {{"combo", "a"}}), "ACTION_NOT_SUPPORTED");
  for (const char* member :
       {"DoubleClick", "TripleClick", "RightClick", "Hover", "Drag", "MouseMove", "MouseClick",
        "MouseWheel", "NotificationAction", "DismissNotification", "DismissAllNotifications"})
    EXPECT_EQ(host.envelope(member)["error"]["recovery"]["strategy"],
              "request_explicit_policy_then_retry_original")
        << member;
  EXPECT_EQ(host.code("Press", {{"combo", "Alt + F4"}}), "POLICY_DENIED");
  EXPECT_EQ(host.code("Click", {{"ref_id", "@e1"}}), "INVALID_ARGS");
  EXPECT_EQ(host.code("Click", {{"ref_id", "@s8f3k2p9:e1"}}), "SNAPSHOT_NOT_FOUND");
  EXPECT_EQ(host.code("Snapshot", {{"app", "absent"}}), "APP_NOT_FOUND");
  EXPECT_THAT(logged(), IsEmpty());
}

TEST_P(Dialects, TheModuleWorksAFormWithNoPointer) {
  TinybusHost host(TINYBUS_MODULE, embedding_options());
  const Json app = {{"app", host.data("ListApps")["apps"].at(0)["name"]}};
  const Json outline = host.data("Snapshot", {{"app", app["app"]}, {"skeleton", true}});
  EXPECT_EQ(outline["tree"]["role"], "window");
  const std::string count = matched(outline.dump(), R"re("ref_id":"(@\w+:e\d+)","name":"Count")re");
  EXPECT_EQ(host.data("Click", {{"ref_id", count}})["disposition"].dump(),
            R"({"delivery":"delivered_verified","retry":"unsafe"})");
  EXPECT_EQ(host.data("Wait", {{"text", "Count: 1"}})["role"], "statictext");
  EXPECT_EQ(host.data("Find", {{"name", "twin"}, {"role", "Button"}, {"count", true}})["count"], 2);
  const Json name = ref_in(host, "textbox", "Name:");
  host.data("SetValue", ref_in(host, "textfield", "Name:", {{"value", "An"}}));
  EXPECT_EQ(
      host.data("Type", ref_in(host, "textfield", "Name:", {{"text", "n"}}))["post_state"]["value"],
      "Ann");
  EXPECT_EQ(host.data("Get", ref_in(host, "textfield", "Name:", {{"property", "value"}}))["value"],
            "Ann");
  host.data("Wait", {{"element", name["ref_id"]}, {"predicate", "value"}, {"value", "Ann"}});
  host.data("Focus", name);
  host.data("Press", {{"combo", "return"}});
  EXPECT_TRUE(eventually_logs("submitted Ann"));
  const Json cleared = host.data("Clear", name);
  const Words heard = logged();
  EXPECT_THAT(heard, testing::IsSupersetOf({"clicked Count", "name Ann"}));
  // A program of macOS does not hear a value that is only set, and the reply must not vouch for it.
  EXPECT_EQ(std::ranges::count(heard, "name ") == 0, lacks(Gap::IsOnMac));
  if (lacks(Gap::IsOnMac)) {
    EXPECT_EQ(cleared["disposition"]["delivery"], "delivered_unverified");
  }
  const Json wrap = ref_in(host, "checkbox", "Gift wrap", {{"property", "checked"}});
  host.data("Check", wrap);
  EXPECT_EQ(host.data("Check", wrap)["disposition"]["delivery"], "not_delivered");
  EXPECT_EQ(host.data("Is", wrap)["result"], true);
  host.data("Uncheck", wrap);
  host.data("Toggle", wrap);
  host.data("Select", ref_in(host, "combobox", "Colour:", {{"value", "Blue"}}));
  const Json details = ref_in(host, "", "Details");
  host.data("Expand", details);
  host.data("Collapse", details);
  EXPECT_THAT(logged(), ElementsAre("wrap True", "wrap False", "wrap True", "colour Blue",
                                    "details True", "details False"));
  const Json victim = ref_in(host, "button", "Victim");
  host.data("Click", ref_in(host, "button", "Remove"));
  EXPECT_EQ(host.envelope("Click", victim)["error"]["recovery"]["requires_fresh_snapshot"], true);
  const Json far =
      ref_in(host, "button", "Far", {{"property", "visible"}, {"direction", "Up"}, {"amount", 30}});
  if (lacks(Gap::NoScrolledPane)) {
    // Only the wheel could help, and the module is headless.
    EXPECT_EQ(host.code("ScrollTo", far), "POLICY_DENIED");
    EXPECT_EQ(host.data("Is", far)["result"], false);
    return;
  }
  host.data("ScrollTo", far);
  EXPECT_EQ(host.data("Is", far)["result"], true);
  host.data("Scroll", far);
  EXPECT_EQ(host.data("Is", far)["result"], false);
}

TEST_P(Dialects, TheModuleArrangesWindowsAndKeepsTheClipboard) {
  TinybusHost host(TINYBUS_MODULE, embedding_options());
  const Json app = {{"app", editor_command().front()}};
  const Json started = host.data("Launch", app);
  note_launched(started["pid"]);
  EXPECT_EQ(host.data("Launch", app)["pid"], started["pid"]);
  EXPECT_EQ(host.data("Wait", {{"window", "Fixt"}})["window"]["pid"], pid);
  const auto now = [&] {
    return json({"windows", "--process", editor_command().front()})["windows"].at(0);
  };
  host.data("MoveWindow", {{"app", app["app"]}, {"x", 60.0}, {"y", 70.0}});
  host.data("ResizeWindow",
            {{"window_id", started["window"]["id"]}, {"width", 500.0}, {"height", 400.0}});
  EXPECT_EQ(now()["rect"].dump(), R"({"x":60,"y":70,"width":500,"height":400})");
  EXPECT_EQ(host.data("ListWindows", app).at(0)["bounds"], now()["rect"]);
  EXPECT_THAT(host.data("Screenshot", app).value("data", ""), StartsWith("iVBOR"));
  EXPECT_EQ(host.data("Screenshot", {{"output_path", scratch / "screen.png"}})["width"],
            host.data("ListDisplays").at(0)["bounds"]["width"]);
  for (const auto& [member, state] :
       {std::pair("Maximize", "maximized"), std::pair("Restore", "normal"),
        std::pair("Minimize", "minimized")}) {
    host.data(member, app);
    EXPECT_EQ(now()["state"], state);
  }
  host.data("FocusWindow", app);
  EXPECT_EQ(now()["focused"], true);
  EXPECT_EQ(host.data("ListSurfaces", app)["surfaces"].at(0)["id"], started["window"]["id"]);
  host.data("ClipboardSet", {{"text", "Spaß"}});
  EXPECT_EQ(text({"clipboard", "get"}), "Spaß\n");
  EXPECT_EQ(host.data("ClipboardGet")["text"], "Spaß");
  host.data("ClipboardSet", {{"image", scratch / "screen.png"}});
  EXPECT_EQ(host.data("ClipboardGet", {{"format", "auto"}})["type"], "image");
  host.data("ClipboardClear");
  EXPECT_EQ(host.data("ClipboardGet")["found"], false);
  EXPECT_EQ(host.data("CloseApp", app)["method"], "graceful");
  EXPECT_THAT(each(json({"windows"})["windows"], "title"), ElementsAre("Fixture"));
}

TEST_P(Dialects, TheModuleUsesThePointerWhenItIsHeaded) {
  Json config = embedding_options();
  config["headed"] = true;
  TinybusHost host(TINYBUS_MODULE, config);
  const Json place = host.data("Hover", ref_in(host, "button", "Count"));
  EXPECT_EQ(host.data("MouseMove", place)["x"], place["x"]);
  EXPECT_EQ(host.data("MouseClick", place)["count"], 1);
  EXPECT_THAT(logged(), ElementsAre("clicked Count"));
  const Json nothing = ref_in(host, "button", "Nothing");
  host.data("DoubleClick", nothing);
  EXPECT_THAT(logged(), Contains("clicked Nothing"));
  host.data("TripleClick", nothing);
  EXPECT_THAT(logged(), Contains("clicked Nothing").Times(testing::Ge(2)));
  const Json nearby = {{"x", place.value("x", 0) + 4}, {"y", place["y"]}};
  EXPECT_EQ(host.data("Drag", {{"from", place}, {"to", nearby}})["to"], nearby);
  host.data("Type", ref_in(host, "textfield", "Name:", {{"text", "keys"}}));
  host.data("Press", {{"combo", "enter"}});
  EXPECT_THAT(logged(), testing::IsSupersetOf({"clicked Count", "name keys", "submitted keys"}));
}

}  // namespace

}  // namespace deskhand::test
