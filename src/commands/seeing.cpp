// windows, snapshot, tree, find and wait.
#include <nlohmann/json.hpp>

#include "commands/common_parameters.hpp"
#include "commands/groups.hpp"
#include "commands/shapes.hpp"
#include "model/format.hpp"
#include "model/text.hpp"

namespace deskhand {
namespace {

constexpr Duration usual_wait{10'000};

struct WindowList {
  std::vector<Window> windows;
};

std::string as_text(const WindowList& list) {
  std::string text;
  for (const Window& window : list.windows) text += window_line(window) + "\n";
  return text.empty() ? "no windows\n" : text;
}

void write_json(const WindowList& list, Json& json) { json["windows"] = json_of(list.windows); }

Result list_windows(Invocation& invocation) {
  Session& session = invocation.session;
  std::vector<Window> windows = session.windows();
  std::erase_if(windows, [](const Window& window) { return window.kind == WindowKind::Popup; });
  for (const Window& window : windows) {
    if (!window.unresponsive) continue;
    session.notes.push_back(formatted("{}, pid {}, is not responding",
                                      quote_if_needed(window.process_name), window.process.pid));
  }
  return Result::of(WindowList{std::move(windows)});
}

Parameter depth_parameter() {
  return {.name = "depth",
          .type = ValueType::Integer,
          .help = "Most levels of the program's own tree",
          .placeholder = "N",
          .highest = 1e6};
}

Parameter type_parameter() {
  return {.name = "type", .help = "Only this role, such as Button", .placeholder = "ROLE"};
}

Parameter bounds_parameter() { return flag("bounds", "Add each element's rectangle"); }

Roles roles_in(const Arguments& arguments) {
  const std::optional<std::string> name = arguments.text("type");
  if (!name) return {};
  if (const std::optional<Roles> roles = parse_roles(*name)) return *roles;
  const std::optional<std::string> near = closest_word(*name, role_names());
  throw Error(
      Code::BadArgument, formatted("{} is not a role", quote(elide_middle(*name, 40))),
      near ? formatted("did you mean {}?", *near) : "use one of " + join(role_names(), ", "));
}

ViewRequest view_request(const Arguments& arguments, std::string_view root) {
  return {.window = window_in(arguments),
          .root = target_in(arguments, root),
          .filter = arguments.text("query").value_or(""),
          .roles = roles_in(arguments),
          .all = arguments.flag("all"),
          .offscreen = arguments.flag("offscreen"),
          .with_bounds = arguments.flag("bounds"),
          .depth = arguments.count("depth"),
          .budget = budget_in(arguments)};
}

Parameters search_parameters() {
  return {{.name = "text",
           .help = "Part of a name, id or value; may be empty",
           .usage = Usage::Required},
          window_parameter(),
          type_parameter(),
          flag("actionable", "Only controls, not text"),
          depth_parameter(),
          bounds_parameter(),
          budget_parameter()};
}

SearchRequest search_request(const Arguments& arguments) {
  return {.search = {.text = arguments.text("text").value_or(""),
                     .roles = roles_in(arguments),
                     .actionable = arguments.flag("actionable")},
          .window = window_in(arguments),
          .depth = arguments.count("depth"),
          .with_bounds = arguments.flag("bounds"),
          .budget = budget_in(arguments)};
}

Task prepare_snapshot(const Arguments& arguments, const Table& /*table*/) {
  return [request = view_request(arguments, "root")](Invocation& invocation) {
    return Result::of(take_snapshot(invocation.session, request));
  };
}

Task prepare_tree(const Arguments& arguments, const Table& /*table*/) {
  return [request = view_request(arguments, "target")](Invocation& invocation) {
    return Result::of(dump_tree(invocation.session, request));
  };
}

Task prepare_find(const Arguments& arguments, const Table& /*table*/) {
  return [request = search_request(arguments)](Invocation& invocation) {
    return Result::of(find_controls(invocation.session, request));
  };
}

Task prepare_wait(const Arguments& arguments, const Table& /*table*/) {
  return [request = search_request(arguments),
          until = arguments.flag("gone") ? Until::Gone : Until::Present,
          timeout = seconds(arguments, "timeout").value_or(usual_wait)](Invocation& invocation) {
    return Result::of(wait_for_controls(invocation.session, request, until, timeout));
  };
}

}  // namespace

void add_seeing_commands(Table& table) {
  table.add({.name = "windows",
             .group = "See",
             .tool = "windows",
             .read_only = true,
             .summary = "List the top-level windows, front to back",
             .details = "The terminal or client that runs the command is marked [caller].",
             .prepare = [](const Arguments&, const Table&) { return list_windows; }});
  table.add({.name = "snapshot",
             .group = "See",
             .tool = "snapshot",
             .read_only = true,
             .summary = "List a window's controls, with refs, and the text that explains them",
             .details =
                 "With no window, takes the focused or frontmost one that is not the caller's "
                 "own. Long values are cut in the middle; `read` gives them whole.",
             .parameters = Parameters{{.name = "query",
                                       .help = "Only elements with this in their name or id",
                                       .usage = Usage::Optional},
                                      {.name = "root",
                                       .help = "Only this target and what is in it",
                                       .placeholder = "TARGET"},
                                      flag("all", "Every named element"),
                                      flag("offscreen", "Also what is scrolled away"),
                                      type_parameter(),
                                      depth_parameter(),
                                      bounds_parameter(),
                                      budget_parameter()} +
                           selector_parameters(),
             .prepare = prepare_snapshot});
  table.add({.name = "tree",
             .group = "See",
             .tool = "snapshot",
             .read_only = true,
             .summary = "Show every node under a target or window, without refs",
             .parameters = Parameters{target_parameter(Usage::Optional),
                                      flag("offscreen", "Also what is scrolled away"),
                                      depth_parameter(), bounds_parameter(), budget_parameter()} +
                           selector_parameters(),
             .prepare = prepare_tree});
  table.add({.name = "find",
             .group = "See",
             .tool = "find",
             .read_only = true,
             .summary = "Search all windows, or one, for controls and text; best matches first",
             .details =
                 "Reaches what is scrolled away and the items of closed menus. Controls rank above "
                 "text, and whole names above parts. A search of all windows leaves out the "
                 "caller's own, stops after 25 s, and names each window that was slow or skipped.",
             .parameters = search_parameters(),
             .prepare = prepare_find});
  table.add(
      {.name = "wait",
       .group = "See",
       .tool = "wait",
       .read_only = true,
       .summary = "Wait until a control or text appears, or is gone",
       .details = "Matches as `find` does, closed menus aside. Fails with `timeout`. While a "
                  "window in its scope does not answer, nothing counts as gone.",
       .parameters = search_parameters() + Parameters{flag("gone", "Wait until there is no match"),
                                                      timeout_parameter("Seconds to wait (10)")},
       .prepare = prepare_wait});
}

}  // namespace deskhand
