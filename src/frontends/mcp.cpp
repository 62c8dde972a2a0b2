#include "frontends/mcp.hpp"

#include <mutex>
#include <utility>

#include "commands/common_parameters.hpp"
#include "frontends/mcp_server.hpp"
#include "platform/console.hpp"
#include "platform/notifications.hpp"

namespace deskhand {

std::string as_text(Served /*served*/) { return {}; }

void write_json(Served /*served*/, Json& /*json*/) {}

namespace {

/// Started by the first call that needs it: some clients start a server only to ask its version.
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

/// From the first call that uses the desktop until the server ends, notifications are heard.
class Ear {
 public:
  void open_on(Platform& platform, Deadline deadline) {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(has_tried_, true)) return;
    try {
      listener_ = platform.notifications().listen(deadline);
    } catch (const Error&) {
      // The call that came first has other work; `notifications list` says what it cannot tell.
      return;
    }
  }

 private:
  std::mutex mutex_;
  bool has_tried_ = false;
  std::unique_ptr<NotificationListener> listener_;
};

Result serve(const Invocation& invocation, bool is_private, ScreenSize size) {
  const Context& context = invocation.session.context;
  LazyDesktop desktop(size);
  Ear ear;
  const PlatformFactory factory = [&](const Context& caller, Deadline deadline) {
    std::unique_ptr<Platform> platform =
        is_private ? desktop.open(caller, deadline) : open_platform(caller, deadline);
    ear.open_on(*platform, deadline);
    return platform;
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
       .group = "System",
       .summary = "Serve the Model Context Protocol on standard input and output",
       .parameters = {flag("private", "Work on a private desktop that lasts as long as the server"),
                      flag("headless", "Refuse real input"), size_parameter()},
       .prepare = [](const Arguments& arguments, const Table&) {
         return [is_private = arguments.flag("private"), size = size_in(arguments)](
                    Invocation& invocation) { return serve(invocation, is_private, size); };
       }});
}

}  // namespace deskhand
