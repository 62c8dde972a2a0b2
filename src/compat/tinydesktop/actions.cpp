// Implements tinydesktop's members that operate a control, the keyboard or the pointer.
#include <algorithm>
#include <cmath>

#include "base/format.hpp"
#include "base/text.hpp"
#include "compat/tinydesktop/call.hpp"
#include "engine/read/control_text.hpp"
#include "engine/resolve/frames.hpp"
#include "platform/conventions.hpp"

namespace deskhand {
namespace {

/// Waits up to the request's timeout for the control to be enabled, and returns deskhand's ref.
std::string ready_ref(const MemberCall& call, const std::string& ref) {
  const ShownControl shown = call.control(ref);
  const Duration patience = call.patience(0);
  if (patience == Duration{0} && !shown.button_name) return shown.ref.text();
  poll_for(call.session, patience, [&] {
    const ResolvedTarget now = resolve(call.session, {.target = shown.ref}, Purpose::Read);
    shown.require_same(now);
    call.has_rebound = call.has_rebound || now.rebound;
    return !now.control().states.has(State::Disabled);
  });
  return shown.ref.text();
}

Json act_by_ref(const MemberCall& call, std::string_view command,
                Json parameters = Json::object()) {
  if (!parameters.contains("target")) parameters["target"] = ready_ref(call, call.text("ref_id"));
  if (call.module.is_headed)
    return contract_action(call, act_or_point(call.invocation, command, parameters));
  parameters["headless"] = true;
  return contract_action(call, act_own(call.invocation, command, parameters));
}

Json member_type(const MemberCall& call) {
  if (character_count(call.text("text")) > 10'000)
    throw Error(Code::TooLarge, "the text has more than 10000 characters", "use SetValue");
  const std::string ref = ready_ref(call, call.text("ref_id"));
  if (call.module.is_headed)
    return act_by_ref(call, "type", {{"target", ref}, {"text", call.text("text")}});
  // Without the keyboard, the text is appended to the value. That needs the real value, not a
  // masked one.
  const std::scoped_lock lock(call.module.appending);
  const ResolvedTarget field = resolve(call.session, {.target = parse_target(ref)}, Purpose::Act);
  const std::string held = whole_value(call.session, field).value_or("");
  if (field.control().states.has(State::Password) || held.find("[secret ") != std::string::npos)
    throw Error(Code::PolicyDenied, "text cannot be added to a password without the real keyboard",
                "use SetValue, or set headed in the module's config");
  return act_by_ref(call, "fill", {{"target", ref}, {"text", held + call.text("text")}});
}

Json member_scroll(const MemberCall& call) {
  const std::string direction = MemberCall::choice(call.text("direction"), "direction",
                                                   "Up:up Down:down Left:left Right:right");
  // The amount is in the wheel's notches, and three of those make a page.
  return act_by_ref(call, "scroll",
                    {{"direction", direction}, {"pages", std::ceil(call.number("amount") / 3)}});
}

std::string own_combo(const MemberCall& call) {
  std::string combo = lower_case(call.text("combo"));
  std::erase(combo, ' ');
  std::vector<std::string> dangerous{"alt+f4", "ctrl+alt+delete", "ctrl+alt+backspace"};
  if (shortcut_modifier() == NamedKey::Super) {
    dangerous.insert(dangerous.end(), {"cmd+q", "cmd+shift+q", "cmd+ctrl+q", "cmd+option+escape"});
  } else {
    dangerous.insert(dangerous.end(), {"meta+l", "meta+r"});
  }
  const std::vector<Chord> refused = parse_keys(dangerous);
  for (const Chord& chord : parse_keys({&combo, 1})) {
    if (!call.flag("force") && std::ranges::find(refused, chord) != refused.end())
      throw Error(Code::PolicyDenied, "that combination can end a program or the session",
                  "set force to send it all the same");
  }
  return combo;
}

Json member_press(const MemberCall& call) {
  Json parameters = {{"keys", Json::array({own_combo(call)})}};
  if (call.has("app")) parameters["window"] = call.window().ref.text();
  return contract_action(call, act_own(call.invocation, "key", parameters));
}

std::string button_of(const MemberCall& call) {
  return MemberCall::choice(call.request.value("button", "Left"), "button",
                            "Left:left Right:right Middle:middle");
}

std::vector<std::string> modifiers_of(const MemberCall& call) {
  std::vector<std::string> keys;
  for (const Json& key : call.request.value("modifiers", Json::array()))
    keys.push_back(MemberCall::choice(key.is_string() ? key.get<std::string>() : "", "a modifier",
                                      "Meta Cmd:Meta Ctrl Alt Shift"));
  return keys;
}

Json refuse_held_input(const MemberCall& call) {
  const bool is_key = call.command.starts_with("key");
  if (is_key) own_combo(call);
  button_of(call);
  modifiers_of(call);
  throw Error(Code::NotInvokable, "nothing stays held down between calls",
              is_key ? "use Press" : "use MouseClick, or Drag");
}

std::string ref_or_point(const MemberCall& call, const Json& place) {
  const Json ref = place.value("ref_id", Json());
  const bool is_point =
      place.value("x", Json()).is_number() && place.value("y", Json()).is_number();
  if (ref.is_string() == is_point)
    throw Error(Code::BadArgument, "a place is either a ref_id, or x and y");
  return is_point ? call.own_point(place) : ready_ref(call, ref);
}

Json place_json(Point point) { return {{"x", point.x}, {"y", point.y}}; }

Json point_at(const MemberCall& call, std::string_view command, const char* done,
              const Json& parameters) {
  Json data = {{done, true}};
  data.update(place_json(act_own(call.invocation, command, parameters).point.value_or(Point{})));
  return data;
}

Json member_hover(const MemberCall& call) {
  call.require_headed();
  if (call.number("duration_ms") > 0)
    throw Error(Code::NotInvokable, "a hover has no duration", "follow it with Wait");
  return point_at(call, "hover", "hovered", {{"target", ref_or_point(call, call.request)}});
}

Json member_drag(const MemberCall& call) {
  call.require_headed();
  const std::string from = ref_or_point(call, call.request.value("from", Json::object()));
  const std::string to = ref_or_point(call, call.request.value("to", Json::object()));
  Json data = {{"dragged", true}};
  for (const auto& [end, target] : {std::pair("from", from), std::pair("to", to)}) {
    const ResolvedTarget found =
        resolve_any(call.session, {.target = parse_target(target)}, Purpose::Read);
    data[end] = place_json(
        found.pointer
            ? found.pointer->point
            : find_frame(call.session, {.target = found.ref}, Purpose::Read).rect.centre());
  }
  act_own(call.invocation, "drag",
          {{"target", from},
           {"to", to},
           {"duration", call.number("duration_ms", 300) / 1000},
           {"hold", call.number("drop_delay_ms") / 1000}});
  if (call.has("drop_delay_ms")) data["drop_delay_ms"] = call.request["drop_delay_ms"];
  return data;
}

Json member_mouse_move(const MemberCall& call) {
  call.require_headed();
  return point_at(call, "hover", "moved", {{"target", call.own_point(call.request)}});
}

Json member_mouse_click(const MemberCall& call) {
  const std::vector<std::string> keys = modifiers_of(call);
  const int count = static_cast<int>(std::clamp(call.number("count"), 1.0, 1e6));
  Json parameters = {{"button", button_of(call)},
                     {"count", count},
                     {"modifiers", keys.empty() ? Json() : Json(join(keys, "+"))}};
  call.require_headed();
  parameters["target"] = call.own_point(call.request);
  Json data = point_at(call, "click", "clicked", parameters);
  data["count"] = count;
  return data;
}

Json member_mouse_wheel(const MemberCall& call) {
  Json steps = Json::array();
  for (const std::string& key : modifiers_of(call)) steps.push_back({{"down", {{"key", key}}}});
  call.require_headed();
  // As in the original's engine, a positive amount scrolls up or left.
  steps.push_back({{"scroll",
                    {{"dy", std::round(call.number("dy"))},
                     {"dx", -std::round(call.number("dx"))},
                     {"at", call.own_point(call.request)}}}});
  run_own(call.invocation, "input", {{"steps", steps}, {"quiet", true}});
  return {{"scrolled", true}, {"dy", call.number("dy")}, {"dx", call.number("dx")}};
}

}  // namespace

std::vector<Member> action_members() {
  constexpr std::string_view ref = "ref_id snapshot_id timeout_ms#";
  constexpr std::string_view ref_and_value = "ref_id snapshot_id timeout_ms# value";
  constexpr std::string_view held_button = "x~ y~ button modifiers[";
  const auto plain = [](const MemberCall& call) { return act_by_ref(call, call.command); };
  const auto clicks = [](const char* button, int count) {
    return [=](const MemberCall& call) {
      call.require_headed();
      return act_by_ref(call, "click", {{"button", button}, {"count", count}});
    };
  };
  return {{"Click", ref, plain},
          {"DoubleClick", ref, clicks("left", 2)},
          {"TripleClick", ref, clicks("left", 3)},
          {"RightClick", ref, clicks("right", 1)},
          {"Type", "ref_id snapshot_id timeout_ms# text", member_type},
          {"SetValue", ref_and_value,
           [](const MemberCall& call) {
             return act_by_ref(call, "fill", {{"text", call.text("value")}});
           }},
          {"Clear", ref, plain},
          {"Focus", ref, plain},
          {"Select", ref_and_value,
           [](const MemberCall& call) {
             return act_by_ref(
                 call, "select",
                 {{"option", call.text("value").empty() ? Json() : call.request["value"]}});
           }},
          {"Toggle", ref, plain},
          {"Check", ref, plain},
          {"Uncheck", ref, plain},
          {"Expand", ref, plain},
          {"Collapse", ref, plain},
          {"Scroll", "!ref_id !direction !amount# snapshot_id timeout_ms#", member_scroll},
          {"ScrollTo", ref, plain},
          {"Press", "combo app force?", member_press},
          {"KeyDown", "combo force?", refuse_held_input},
          {"KeyUp", "combo force?", refuse_held_input},
          {"Hover", "ref_id snapshot_id x~ y~ duration_ms# timeout_ms#", member_hover},
          {"Drag", "from{ to{ snapshot_id duration_ms# drop_delay_ms# timeout_ms#", member_drag},
          {"MouseMove", "x~ y~", member_mouse_move},
          {"MouseClick", "x~ y~ button count# modifiers[", member_mouse_click},
          {"MouseDown", held_button, refuse_held_input},
          {"MouseUp", held_button, refuse_held_input},
          {"MouseWheel", "x~ y~ dy~ dx~ modifiers[", member_mouse_wheel}};
}

}  // namespace deskhand
