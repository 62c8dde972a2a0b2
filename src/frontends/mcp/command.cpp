#include "frontends/mcp/command.hpp"

#include <mutex>
#include <utility>

#include "base/format.hpp"
#include "commands/output/serialize.hpp"
#include "commands/table/common_parameters.hpp"
#include "frontends/mcp/config.hpp"
#include "frontends/mcp/server.hpp"
#include "frontends/mcp/tools.hpp"
#include "frontends/stdio_server.hpp"
#include "os/own_program.hpp"

namespace deskhand {

namespace {

/// A private desktop that starts when a call first needs it. Some clients start a server only to
/// ask for its version. If the desktop ends, the next call starts it again.
class LazyDesktop {
 public:
  explicit LazyDesktop(ScreenSize size) : size_(size) {}

  std::unique_ptr<Platform> open(Context context, Deadline deadline) {
    {
      const std::scoped_lock lock(mutex_);
      if (!desktop_) {
        desktop_ = start_temporary_desktop(context, size_, deadline);
      } else if (desktop_->restart_if_ended(deadline)) {
        was_restarted_ = true;
      }
      context.desktop = desktop_->name();
    }
    return open_platform(context, deadline);
  }

  std::optional<std::string> take_news() {
    if (!was_restarted_.exchange(false)) return std::nullopt;
    return "the private desktop had ended, so a new desktop was started; the programs of earlier "
           "calls are gone";
  }

 private:
  ScreenSize size_;
  std::atomic<bool> was_restarted_{false};
  std::mutex mutex_;
  std::unique_ptr<TemporaryDesktop> desktop_;
};

Result print_config(const Invocation& invocation, const Arguments& arguments) {
  std::vector<std::string> command = lasting_command_for(own_program_path());
  command.emplace_back("mcp");
  for (const char* name : {"private", "headless"}) {
    if (arguments.flag(name)) command.push_back(formatted("--{}", name));
  }
  for (const char* name : {"size", "tools"}) {
    if (const std::optional<std::string> value = arguments.text(name))
      command.insert(command.end(), {formatted("--{}", name), *value});
  }
  if (const std::string& desktop = invocation.session.context.desktop; !desktop.empty())
    command.insert(command.end(), {"--desktop", desktop});
  if (const std::optional<Dialect>& dialect = invocation.table.dialect)
    command.insert(command.end(), {"--dialect", std::string(dialect->name)});
  const std::string client = arguments.text("print_config").value_or("");
  invocation.session.notes.push_back("this goes into " + config_place(client));
  return Result::of(Message{"text", config_for(client, command)});
}

Result serve_mcp(const Invocation& invocation, const Table& table, bool is_private,
                 ScreenSize size) {
  const Context& context = invocation.session.context;
  LazyDesktop desktop(size);
  const PlatformFactory factory = [&](const Context& caller, Deadline deadline) {
    return is_private ? desktop.open(caller, deadline) : open_platform(caller, deadline);
  };
  McpServer server(table, context, factory, write_output, [&] { return desktop.take_news(); });
  return serve_standard_input(server, *context.cancelled);
}

}  // namespace

void add_mcp_command(Table& table) {
  table.add(
      {.name = "mcp",
       .group = Group::System,
       .read_only = true,
       .traced = false,
       .returns = "Document",
       .summary = "Serve the Model Context Protocol on standard input and output",
       .parameters =
           {flag("private", "Work on a private desktop that lasts as long as the server"),
            headless_parameter(),
            size_parameter(),
            {.name = "tools",
             .help = "Serve all tools, or only the core tools that most work needs (default all)",
             .placeholder = "SET",
             .choices = {"all", "core"}},
            {.name = "dialect",
             .help = "Serve another tool's tools: flaui, windows2text or windeskctl",
             .placeholder = "NAME"},
            {.name = "print_config",
             .help = "Do not serve, but print the entry for this client's configuration",
             .placeholder = "CLIENT",
             .choices = client_names()}},
       .prepare = [](const Arguments& arguments, const Table& served) -> Task {
         const bool only_core = arguments.text("tools") == "core";
         if (only_core && served.dialect)
           throw Error(Code::BadArgument, "a dialect has no core tools", "leave out --tools");
         if (arguments.has("print_config"))
           return
               [arguments](Invocation& invocation) { return print_config(invocation, arguments); };
         return [only_core, is_private = arguments.flag("private"),
                 size = size_in(arguments)](Invocation& invocation) {
           if (only_core)
             return serve_mcp(invocation, with_core_tools(invocation.table), is_private, size);
           return serve_mcp(invocation, invocation.table, is_private, size);
         };
       }});
}

}  // namespace deskhand
