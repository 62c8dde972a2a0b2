#include "compat/tinydesktop_wait.hpp"

#include <algorithm>

#include "engine/search.hpp"
#include "model/format.hpp"
#include "model/text.hpp"

namespace deskhand {
namespace {

Result wait_own(const MemberCall& call, Json parameters) {
  parameters["timeout"] = call.number("timeout_ms", 30'000) / 1000;
  return run_own(call.invocation, "wait", parameters);
}

Json app_scope(const MemberCall& call) {
  return call.has("app") ? Json(call.window().ref.text()) : Json();
}

Json await_element(const MemberCall& call) {
  const std::string predicate = call.request.value("predicate", "exists");
  const std::map<std::string, Json> conditions{{"exists", Json::object()},
                                               {"enabled", {{"state", "enabled"}}},
                                               {"visible", {{"state", "visible"}}},
                                               {"actionable", {{"state", "enabled,visible"}}},
                                               {"value", {{"value", call.text("value")}}},
                                               {"gone", {{"gone", true}}}};
  if (!conditions.contains(predicate) || (predicate == "value" && !call.has("value")))
    throw Error(Code::BadArgument, "the predicate is unknown, or lacks its value");
  Json parameters = conditions.at(predicate);
  parameters["target"] = call.own_ref(call.text("element"));
  const Matches found = *wait_own(call, parameters).as<Matches>();
  Json observed = {{"exists", !found.elements.empty()}};
  for (const Element& element : found.elements) {
    observed["states"] = contract_states(element.node);
    if (element.node.value) observed["value"] = *element.node.value;
  }
  return {{"found", true},
          {"ref", call.text("element")},
          {"predicate", predicate},
          {"observed", observed}};
}

Json await_text(const MemberCall& call) {
  // A count of 0 waits for the text to go.
  const bool is_none = call.has("count") && call.number("count") == 0;
  const Matches found =
      *wait_own(call, {{"text", call.text("text")},
                       {"window", app_scope(call)},
                       {"gone", is_none},
                       {"count", is_none ? Json() : call.request.value("count", Json())}})
           .as<Matches>();
  Json data = {{"found", true}, {"text", call.text("text")}};
  if (call.has("count")) data["count"] = found.elements.size() + found.omitted;
  if (found.elements.empty()) return data;
  const std::string id = Snapshots::new_id();
  call.module.snapshots.add(id, {found.elements.front().ref});
  data.update({{"ref", formatted("@{}:e1", id)},
               {"role", contract_role(found.elements.front().node)},
               {"snapshot_id", id}});
  return data;
}

Json await_surface(const MemberCall& call) {
  const std::string kind =
      MemberCall::choice(call.text("surface"), "surface", "menu menu_closed notification");
  if (kind != "notification") {
    wait_own(call,
             {{"surface", "menu"}, {"window", app_scope(call)}, {"gone", kind == "menu_closed"}});
    return {{"found", true}};
  }
  const Json own =
      wait_own(call,
               {{"notification", true}, {"text", call.text("text")}, {"app", call.text("app")}})
          .json();
  return {{"condition", "notification"},
          {"matched", true},
          {"notification", contract_notification(own["notifications"].front())}};
}

Json await_event(const MemberCall& call) {
  Json scope = call.request.value("window", call.request.value("app", Json()));
  if (call.has("window_id")) scope = call.window().ref.text();
  const Json window =
      wait_own(call, {{"event", call.text("event")}, {"window", scope}}).json()["windows"].front();
  std::string kind = call.text("event") + (call.text("event") == "focus-changed" ? "-window" : "");
  std::ranges::replace(kind, '-', '_');
  return {{"found", true},
          {"event",
           {{"kind", kind},
            {"window_id", "w-" + window.value("ref", "w").substr(1)},
            {"title", window["title"]},
            {"app", bare_name({.process_name = window["process"]})},
            {"pid", window["pid"]}}}};
}

Json await_condition(const MemberCall& call) {
  if (call.has("element")) return await_element(call);
  if (call.has("event")) return await_event(call);
  if (call.has("surface")) return await_surface(call);
  if (call.has("text")) return await_text(call);
  return {{"found", true},
          {"window",
           contract_window(
               wait_own(call, {{"window", call.text("window")}}).as<Matches>()->windows.at(0))}};
}

}  // namespace

Json contract_notification(const Json& own) {
  Json json = {
      {"index", own["index"]}, {"app_name", own.value("app", "")}, {"title", own["title"]}};
  if (!own.value("body", "").empty()) json["body"] = own["body"];
  if (!own["buttons"].empty()) json["actions"] = own["buttons"];
  return json;
}

Json member_wait(const MemberCall& call) {
  const std::array modes{call.has("ms"),
                         call.has("element"),
                         call.has("event"),
                         call.has("surface"),
                         call.has("window") && !call.has("event"),
                         call.has("text") && call.text("surface") != "notification"};
  if (std::ranges::count(modes, true) != 1)
    throw Error(Code::BadArgument,
                "give exactly one of ms, element, window, text, surface and event");
  if (call.has("ms")) {
    run_own(call.invocation, "wait", {{"seconds", call.number("ms") / 1000}});
    return {{"waited_ms", call.request["ms"]}};
  }
  const Clock::time_point start = Clock::now();
  Json data = await_condition(call);
  data["elapsed_ms"] = time_since(start).count();
  return data;
}

}  // namespace deskhand
