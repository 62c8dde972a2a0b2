// windows focus, move, resize, minimize, maximize, restore and close.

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
  command.group = "Programs";
  command.tool = "window";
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
    return Result::of(
        act(invocation.session,
            {.verb = Verb::Close, .window = window, .report = report.value_or(invocation.report)}));
  };
}

}  // namespace

void add_window_commands(Table& table) {
  constexpr double farthest = 32'000;
  const Parameters place{whole_number("x", "Its left edge on the desktop", -farthest, farthest),
                         whole_number("y", "Its top edge", -farthest, farthest)};
  const Parameters size{whole_number("width", "Its width in pixels", 1, farthest),
                        whole_number("height", "Its height", 1, farthest)};
  add_arrangement(table, Arrangement::Focus,
                  {.name = "windows focus",
                   .summary = "Bring a window to the front",
                   .details = "This and the five that follow print the window as it is afterwards, "
                              "and fail if it stayed as it was."});
  add_arrangement(table, Arrangement::Move,
                  {.name = "windows move",
                   .summary = "Move it",
                   .details = "A minimized or maximized window is restored first.",
                   .parameters = positional(place) + size});
  add_arrangement(
      table, Arrangement::Resize,
      {.name = "windows resize", .summary = "Resize it", .parameters = positional(size) + place});
  add_arrangement(table, Arrangement::Minimize,
                  {.name = "windows minimize", .summary = "Minimize it"});
  add_arrangement(table, Arrangement::Maximize,
                  {.name = "windows maximize", .summary = "Maximize it"});
  add_arrangement(table, Arrangement::Restore,
                  {.name = "windows restore", .summary = "Undo either"});
  const Parameters manner = action_parameters();
  table.add({.name = "windows close",
             .group = "Programs",
             .tool = "window",
             .summary = "Ask a window to close",
             .details = "If its program asks something first, the dialog's controls follow.",
             .parameters = {window_parameter(Usage::Required), manner.at(0), manner.at(1)},
             .prepare = prepare_close});
}

}  // namespace deskhand
