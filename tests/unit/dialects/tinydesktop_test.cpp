// Tests the members of the tinydesktop module, without a bus.
#include "compat/tinydesktop/members.hpp"
#include "unit/rig.hpp"

namespace deskhand::test {
namespace {

struct Tinydesktop : InMemory {
  Json call(const std::string& member, const Json& request = Json::object()) {
    Session session(context, factory);
    session.deadline = Deadline(Duration{60'000});
    Invocation invocation{session, table};
    return call_member(*loaded, invocation, member, Json::parse("[" + request.dump() + "]"));
  }

  void load(const Json& config) {
    loaded = std::make_unique<DesktopModule>();
    configure_module(*loaded, config, context);
  }

  Json click(const std::string& name) {
    const Json found = call("Find", {{"name", name}, {"first", true}});
    return found["ok"] ? call("Click", {{"ref_id", found["data"]["match"]["ref_id"]}}) : found;
  }

  std::unique_ptr<DesktopModule> loaded = std::make_unique<DesktopModule>();
};

TEST_F(Tinydesktop, AModulesRefsAndWaitsKeepToWhatTheyNamed) {
  Control& next = button("Next");
  const Json ref = {
      {"ref_id", call("Find", {{"name", "Next"}, {"first", true}})["data"]["match"]["ref_id"]}};
  world.rebuild(next);
  EXPECT_EQ(call("Click", ref)["data"]["details"]["rebound"], true);
  next.node.name = "Install";
  call("Find", {{"name", "Cancel"}});
  EXPECT_EQ(call("Click", ref)["error"]["code"], "STALE_REF");
  EXPECT_THAT(world.acted_on, ElementsAre(&next));
  for (const auto& [mode, words] : {std::pair("window", "Main"), std::pair("text", "Install")}) {
    EXPECT_EQ(call("Wait", {{mode, words}, {"app", "other"}, {"timeout_ms", 0}})["error"]["code"],
              "TIMEOUT");
    EXPECT_EQ(call("Wait", {{mode, words}, {"app", "program"}, {"timeout_ms", 0}})["ok"], true);
  }
  EXPECT_THROW(call("Find", {{"nth", -1}}), Undecodable);
}

TEST_F(Tinydesktop, AnUnknownSurfaceOfWaitIsNamedInAnEnvelope) {
  const Json error = call("Wait", {{"surface", "menu-closed"}})["error"];
  EXPECT_EQ(error["code"], "INVALID_ARGS");
  EXPECT_THAT(error.value("message", ""), HasSubstr("menu-closed"));
  EXPECT_EQ(call("Wait", {{"surface", "menu_closed"}})["ok"], true);
  EXPECT_THROW(call("Snapshot", {{"surface", "menu-closed"}}), Undecodable);
}

TEST_F(Tinydesktop, AnEmptyAppMatchesNoWindow) {
  button("Save");
  main.window.focused = true;
  for (const char* member :
       {"Snapshot", "Screenshot", "ListSurfaces", "FocusWindow", "Minimize", "Press"})
    EXPECT_EQ(call(member, {{"app", ""}, {"combo", "enter"}})["error"]["code"], "APP_NOT_FOUND")
        << member;
  EXPECT_THAT(world.keys, IsEmpty());
  EXPECT_EQ(call("ListWindows", {{"app", ""}})["data"], Json::array());
  EXPECT_EQ(call("ListWindows", {{"app", nullptr}})["data"].size(), 1U);
  // ListApps takes a part of a name, and every name contains the empty text.
  EXPECT_EQ(call("ListApps", {{"app", ""}})["data"]["apps"].size(), 1U);
}

TEST_F(Tinydesktop, TheConfigTurnsATraceOn) {
  button("Save");
  EXPECT_EQ(call("Status")["data"]["tracing"], false);
  for (const Json& config : {Json{{"trace_path", "run.jsonl"}}, Json{{"trace", true}}}) {
    load(config);
    EXPECT_EQ(call("Status")["data"]["tracing"], true);
    click("Save");
    EXPECT_THAT(text({"trace", "export", loaded->trace_path}), HasSubstr("\nclick Save"));
  }
  EXPECT_THAT(content_of(scratch / "run.jsonl"), HasSubstr("click"));

  context.environment["DESKHAND_TRACE"] = scratch / "owner.jsonl";
  load({{"trace_path", "unused.jsonl"}});
  click("Save");
  EXPECT_THAT(content_of(scratch / "owner.jsonl"), HasSubstr("click"));
  EXPECT_EQ(content_of(scratch / "unused.jsonl"), "");
  EXPECT_THROW(load({{"trace_path", true}}), Error);
  EXPECT_THROW(load({{"trace", "yes"}}), Error);
}

TEST_F(Tinydesktop, OnlyAStrictTraceThatCannotBeWrittenStopsAMember) {
  const Control& save = button("Save");
  for (const Json& path : {Json("missing/run.jsonl"), Json()}) {
    load({{"trace_path", path}, {"trace_strict", true}});
    EXPECT_EQ(click("Save")["error"]["code"], "INVALID_ARGS");
  }
  EXPECT_THAT(world.acted_on, IsEmpty());
  load({{"trace_path", "missing/run.jsonl"}});
  EXPECT_EQ(call("Status")["data"]["tracing"], false);
  click("Save");
  EXPECT_THAT(world.acted_on, ElementsAre(&save));
}

}  // namespace
}  // namespace deskhand::test
