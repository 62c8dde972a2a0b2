#include "frontends/serve/command.hpp"

#include "commands/table/common_parameters.hpp"
#include "frontends/serve/server.hpp"
#include "frontends/stdio_server.hpp"

namespace deskhand {
namespace {

Result serve_lines(const Invocation& invocation, bool is_private, ScreenSize size) {
  Context context = invocation.session.context;
  // A desktop that was named and is not running fails here, and not at the first request.
  if (!is_private && !context.desktop.empty()) invocation.session.platform();
  const std::unique_ptr<TemporaryDesktop> desktop =
      is_private ? start_temporary_desktop(context, size, invocation.session.deadline) : nullptr;
  if (desktop) context.desktop = desktop->name();
  LineServer server(invocation.table, context, open_platform, write_output);
  return serve_standard_input(server, *context.cancelled);
}

}  // namespace

void add_serve_command(Table& table) {
  table.add(
      {.name = "serve",
       .group = Group::System,
       .read_only = true,
       .traced = false,
       .returns = "Version",
       .summary = "Run commands that arrive as lines of JSON, for the Python and Node libraries",
       .parameters = {flag("private", "Work on a private desktop that lasts as long as the server"),
                      headless_parameter(), size_parameter()},
       .prepare = [](const Arguments& arguments, const Table&) {
         if (arguments.has("size") && !arguments.flag("private"))
           throw Error(Code::BadArgument, "a size is for a new private desktop", "add --private");
         return [is_private = arguments.flag("private"), size = size_in(arguments)](
                    Invocation& invocation) { return serve_lines(invocation, is_private, size); };
       }});
}

}  // namespace deskhand
