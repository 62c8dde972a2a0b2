#include "compat/tinydesktop/call.hpp"

#include <algorithm>
#include <cmath>

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/output/serialize.hpp"
#include "engine/resolve/window_choice.hpp"
#include "model/trait.hpp"
#include "platform/screen.hpp"

namespace deskhand {

std::string MemberCall::choice(const std::string& word, const char* field, std::string_view words) {
  for (const std::string_view pair : split(words, ' ')) {
    if (split(pair, ':').front() == word) return std::string(split(pair, ':').back());
  }
  throw Undecodable(formatted("{} is none of the contract's values", field));
}

Duration MemberCall::patience(double otherwise) const {
  constexpr double an_hour = 3.6e6;
  const Duration time{
      static_cast<std::int64_t>(std::min(number("timeout_ms", otherwise), an_hour))};
  invocation.allow(time);
  return time;
}

ShownControl MemberCall::control(const std::string& ref, const char* id_field) const {
  const std::size_t colon = ref.find(':');
  const bool is_qualified = colon != std::string::npos;
  const std::string id = is_qualified ? ref.substr(1, colon - 1) : text(id_field);
  const std::string local = ref.substr(std::min(ref.size(), is_qualified ? colon + 1 : 1));
  const std::int64_t place =
      local.starts_with('e') ? parse_integer(local.substr(1)).value_or(0) : 0;
  if (!ref.starts_with('@') || place < 1 || id.empty() || (has(id_field) && text(id_field) != id))
    throw Error(Code::BadArgument,
                "the ref is malformed, or its snapshot's id is missing or another",
                "write it as Snapshot gave it");
  const std::optional<std::vector<ShownControl>> refs = module.snapshots.refs_of(id);
  if (!refs)
    throw CodedError("SNAPSHOT_NOT_FOUND", "that snapshot is not among those that are kept",
                     "take a fresh one");
  if (place > std::ssize(*refs))
    throw Error(Code::StaleRef, "that snapshot has no such ref", "take a fresh one");
  return refs->at(static_cast<std::size_t>(place - 1));
}

std::string MemberCall::own_ref(const std::string& ref, const char* id_field) const {
  return control(ref, id_field).ref.text();
}

bool MemberCall::is_of_app(const Window& window) const {
  const std::string app = lower_case(text("app"));
  if (app.empty()) return !has("app");
  return app == lower_case(bare_name(window)) || app == lower_case(window.process_name);
}

std::vector<Window> MemberCall::windows_of_app() const {
  std::vector<Window> windows = session.windows();
  std::erase_if(windows, [&](const Window& window) {
    return window.kind == WindowKind::Popup || !is_of_app(window);
  });
  return windows;
}

Window MemberCall::window() const {
  if (!has("app") && !has("window_id") && !has("title"))
    return choose_window(session, std::nullopt).window;
  std::vector<Window> windows = windows_of_app();
  if (windows.empty() && has("app"))
    throw CodedError("APP_NOT_FOUND", "no program of that name has a window",
                     "ListApps has their names");
  std::erase_if(windows, [&](const Window& each) {
    return (has("window_id") && contract_window(each)["id"] != text("window_id")) ||
           !contains_ignoring_case(each.title, text("title"));
  });
  if (windows.empty())
    throw Error(Code::NoWindow, "there is no such window", "ListWindows has their ids");
  const bool is_one_program = std::ranges::all_of(
      windows, [&](const Window& each) { return each.process == windows.front().process; });
  if (windows.size() > 1 && (!is_one_program || command == "focus-window"))
    throw Error(Code::Ambiguous, formatted("{} windows match", windows.size()),
                "give a window_id from ListWindows");
  const auto focused = std::ranges::find_if(windows, &Window::focused);
  return focused == windows.end() ? windows.front() : *focused;
}

std::string MemberCall::own_point(const Json& place) const {
  const Rect desktop = virtual_screen(session.platform().screen().displays(session.deadline));
  const auto along = [&](const char* axis, int origin, int length) {
    const Json given = place.value(axis, Json(0));
    const double offset = given.is_number() ? std::round(given.get<double>()) - origin : -1;
    if (offset < 0 || offset >= length)
      throw Error(Code::BadArgument, "the point is not on the desktop",
                  "ListDisplays has its bounds");
    return static_cast<int>(offset);
  };
  return formatted("virtual@{},{}", along("x", desktop.x, desktop.width),
                   along("y", desktop.y, desktop.height));
}

void MemberCall::require_headed() const {
  if (!module.is_headed)
    throw Error(Code::PolicyDenied,
                "this needs the real pointer or keyboard, and the module is headless",
                "set headed in its config");
}

Json contract_window(const Window& window) {
  Json json = {{"id", formatted("w-{}", window.ref.number)},
               {"title", window.title},
               {"app_name", bare_name(window)},
               {"pid", window.process.pid},
               {"is_focused", window.focused},
               {"process_instance", std::to_string(window.process.start)}};
  if (window.rect) json["bounds"] = json_of(*window.rect);
  json["minimized"] = window.state == WindowState::Minimized;
  json["visible"] = window.state != WindowState::Minimized;
  return json;
}

std::string contract_role(const Node& node) {
  constexpr std::string_view renamed =
      "Edit:textfield Hyperlink:link ListItem:option Spinner:incrementor StatusBar:status "
      "Tab:tablist TabItem:tab Text:statictext "
      "Tree:outline DataGrid:grid DataItem:row SplitButton:menubutton Pane:group Header:group "
      "HeaderItem:column MenuBar:menu TitleBar:group "
      "Custom:unknown Thumb:unknown Calendar:unknown SemanticZoom:unknown AppBar:toolbar";
  if (node.role == Role::DataItem && node.column) return "cell";
  if (node.role == Role::Document && node.actions.has(Action::Fill)) return "textfield";
  return word_for(node.role, renamed).value_or(lower_case(name_of(node.role)));
}

std::vector<std::string> contract_states(const Node& node) {
  std::vector<std::string> states = names_of(node.states.without({State::Collapsed}));
  std::ranges::replace(states, "password", "secure");
  std::ranges::replace(states, "mixed", "indeterminate");
  return states;
}

Json contract_action(const MemberCall& call, const Outcome& outcome) {
  const bool was_sent = outcome.via != Via::Nothing;
  const bool is_echo = outcome.via == Via::Fill && outcome.target &&
                       outcome.target->node.traits.has(Trait::EchoesSetValue);
  const bool is_verified =
      outcome.effect != Effect::Unchanged && outcome.effect != Effect::Pending && !is_echo;
  const bool is_real = outcome.via == Via::Keyboard || outcome.via == Via::Pointer;
  const std::string_view delivery = is_verified ? "delivered_verified" : "delivered_unverified";
  const std::string_view ending = outcome.effect == Effect::Pending ? "attempted" : "succeeded";
  Json data = {{"action", call.command},
               {"disposition",
                {{"delivery", was_sent ? delivery : "not_delivered"},
                 {"retry", was_sent ? "unsafe" : "safe"}}}};
  data["steps"].push_back({{"label", name_of(outcome.verb)},
                           {"outcome", was_sent ? ending : "skipped"},
                           {"mechanism", is_real ? "physical_synthetic" : "semantic_api"},
                           {"verified", is_verified}});
  data["details"] = {{"effect", name_of(outcome.effect)}};
  if (outcome.rebound || call.has_rebound) data["details"]["rebound"] = true;
  for (const Window& opened : outcome.opened)
    data["details"]["opened"].push_back(contract_window(opened));
  if (!outcome.target || outcome.effect == Effect::Pending) return data;
  try {
    const Element now =
        resolve(call.session, {.target = outcome.target->ref}, Purpose::Read).element();
    data["post_state"] = {{"role", contract_role(now.node)},
                          {"states", contract_states(now.node)},
                          {"enabled", !now.node.states.has(State::Disabled)}};
    if (now.node.value) data["post_state"]["value"] = *now.node.value;
  } catch (const Error&) {
    // The action has closed the control, or hidden it behind a dialog.
    return data;
  }
  return data;
}

std::optional<std::string> accessibility_denial(Session& session) {
  try {
    Platform& platform = session.platform();
    for (const Check& check : platform.diagnose(platform.windows(), false, session.deadline)) {
      if (check.outcome == Check::Outcome::Failed)
        return formatted("{}: {}; {}", check.name, check.detail, check.remedy);
    }
    return std::nullopt;
  } catch (const Error& error) {
    if (error.code != Code::NoDesktop && error.code != Code::AccessDenied) throw;
    return formatted("{}; {}", error.what(), error.hint);
  }
}

}  // namespace deskhand
