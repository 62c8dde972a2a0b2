#include "frontends/mcp/command.hpp"

#include <mutex>
#include <utility>

#include "base/format.hpp"
#include "commands/output/serialize.hpp"
#include "commands/table/common_parameters.hpp"
#include "frontends/mcp/config.hpp"
#include "frontends/mcp/server.hpp"
#include "os/console.hpp"
#include "os/own_program.hpp"

namespace deskhand {

std::string as_text(Served /*served*/) { return {}; }

void write_json(Served /*served*/, Json& /*json*/) {}

namespace {

/// A private desktop that starts when a call first needs it. Some clients start a server only to
/// ask for its version.
class LazyDesktop {
 public:
  explicit LazyDesktop(ScreenSize size) : size_(size) {}

  std::unique_ptr<Platform> open(Context context, Deadline deadline) {
    {
      const std::scoped_lock lock(mutex_);
      if (!desktop_) desktop_ = start_temporary_desktop(context, size_, deadline);
      context.desktop = desktop_->name();
    }
    return open_platform(context, deadline);
  }

 private:
  ScreenSize size_;
  std::mutex mutex_;
  std::unique_ptr<TemporaryDesktop> desktop_;
};

Result print_config(const Invocation& invocation, const Arguments& arguments) {
  std::vector<std::string> command{own_program_path(), "mcp"};
  for (const char* name : {"private", "headless"}) {
    if (arguments.flag(name)) command.push_back(formatted("--{}", name));
  }
  if (const std::optional<std::string> size = arguments.text("size"))
    command.insert(command.end(), {"--size", *size});
  if (const std::string& desktop = invocation.session.context.desktop; !desktop.empty())
    command.insert(command.end(), {"--desktop", desktop});
  if (const std::optional<Dialect>& dialect = invocation.table.dialect)
    command.insert(command.end(), {"--dialect", std::string(dialect->name)});
  const std::string client = arguments.text("print_config").value_or("");
  invocation.session.notes.push_back("this goes into " + config_place(client));
  return Result::of(Message{"text", config_for(client, command)});
}

Result serve(const Invocation& invocation, bool is_private, ScreenSize size) {
  const Context& context = invocation.session.context;
  LazyDesktop desktop(size);
  const PlatformFactory factory = [&](const Context& caller, Deadline deadline) {
    return is_private ? desktop.open(caller, deadline) : open_platform(caller, deadline);
  };
  McpServer server(invocation.table, context, factory,
                   [](std::string_view line) { write_to(Stream::Output, line); });
  const std::atomic<bool>& interrupted = *context.cancelled;
  for (std::string bytes = read_input(interrupted); !bytes.empty();
       bytes = read_input(interrupted)) {
    server.receive(bytes);
  }
  server.finish(interrupted ? Duration{0} : McpServer::usual_grace);
  return Result::of(Served{});
}

}  // namespace

void add_mcp_command(Table& table) {
  table.add(
      {.name = "mcp",
       .group = Group::System,
       .read_only = true,
       .traced = false,
       .summary = "Serve the Model Context Protocol on standard input and output",
       .parameters = {flag("private", "Work on a private desktop that lasts as long as the server"),
                      headless_parameter(),
                      size_parameter(),
                      {.name = "dialect",
                       .help = "Serve another tool's tools: flaui, windows2text or windeskctl",
                       .placeholder = "NAME"},
                      {.name = "print_config",
                       .help = "Print that client's entry for this server instead",
                       .placeholder = "CLIENT",
                       .choices = client_names()}},
       .prepare = [](const Arguments& arguments, const Table&) -> Task {
         if (arguments.has("print_config"))
           return
               [arguments](Invocation& invocation) { return print_config(invocation, arguments); };
         return [is_private = arguments.flag("private"), size = size_in(arguments)](
                    Invocation& invocation) { return serve(invocation, is_private, size); };
       }});
}

}  // namespace deskhand
