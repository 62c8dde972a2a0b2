#include "commands/output/serialize.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "base/format.hpp"
#include "base/text.hpp"
#include "view/diff_text.hpp"

namespace deskhand {
namespace {

/// A view with more elements than this ends with a reminder of how to get a shorter reply.
constexpr std::size_t long_view = 40;

Json change_json(const Element& element, const ElementChange& change) {
  Json json{{"states", new_state_names(element)}};
  if (change.old_name) json["old_name"] = *change.old_name;
  if (change.old_value) json["old_value"] = *change.old_value;
  if (change.name_part) json["name_part"] = *change.name_part;
  if (change.value_part) json["value_part"] = *change.value_part;
  return json;
}

Json element_json(const Element& element, bool with_bounds) {
  const Node& node = element.node;
  Json json = Json::object();
  if (element.ref) json["ref"] = element.ref.text();
  json["role"] = name_of(node.role);
  json["name"] = shown_name(element);
  if (!node.id.empty()) json["id"] = node.id;
  if (element.value) json["value"] = *element.value;
  if (element.redacted) json["redacted"] = true;
  const bool is_partial = element.redacted || (node.value && node.value != element.value);
  if (is_partial && !node.states.has(State::Password)) json["length"] = node.value_length;
  if (!node.selected_text.empty()) json["selected_text"] = node.selected_text;
  json["states"] = names_of(node.states);
  json["actions"] = names_of(node.actions);
  json["window"] = element.window.text();
  json["depth"] = element.depth;
  if (node.unread > 0) json["unread"] = node.unread;
  if (element.rows)
    json["rows"] = {
        {"first", element.rows->begin + 1}, {"last", element.rows->end}, {"total", node.row_count}};
  if (node.row) json["row"] = std::int64_t{*node.row} + 1;
  if (element.inside > 0) json["inside"] = element.inside;
  if (element.folded > 0) json["folded"] = element.folded;
  if (element.change) json["change"] = change_json(element, *element.change);
  if (with_bounds && node.bounds) json["rect"] = json_of(*node.bounds);
  return json;
}

std::string omission_line(const View& view) {
  return view.omitted == 0 ? "" : formatted("… {} more: {}\n", view.omitted, view.more);
}

std::string action_line(const Outcome& outcome) {
  constexpr auto past_tenses = std::to_array<std::string_view>(
      {"clicked",     "filled",           "cleared",           "focused",        "toggled",
       "checked",     "unchecked",        "expanded",          "collapsed",      "selected",
       "typed into",  "sent keys to",     "hovered over",      "dragged",        "scrolled",
       "scrolled to", "replaced text in", "ran the action of", "asked to close", "sent input to"});
  const std::string_view done =
      outcome.deselects ? "deselected" : past_tenses.at(static_cast<std::size_t>(outcome.verb));
  std::string what = outcome.target ? short_label(*outcome.target) : short_label(outcome.window);
  if (!outcome.point_name.empty())
    what = formatted("{} {} {}", outcome.point_name, outcome.window.ref ? "in" : "on", what);
  if (outcome.rebound) what += " (rebound)";
  if (outcome.via == Via::Nothing && outcome.verb == Verb::Replace)
    return formatted("{} already has that text: unchanged\n", what);
  if (outcome.via == Via::Nothing)
    return formatted("{} was already {}: unchanged\n", what,
                     outcome.verb == Verb::ScrollTo ? "in view" : done);
  return formatted("{} {} (via {}): {}\n", done, what, name_of(outcome.via),
                   name_of(outcome.effect));
}

Json changes_json(const Changes& changes) {
  Json json{{"added", json_of(changes.added)},
            {"changed", json_of(changes.changed)},
            {"removed", json_of(changes.removed)}};
  if (!changes.reordered.empty()) json["reordered"] = json_of(changes.reordered);
  return json;
}

std::string diff_text(const Outcome& outcome, const View& view) {
  const bool is_new =
      std::ranges::find(outcome.opened, view.window.ref, &Window::ref) != outcome.opened.end();
  const bool is_other =
      view.window.ref != outcome.window.ref || view.window.title != outcome.window.title;
  const std::string head =
      !is_new && is_other ? formatted("window: {}\n", window_line(view.window)) : "";
  return head + changes_text(outcome.changes) + omission_line(view);
}

std::string view_text(const View& view) {
  std::string text = formatted("window: {}\n", window_line(view.window));
  if (view.changes)
    text += view.changes->size() + view.omitted == 0 ? "no changes\n" : changes_text(*view.changes);
  for (const Element& element : view.elements) {
    text += indented_line(element, view.with_bounds) + "\n";
    if (element.folded > 0) text += formatted("… {} more here\n", element.folded);
  }
  return text + omission_line(view);
}

}  // namespace

Json json_of(const Rect& rect) {
  return {{"x", rect.x}, {"y", rect.y}, {"width", rect.width}, {"height", rect.height}};
}

Json json_of(const Window& window) {
  Json json = Json::object();
  json["ref"] = window.ref.text();
  json["title"] = window.title;
  json["process"] = window.process_name;
  json["pid"] = window.process.pid;
  json["focused"] = window.focused;
  json["state"] = name_of(window.may_be_on_other_workspace ? WindowState::Unknown : window.state);
  if (window.may_be_on_other_workspace) json["minimized_or_other_workspace"] = true;
  if (window.on_other_workspace) json["other_workspace"] = true;
  if (window.rect) json["rect"] = json_of(*window.rect);
  if (window.window_handle != 0) json["native_id"] = window.window_handle;
  json["modal"] = window.modal;
  json["unresponsive"] = window.unresponsive;
  json["caller"] = window.is_caller;
  return json;
}

Json json_of(const std::vector<Window>& windows) {
  Json json = Json::array();
  for (const Window& window : windows) json.push_back(json_of(window));
  return json;
}

Json json_of(const std::vector<Element>& elements, bool with_bounds) {
  Json json = Json::array();
  for (const Element& element : elements) json.push_back(element_json(element, with_bounds));
  return json;
}

std::string as_text(const View& view) {
  const bool has_refs = !view.elements.empty() && view.elements.front().ref;
  const bool may_pay = view.changes || (has_refs && view.elements.size() > long_view);
  return view_text(view) + (may_pay ? formatted("(next time: --since {})\n", view.id) : "");
}

void write_json(const View& view, Json& json) {
  json["window"] = json_of(view.window);
  json["view"] = view.id;
  if (view.changes) {
    json["changes"] = changes_json(*view.changes);
  } else {
    json["elements"] = json_of(view.elements, view.with_bounds);
  }
  json["omitted"] = view.omitted;
  if (view.omitted > 0) json["more"] = view.more;
  json["notes"] = Json::array();
}

std::string as_text(const Matches& matches) {
  std::string text;
  WindowRef current;
  for (const Element& element : matches.elements) {
    if (std::exchange(current, element.window) != element.window) {
      text += window_line(*std::ranges::find(matches.windows, current, &Window::ref)) + "\n";
    }
    text += "  " + element_line(element, matches.with_bounds) + "\n";
  }
  for (const Window& window : matches.windows) {
    if (std::ranges::find(matches.elements, window.ref, &Element::window) == matches.elements.end())
      text += window_line(window) + "\n";
  }
  if (matches.omitted > 0) {
    text += formatted("… {} more: narrow the search, or add --budget {}\n", matches.omitted,
                      matches.needed);
  }
  if (!text.empty()) return text;
  return matches.is_complete ? "no matches\n" : "nothing found, but the search is incomplete\n";
}

void write_json(const Matches& matches, Json& json) {
  json["matches"] = json_of(matches.elements, matches.with_bounds);
  json["windows"] = json_of(matches.windows);
  json["omitted"] = matches.omitted;
  if (!matches.is_complete) json["complete"] = false;
  json["notes"] = Json::array();
}

std::string aftermath_text(const Outcome& outcome) {
  std::string text;
  for (const Window& window : outcome.closed)
    text += formatted("closed: {}\n", short_label(window));
  for (const Window& window : outcome.opened) {
    const bool heads_view = (outcome.report == Report::View || outcome.view_replaces_diff) &&
                            outcome.view && outcome.view->window.ref == window.ref;
    if (!heads_view) text += formatted("opened: {}\n", window_line(window));
  }
  if (!outcome.view || outcome.report == Report::Quiet) return text;
  if (outcome.view_replaces_diff) return text + view_text(*outcome.view);
  if (outcome.report == Report::Diff) return text + diff_text(outcome, *outcome.view);
  text += view_text(*outcome.view);
  if (outcome.view->elements.size() > long_view) {
    text += "(--diff prints only what changed, and -q only the first line)\n";
  }
  return text;
}

std::string as_text(const Outcome& outcome) {
  return action_line(outcome) + aftermath_text(outcome);
}

void write_json(const Outcome& outcome, Json& json) {
  json["action"] = name_of(outcome.verb);
  if (outcome.target) json["ref"] = outcome.target->ref.text();
  if (outcome.via != Via::Nothing) json["via"] = name_of(outcome.via);
  if (outcome.point) json["point"] = {{"x", outcome.point->x}, {"y", outcome.point->y}};
  json["effect"] = name_of(outcome.effect);
  json["rebound"] = outcome.rebound;
  if (outcome.committed) json["committed"] = *outcome.committed;
  json["opened"] = json_of(outcome.opened);
  json["closed"] = json_of(outcome.closed);
  const View view = outcome.view.value_or(View{.window = outcome.window});
  if (view.window.ref) json["window"] = json_of(view.window);
  if (outcome.view) json["view"] = view.id;
  if (outcome.report == Report::Quiet) return;
  if (outcome.report == Report::View || outcome.view_replaces_diff)
    json["elements"] = json_of(view.elements);
  if (outcome.report == Report::Diff) json["changes"] = changes_json(outcome.changes);
  json["omitted"] = view.omitted;
  if (view.omitted > 0) json["more"] = view.more;
}

Json json_of(const std::vector<App>& apps) {
  Json list = Json::array();
  for (const App& app : apps) {
    list.push_back({{"name", app.name}, {"id", app.id}});
    if (!app.program.empty()) list.back()["program"] = app.program;
  }
  return list;
}

std::string app_line(const App& app) {
  return formatted("{} id {}", quote(app.name), quote(app.id));
}

std::string as_text(const Launched& launched) {
  std::string text = launched.log.empty() ? formatted("attached to pid {}\n", launched.pid)
                                          : formatted("launched pid {}, log {}\n", launched.pid,
                                                      quote_if_needed(launched.log));
  if (launched.window) text += formatted("window: {}\n", window_line(*launched.window));
  return text;
}

void write_json(const Launched& launched, Json& json) {
  json["pid"] = launched.pid;
  if (launched.window) json["window"] = json_of(*launched.window);
  if (!launched.log.empty()) json["log"] = launched.log;
  if (launched.exit_code) json["exit_code"] = *launched.exit_code;
  json["attached"] = launched.log.empty();
}

std::string as_text(const Message& message) {
  return message.text.empty() || message.text.ends_with('\n') ? message.text : message.text + "\n";
}

void write_json(const Message& message, Json& json) { json[message.key] = message.text; }

}  // namespace deskhand
