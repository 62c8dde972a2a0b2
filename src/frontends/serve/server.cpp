#include "frontends/serve/server.hpp"

#include <nlohmann/json.hpp>

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/parsing/json_input.hpp"
#include "commands/table/version.hpp"
#include "frontends/library/embedding.hpp"

namespace deskhand {

LineServer::LineServer(const Table& table, Context context, PlatformFactory factory, Writer writer)
    : table_(table),
      context_(std::move(context)),
      server_state_(std::move(factory)),
      writer_(std::move(writer)) {
  Json greeting = {{"version", version()}};
  if (!context_.desktop.empty()) greeting["desktop"] = context_.desktop;
  writer_(serialize(greeting) + "\n");
}

void LineServer::finish(Duration grace) {
  lines_.finish();
  runner_.finish(grace);
}

void LineServer::handle_line(std::uint64_t number, std::string_view line) try {
  const Json request = parse_request(line);
  for (const auto& item : request.items()) {
    if (request.is_object() && item.key() != "command" && item.key() != "parameters" &&
        item.key() != "cancel")
      throw Error(Code::BadArgument,
                  formatted("a request has no member {}", quote(elide_middle(item.key(), 40))),
                  "its members are command and parameters");
  }
  if (request.contains("cancel")) {
    runner_.cancel(request["cancel"].dump());
    return;
  }
  if (!request.contains("command") || !request["command"].is_string()) {
    throw Error(Code::BadArgument, "the request is not an object with a command",
                R"(write {"command": "click", "parameters": {"target": "e12"}})");
  }
  const Call call = prepare_library_call(table_, request["command"].get<std::string>(),
                                         request.value("parameters", Json::object()));
  runner_.start(std::to_string(number), call.command->read_only,
                [this, call, number](const std::atomic<bool>& cancelled) {
                  Context context = context_;
                  context.cancelled = &cancelled;
                  reply(number, run_library_call(server_state_, call, table_, std::move(context),
                                                 Report::Quiet));
                });
} catch (const std::exception&) {
  reply(number, failure_from_current_exception());
}

void LineServer::reply(std::uint64_t number, const Result& result) {
  const std::string line = serialize(Json{{"line", number},
                                          {"ok", result.exit_code == 0},
                                          {"result", result.json()},
                                          {"text", result.text() + result.notes_text()}});
  const std::scoped_lock lock(writing_);
  writer_(line + "\n");
}

}  // namespace deskhand
