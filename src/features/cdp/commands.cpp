#include "features/cdp/commands.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/output/serialize.hpp"
#include "commands/parsing/json_input.hpp"
#include "commands/table/common_parameters.hpp"
#include "features/cdp/debugging_port.hpp"
#include "model/secrets.hpp"
#include "os/loopback.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

/// Returns the string at the JSON pointer, or an empty string if there is no string there.
std::string text_at(const Json& json, const char* pointer) {
  const Json::json_pointer place(pointer);
  return json.contains(place) && json[place].is_string() ? json[place].get<std::string>() : "";
}

class DevTools {
 public:
  DevTools(Session& session, WebSocket& socket) : session_(session), socket_(socket) {}

  /// Sends a request, and returns its result. `page` is a session id from Target.attachToTarget.
  Json ask(std::string_view method, const Json& parameters, const std::string& page = {}) {
    Json request = {{"id", ++requests_}, {"method", method}, {"params", parameters}};
    if (!page.empty()) request["sessionId"] = page;
    socket_.send(serialize(request), session_.deadline);
    for (;;) {
      const Json message = parse_json(socket_.receive(session_.deadline));
      if (!message.contains("id") || message["id"] != requests_) continue;
      if (message.contains("result")) return message["result"];
      throw Error(Code::Failed,
                  formatted("the browser refused {}: {}", method,
                            quote(elide_middle(text_at(message, "/error/message"), 200))));
    }
  }

 private:
  Session& session_;
  WebSocket& socket_;
  int requests_ = 0;
};

struct Page {
  std::string title;
  std::string url;
};

struct Attachment {
  DebuggingPort port;
  std::optional<Element> approval;
  /// The list is absent if deskhand only approved another client's connection.
  std::optional<std::vector<Page>> pages;
  std::vector<Page> visited;
};

std::string as_text(const Attachment& done) {
  constexpr std::size_t max_lines = 60;
  const auto line_of = [](const Page& page) {
    return formatted("  {} {}\n", quote(elide_middle(page.title, 80)),
                     quote(elide_middle(page.url, 160)));
  };
  std::string text = formatted("endpoint: {}\n", done.port.url());
  if (done.approval)
    text += formatted("approved with {} in {}\n", quote(done.approval->name),
                      short_label(done.port.browser));
  if (!done.pages) return text;
  text += formatted("{} open page(s):\n", done.pages->size());
  for (std::size_t index = 0; index < std::min(max_lines, done.pages->size()); ++index)
    text += line_of(done.pages->at(index));
  if (done.pages->size() > max_lines)
    text += formatted("… {} more: add --json\n", done.pages->size() - max_lines);
  if (!done.visited.empty()) text += "opened a tab, and read back:\n";
  for (const Page& page : done.visited) text += line_of(page);
  return text;
}

void write_json(const Attachment& done, Json& json) {
  json = {{"endpoint", done.port.url()},
          {"window", json_of(done.port.browser)},
          {"approved", done.approval.has_value()},
          {"pages", Json::array()},
          {"visited", Json::array()}};
  for (const Page& page : done.pages.value_or(std::vector<Page>()))
    json["pages"].push_back({{"title", page.title}, {"url", page.url}});
  for (const Page& page : done.visited)
    json["visited"].push_back({{"title", page.title}, {"url", page.url}});
}

/// Visits three pages. They are data: URLs, so no request leaves the machine.
std::vector<Page> demonstrate(Session& session, DevTools& tools) {
  constexpr Duration time_to_watch{600};
  const std::string tab =
      text_at(tools.ask("Target.createTarget", {{"url", "about:blank"}}), "/targetId");
  const std::string page = text_at(
      tools.ask("Target.attachToTarget", {{"targetId", tab}, {"flatten", true}}), "/sessionId");
  std::vector<Page> visited;
  std::string title;
  for (const char* word : {"One", "Two", "Three"}) {
    const std::string url = formatted("data:text/html,<title>{0}</title><h1>{0}</h1>", word);
    tools.ask("Page.navigate", {{"url", url}}, page);
    const std::string earlier = title;
    while (title == earlier || title.empty()) {
      session.deadline.sleep(time_to_watch);
      title = text_at(tools.ask("Runtime.evaluate", {{"expression", "document.title"}}, page),
                      "/result/value");
    }
    visited.push_back({title, url});
  }
  return visited;
}

Result attach_to_browser(Session& session, const Arguments& arguments) {
  const Duration timeout = seconds(arguments, "timeout").value_or(Duration{20'000});
  Attachment done{find_debugging_port(session, arguments.text("profile"))};
  if (arguments.flag("approve")) {
    done.approval = approve_other_client(session, done.port, timeout);
    return Result::of(done);
  }
  Attached attached = attach_to_port(session, done.port, timeout);
  done.approval = attached.approval;
  DevTools tools(session, attached.socket);
  done.pages.emplace();
  Json targets = tools.ask("Target.getTargets", Json::object());
  for (const Json& target : targets["targetInfos"]) {
    if (text_at(target, "/type") == "page")
      done.pages->push_back({masked(session.context, text_at(target, "/title")),
                             masked(session.context, text_at(target, "/url"))});
  }
  if (arguments.flag("demo")) done.visited = demonstrate(session, tools);
  return Result::of(done);
}

Task prepare_attach(const Arguments& arguments, const Table& /*table*/) {
  if (arguments.flag("approve") && arguments.flag("demo"))
    throw Error(Code::BadArgument, "approve keeps no connection for a demo", "give one of them");
  return [arguments](Invocation& invocation) {
    return attach_to_browser(invocation.session, arguments);
  };
}

struct LaunchedWithPort {
  Launched launched;
  int port = 0;
  std::string url;
  std::string product;
};

std::string as_text(const LaunchedWithPort& done) {
  return deskhand::as_text(done.launched) +
         formatted("cdp: {} {}\n", quote(done.url), quote(done.product));
}

void write_json(const LaunchedWithPort& done, Json& json) {
  deskhand::write_json(done.launched, json);
  json["cdp"] = {{"port", done.port},
                 {"http_endpoint", formatted("http://127.0.0.1:{}", done.port)},
                 {"websocket_url", done.url},
                 {"product", done.product}};
}

}  // namespace

Result launch_with_port(Session& session, ProgramRequest request, int port) {
  if (port == 0) port = free_port();
  if (use_of_port(port).has_listener)
    throw Error(Code::BadArgument, formatted("port {} is in use, so nothing was started", port),
                "leave out --cdp-port, and give --cdp");
  std::vector<std::string>& arguments = request.launch.arguments;
  arguments.insert(std::ranges::find(arguments, "--"),
                   formatted("--remote-debugging-port={}", port));
  const Launched launched = launch_program(session, request);
  std::optional<std::string> about;
  poll_for(session, session.timing.activation * 3, [&] {
    const std::vector<std::int64_t> listeners = use_of_port(port).listeners;
    if (std::ranges::find(listeners, launched.pid) != listeners.end())
      about = get_from_port(port, "/json/version", session.deadline);
    return about.has_value();
  });
  const Json version = about ? parse_json(*about) : Json::object();
  const std::string url = text_at(version, "/webSocketDebuggerUrl");
  if (!url.empty())
    return Result::of(LaunchedWithPort{launched, port, url, text_at(version, "/Browser")});
  throw Error(Code::Failed,
              formatted("the program runs as pid {}, and serves no DevTools on port {}",
                        launched.pid, port),
              "it must be built on Chromium and not be running yet; Chrome also needs a "
              "--user-data-dir of its own")
      .after_delivery();
}

void add_cdp_command(Table& table) {
  table.add(
      {.name = "cdp-attach",
       .group = Group::Programs,
       .tool = "system",
       .runs_in_daemon = true,
       .returns = "BrowserConnection",
       .summary = "Connect to a browser's debugging port, approve its dialog, and list the pages",
       .details = "This is for Chrome, Edge and similar browsers, with remote debugging switched "
                  "on at chrome://inspect. The browser asks again for each connection, so a client "
                  "of your own needs --approve.",
       .parameters = {{.name = "profile",
                       .help = "The browser's data folder, if it is not the default folder",
                       .placeholder = "FOLDER",
                       .tracing = Tracing::Recorded,
                       .mcp = McpListing::Hidden},
                      flag("approve", "Approve the connection of another CDP client"),
                      hidden_from_mcp(flag("demo", "Open a tab, and read three titles back")),
                      hidden_from_mcp(
                          timeout_parameter("Seconds to wait for the dialog (default 20)"))},
       .prepare = prepare_attach});
}

}  // namespace deskhand
