// Declares `snapshot`, `tree` and `find`, which show or search the controls of windows.
#include <nlohmann/json.hpp>

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/handlers/handlers.hpp"
#include "commands/output/serialize.hpp"
#include "commands/table/common_parameters.hpp"
#include "commands/table/search_parameters.hpp"
#include "engine/read/grids.hpp"
#include "engine/read/view_store.hpp"

namespace deskhand {
namespace {

ViewRequest view_request(const Arguments& arguments, std::string_view root) {
  return {.window = window_in(arguments),
          .root = target_in(arguments, root),
          .surface = choice_in<Surface>(arguments, "surface", surface_names()),
          .filter = arguments.text("query").value_or(""),
          .roles = roles_in(arguments),
          .all = arguments.flag("all"),
          .offscreen = arguments.flag("offscreen"),
          .skeleton = arguments.flag("skeleton"),
          .since = arguments.text("since"),
          .with_bounds = arguments.flag("bounds"),
          .with_refs = arguments.flag("refs"),
          .depth = arguments.count("depth"),
          .budget = budget_in(arguments)};
}

Task prepare_snapshot(const Arguments& arguments, const Table& /*table*/) {
  if (arguments.has("root") && arguments.has("surface"))
    throw Error(Code::BadArgument, "root and surface each say what to show", "give one of them");
  if (arguments.flag("skeleton") && arguments.has("since"))
    throw Error(Code::BadArgument, "a skeleton cannot be given as changes",
                "give skeleton or since");
  if (const std::optional<std::string> id = arguments.text("since"); id && !is_view_id(*id)) {
    throw Error(Code::BadArgument, formatted("{} is not a view's id", quote(elide_middle(*id, 40))),
                "pass the id that ends a long snapshot, or the `view` of a JSON reply");
  }
  return [request = view_request(arguments, "root")](Invocation& invocation) {
    return Result::of(take_snapshot(invocation.session, request));
  };
}

Task prepare_tree(const Arguments& arguments, const Table& /*table*/) {
  return [request = view_request(arguments, "target")](Invocation& invocation) {
    return Result::of(dump_tree(invocation.session, request));
  };
}

Task prepare_row_search(const Arguments& arguments) {
  for (const char* other : {"type", "actionable", "state", "depth"}) {
    if (arguments.has(other))
      throw Error(Code::BadArgument,
                  formatted("in searches the texts of rows, and takes no {}", other),
                  "leave that out");
  }
  const TargetQuery list{.target = parse_target(arguments.text("in").value_or("")),
                         .window = window_in(arguments)};
  validate(list);
  return [list, request = search_request(arguments),
          from = arguments.integer("from").value_or(1) - 1](Invocation& invocation) {
    Session& session = invocation.session;
    return Result::of(find_rows(session, resolve_grid(session, list, std::nullopt), request, from));
  };
}

Task prepare_find(const Arguments& arguments, const Table& /*table*/) {
  if (arguments.has("in")) return prepare_row_search(arguments);
  if (arguments.has("from"))
    throw Error(Code::BadArgument, "from is a row of a list, and none is named",
                "add --in and the list's ref");
  return [request = search_request(arguments)](Invocation& invocation) {
    return Result::of(find_controls(invocation.session, request));
  };
}

}  // namespace

void add_snapshot_commands(Table& table) {
  table.add(
      {.name = "snapshot",
       .group = Group::See,
       .tool = "snapshot",
       .read_only = true,
       .runs_in_daemon = true,
       .is_core = true,
       .returns = "View",
       .mistaken_names = "inspect dump elements controls",
       .summary = "List a window's controls with their refs, and the text that explains them",
       .details =
           "Without a window, this takes the focused or frontmost window that is not the caller's "
           "own. A long value is cut in the middle, and `read` gives the whole value.",
       .parameters =
           Parameters{{.name = "query",
                       .help = "Only elements with this text in their name or id",
                       .usage = Usage::Optional,
                       .yields_to_ref = true,
                       .tracing = Tracing::Recorded},
                      {.name = "root",
                       .help = "Only this control (e12) and what is inside it",
                       .placeholder = "TARGET",
                       .refers_to = Reference::Control,
                       .tracing = Tracing::Recorded},
                      surface_parameter("Show this surface in place of a window"),
                      flag("skeleton", "Only the window's large parts, to pick a root from"),
                      {.name = "since",
                       .help = "Only what changed since the view with this id",
                       .placeholder = "VIEW",
                       .tracing = Tracing::Recorded},
                      flag("all", "List every element that has a name or an id"),
                      flag("offscreen", "Also list what is scrolled out of view"),
                      type_parameter(),
                      depth_parameter(),
                      bounds_parameter(),
                      budget_parameter()} +
           selector_parameters(),
       .prepare = prepare_snapshot});
  table.add({.name = "tree",
             .group = Group::See,
             .tool = "snapshot",
             .read_only = true,
             .runs_in_daemon = true,
             .returns = "View",
             .summary = "Show the whole accessibility tree of a window or a control",
             .parameters = Parameters{target_parameter(Usage::Optional),
                                      hidden_from_mcp(flag("refs", "Give every node a ref")),
                                      flag("offscreen", "Also list what is scrolled out of view"),
                                      depth_parameter(), bounds_parameter(), budget_parameter()} +
                           selector_parameters(),
             .prepare = prepare_tree});
  table.add(
      {.name = "find",
       .group = Group::See,
       .tool = "find",
       .read_only = true,
       .runs_in_daemon = true,
       .is_core = true,
       .returns = "Matches",
       .mistaken_names = "search query locate",
       .summary = "Search for controls and text, and list the best matches first",
       .details = "The search reaches what is scrolled out of view, and the items of closed menus. "
                  "Controls rank above text, and whole names above parts. Without a window, the "
                  "search covers all windows but the caller's own, stops after 25 s, and names "
                  "each window that was slow or skipped. In a long list it sees only the rows on "
                  "screen. With --in it reads all rows of that list, stops at the first matches or "
                  "near the deadline, and says how to continue.",
       .parameters =
           search_parameters(Usage::Required) +
           Parameters{{.name = "in",
                       .help = "Search every row of this list or grid (e12)",
                       .placeholder = "TARGET",
                       .refers_to = Reference::Control,
                       .tracing = Tracing::Recorded},
                      whole_number("from", "With in: the row at which to continue", 1, last_row),
                      deadline_parameter()},
       .prepare = prepare_find});
}

}  // namespace deskhand
