// Declares `windows focus`, `move`, `resize`, `minimize`, `maximize`, `restore` and `close`.

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/format.hpp"
#include "commands/handlers/handlers.hpp"
#include "commands/output/serialize.hpp"
#include "commands/table/common_parameters.hpp"
#include "engine/desktop/arranging.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

struct ArrangeReply {
  Arranged done;
};

std::string as_text(const ArrangeReply& reply) {
  return formatted("{}: {}\n", placed_window_line(reply.done.window), name_of(reply.done.effect));
}

void write_json(const ArrangeReply& reply, Json& json) {
  json = {{"action", name_of(reply.done.how)},
          {"effect", name_of(reply.done.effect)},
          {"window", json_of(reply.done.window)}};
}

void add_arrangement(Table& table, Arrangement how, Command command) {
  const bool needs_numbers = !command.parameters.empty();
  command.group = Group::Programs;
  command.runs_in_daemon = true;
  command.tool = "window";
  command.returns = "Arranged";
  command.subject = Subject::Window;
  command.parameters = Parameters{window_parameter(Usage::Required)} + command.parameters;
  command.prepare = [how, needs_numbers](const Arguments& arguments, const Table&) {
    const ArrangeRequest request{how,
                                 *window_in(arguments),
                                 arguments.integer("x"),
                                 arguments.integer("y"),
                                 arguments.integer("width"),
                                 arguments.integer("height")};
    if (needs_numbers && !request.x && !request.y && !request.width && !request.height) {
      throw Error(Code::BadArgument, "neither a place nor a size is given",
                  "give some of --x, --y, --width and --height");
    }
    return [request](Invocation& invocation) {
      return Result::of(ArrangeReply{arrange_window(invocation.session, request)});
    };
  };
  table.add(std::move(command));
}

Parameters positional(Parameters parameters) {
  for (Parameter& parameter : parameters) {
    parameter.usage = Usage::Optional;
    parameter.placeholder = {};
  }
  return parameters;
}

Task prepare_close(const Arguments& arguments, const Table& /*table*/) {
  return [window = window_in(arguments), report = report_in(arguments)](Invocation& invocation) {
    return Result::of(act(invocation.session, {.action = action::Close{},
                                               .window = window,
                                               .report = report.value_or(invocation.report)}));
  };
}

}  // namespace

void add_window_commands(Table& table) {
  constexpr double farthest = 32'000;
  const Parameters place{
      whole_number("x", "The window's left edge on the desktop", -farthest, farthest),
      whole_number("y", "The window's top edge on the desktop", -farthest, farthest)};
  const Parameters size{whole_number("width", "The window's width in pixels", 1, farthest),
                        whole_number("height", "The window's height in pixels", 1, farthest)};
  add_arrangement(
      table, Arrangement::Focus,
      {.name = "windows focus",
       .is_core = true,
       .mistaken_names = "activate raise",
       .summary = "Bring a window to the front",
       .details = "`focus`, `move`, `resize`, `minimize`, `maximize` and `restore` print the "
                  "window as it is afterwards. They fail if the window did not follow."});
  add_arrangement(table, Arrangement::Move,
                  {.name = "windows move",
                   .needs = "window, and x or y",
                   .summary = "Move a window",
                   .details = "A minimized or maximized window is restored first.",
                   .parameters = positional(place) + size});
  add_arrangement(table, Arrangement::Resize,
                  {.name = "windows resize",
                   .needs = "window, and width or height",
                   .summary = "Resize a window",
                   .parameters = positional(size) + place});
  add_arrangement(
      table, Arrangement::Minimize,
      {.name = "windows minimize", .mistaken_names = "minimize", .summary = "Minimize a window"});
  add_arrangement(
      table, Arrangement::Maximize,
      {.name = "windows maximize", .mistaken_names = "maximize", .summary = "Maximize a window"});
  add_arrangement(table, Arrangement::Restore,
                  {.name = "windows restore",
                   .summary = "Return a minimized or maximized window to its normal size"});
  table.add(
      {.name = "windows close",
       .group = Group::Programs,
       .tool = "window",
       .runs_in_daemon = true,
       .subject = Subject::Window,
       .is_core = true,
       .returns = "Outcome",
       .mistaken_names = "close",
       .summary = "Ask a window to close",
       .details = "If the program first asks a question, the reply lists the dialog's controls.",
       .parameters = {window_parameter(Usage::Required), diff_parameter(),
                      hidden_from_mcp(quiet_parameter())},
       .prepare = prepare_close});
}

}  // namespace deskhand
