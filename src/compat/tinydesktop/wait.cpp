#include "compat/tinydesktop/wait.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/read/waiting.hpp"

namespace deskhand {
namespace {

constexpr double usual_wait = 30'000;

Result wait_own(const MemberCall& call, Json parameters) {
  parameters["timeout"] = call.number("timeout_ms", usual_wait) / 1000;
  return run_own(call.invocation, "wait", parameters);
}

/// Polls `look` for each window of the app. The windows are listed again each time, because they
/// can open and close. `look` must not wait.
Matches wait_in_app(const MemberCall& call, Until until,
                    const std::function<Matches(const Window&)>& look) {
  Matches found;
  const auto holds = [&](const Window& window) {
    try {
      found = look(window);
      return true;
    } catch (const Error& error) {
      if (!Flags<Code>{Code::Timeout, Code::NoWindow, Code::StaleRef}.has(error.code)) throw;
      return false;
    }
  };
  const bool has_come = poll_for(call.session, call.patience(usual_wait), [&] {
    const std::vector<Window> windows = call.windows_of_app();
    return until == Until::Gone ? std::ranges::all_of(windows, holds)
                                : std::ranges::any_of(windows, holds);
  });
  if (!has_come) throw Error(Code::Timeout, "the time ran out before that came true");
  return found;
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
  // A count of 0 waits for the text to disappear.
  const auto count = static_cast<std::size_t>(std::min(call.number("count", 1), 1e9));
  const Until until = count == 0 ? Until::Gone : Until::Present;
  SearchRequest request{.search = {.text = call.text("text")},
                        .min_matches = std::max<std::size_t>(count, 1)};
  const auto look = [&](const Window& window) {
    request.window = window.ref;
    return wait_for_controls(call.session, request, until, Duration{0});
  };
  const Matches found =
      call.has("app") ? wait_in_app(call, until, look)
                      : wait_for_controls(call.session, request, until, call.patience(usual_wait));
  Json data = {{"found", true}, {"text", call.text("text")}};
  if (call.has("count")) data["count"] = found.elements.size() + found.omitted;
  if (found.elements.empty()) return data;
  const std::string id = Snapshots::new_id();
  call.module.snapshots.add(id, {ShownControl(found.elements.front())});
  data.update({{"ref", formatted("@{}:e1", id)},
               {"role", contract_role(found.elements.front().node)},
               {"snapshot_id", id}});
  return data;
}

Json await_surface(const MemberCall& call) {
  const std::string kind = call.text("surface");
  if (kind != "notification") {
    const Until until = kind == "menu" ? Until::Present : Until::Gone;
    wait_in_app(call, until, [&](const Window& window) {
      return wait_for_surface(
          call.session, call.has("app") ? std::optional<WindowTarget>(window.ref) : std::nullopt,
          Surface::Menu, until, Duration{0});
    });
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

bool is_titled(const MemberCall& call, const Window& window) {
  return contains_ignoring_case(window.title, call.text("window"));
}

Json await_event(const MemberCall& call) {
  const std::vector<std::string> names = event_names();
  const auto name = std::ranges::find(names, call.text("event"));
  if (name == names.end())
    throw Error(Code::BadArgument, "the event is none of " + join(names, ", "));
  const Json window = contract_window(wait_for_event(
      call.session, static_cast<Event>(name - names.begin()),
      call.has("window_id") ? std::optional<WindowTarget>(call.window().ref) : std::nullopt,
      call.patience(usual_wait),
      [&](const Window& each) { return call.is_of_app(each) && is_titled(call, each); }));
  std::string kind = call.text("event") + (call.text("event") == "focus-changed" ? "-window" : "");
  std::ranges::replace(kind, '-', '_');
  return {{"found", true},
          {"event",
           {{"kind", kind},
            {"window_id", window["id"]},
            {"title", window["title"]},
            {"app", window["app_name"]},
            {"pid", window["pid"]}}}};
}

Json await_condition(const MemberCall& call) {
  if (call.has("element")) return await_element(call);
  if (call.has("event")) return await_event(call);
  if (call.has("surface")) return await_surface(call);
  if (call.has("text")) return await_text(call);
  const Matches found = wait_in_app(call, Until::Present, [&](const Window& window) {
    if (!is_titled(call, window)) throw Error(Code::NoWindow, "it has another title");
    return Matches{.windows = {window}};
  });
  return {{"found", true}, {"window", contract_window(found.windows.front())}};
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
  // The contract declares this `surface` as a plain string, so a wrong value is no bus error.
  const std::string surface = call.request.value("surface", "menu");
  if (surface != "menu" && surface != "menu_closed" && surface != "notification")
    throw Error(Code::BadArgument,
                formatted("Wait has no surface {}", quote(elide_middle(surface, 40))),
                "use menu, menu_closed or notification");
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
