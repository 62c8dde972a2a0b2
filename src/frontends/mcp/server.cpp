#include "frontends/mcp/server.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/help/guide.hpp"
#include "commands/parsing/json_input.hpp"
#include "commands/table/version.hpp"
#include "frontends/mcp/dialect.hpp"
#include "frontends/mcp/result.hpp"
#include "frontends/mcp/tools.hpp"

namespace deskhand {
namespace {

constexpr std::string_view modern_version = "2026-07-28";
constexpr auto legacy_versions =
    std::to_array<std::string_view>({"2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"});
constexpr const char* version_key = "io.modelcontextprotocol/protocolVersion";
constexpr const char* capabilities_key = "io.modelcontextprotocol/clientCapabilities";
constexpr const char* server_key = "io.modelcontextprotocol/serverInfo";

constexpr const char* question_key = "confirm";
constexpr Duration between_progress{500};

enum class RpcCode : std::int16_t {
  ParseError = -32700,
  InvalidRequest = -32600,
  MethodNotFound = -32601,
  InvalidParams = -32602,
  UnsupportedVersion = -32022,
};

/// Returns the member, or JSON null if `object` is not an object or lacks `key`.
const Json& member(const Json& object, const char* key) {
  static const Json absent;
  const auto found = object.find(key);
  return found == object.end() ? absent : *found;
}

bool is_id(const Json& id) { return id.is_string() || id.is_number_integer(); }

Json error_response(const Json& id, RpcCode code, std::string_view message) {
  Json response = {{"jsonrpc", "2.0"}};
  // JSON-RPC gives an unreadable request the id null, but MCP's schema does not allow null.
  if (is_id(id)) response["id"] = id;
  response["error"] = {{"code", static_cast<int>(code)}, {"message", message}};
  return response;
}

Json server_info() { return {{"name", "deskhand"}, {"version", version()}}; }

Json response(const Json& id, Json result, bool modern) {
  if (modern) {
    result["resultType"] = result.contains("inputRequests") ? "input_required" : "complete";
    result["_meta"][server_key] = server_info();
  }
  return {{"jsonrpc", "2.0"}, {"id", id}, {"result", std::move(result)}};
}

Json cacheable(Json result) {
  constexpr int an_hour = 3'600'000;
  result["ttlMs"] = an_hour;
  result["cacheScope"] = "private";
  return result;
}

Json introduction(const Table& table) {
  Json result = {{"capabilities", {{"tools", Json::object()}}}};
  if (!table.dialect) result["instructions"] = short_guide();
  return result;
}

Json initialize_result(const Table& table, const Json& params) {
  Json result = introduction(table);
  result["protocolVersion"] = legacy_versions.front();
  for (const std::string_view known : legacy_versions) {
    if (member(params, "protocolVersion") == Json(known)) result["protocolVersion"] = known;
  }
  result["serverInfo"] = server_info();
  return result;
}

std::string unknown_tool_message(const Table& table, const Json& name) {
  const std::string word = name.is_string() ? name.get<std::string>() : "";
  std::vector<std::string> tools;
  for (const Command* command :
       table.has(word) ? std::vector{&table.find(word)} : table.meant_by(word)) {
    if (command->tool.empty()) continue;
    tools.push_back(command->name == command->tool
                        ? std::string(command->tool)
                        : formatted("{} with the action {}", command->tool, action_of(*command)));
  }
  return formatted("no tool {}{}", elide_middle(name.dump(), 60),
                   tools.empty() ? "" : "; use the tool " + join(tools, ", or "));
}

/// Returns an error response, or null if the `_meta` of a modern request is valid.
Json check_modern(const Json& id, const Json& meta) {
  const Json& requested = member(meta, version_key);
  if (requested.is_string() && requested != Json(modern_version)) {
    Json refusal = error_response(id, RpcCode::UnsupportedVersion, "unsupported protocol version");
    refusal["error"]["data"] = {{"supported", Json::array({modern_version})},
                                {"requested", requested}};
    return refusal;
  }
  if (requested.is_string() && member(meta, capabilities_key).is_object()) return nullptr;
  return error_response(id, RpcCode::InvalidParams,
                        formatted("_meta needs {} and {}", version_key, capabilities_key));
}

}  // namespace

class McpServer::Responder {
 public:
  Responder(McpServer& server, bool is_batch) : server_(server), is_batch_(is_batch) {}
  Responder(const Responder&) = delete;
  Responder& operator=(const Responder&) = delete;
  ~Responder() {
    if (!responses_.empty()) server_.send(responses_);
  }

  void respond(Json response) {
    if (!is_batch_) {
      server_.send(response);
      return;
    }
    const std::scoped_lock lock(mutex_);
    responses_.push_back(std::move(response));
  }

 private:
  McpServer& server_;
  bool is_batch_;
  std::mutex mutex_;
  Json responses_;
};

Json McpServer::result_for_client(const Result& result) const {
  return table_.dialect ? dialect_result(*table_.dialect, result) : tool_result(result);
}

void McpServer::send(const Json& message) {
  const std::string line = serialize(message) + "\n";
  const std::scoped_lock lock(writing_);
  writer_(line);
}

void McpServer::refuse_line(const Error& error) {
  send(error_response({},
                      error.code == Code::TooLarge ? RpcCode::InvalidRequest : RpcCode::ParseError,
                      formatted("{}: {}", name_of(error.code), error.what())));
}

void McpServer::finish(Duration grace) {
  lines_.finish();
  runner_.finish(grace);
}

void McpServer::handle_line(std::string_view line) {
  if (trim(line).empty()) return;
  Json message;
  try {
    message = parse_request(line);
  } catch (const Error& error) {
    refuse_line(error);
    return;
  }
  // Revision 2025-03-26 has batches.
  const bool is_batch = message.is_array() && !message.empty();
  const auto responder = std::make_shared<Responder>(*this, is_batch);
  if (!is_batch) {
    handle_message(message, responder);
    return;
  }
  for (const Json& part : message) handle_message(part, responder);
}

void McpServer::handle_message(const Json& message, const std::shared_ptr<Responder>& responder) {
  const Json& id = member(message, "id");
  const Json& method = member(message, "method");
  if (method.is_null() && (message.contains("result") || message.contains("error"))) {
    const std::optional<OpenQuestion> question = questions_.take(
        [&](const OpenQuestion& open) { return !open.pending.is_modern && id == open.token; });
    if (question) take_answer(*question, member(message, "result"), question->pending);
    return;
  }
  if (member(message, "jsonrpc") != "2.0" || !method.is_string() ||
      (message.contains("id") && !is_id(id))) {
    responder->respond(error_response(
        id, RpcCode::InvalidRequest,
        R"(a request is an object with "jsonrpc":"2.0", a method and a string or integer id)"));
  } else if (!id.is_null()) {
    Json answer = handle_request(message, responder);
    if (!answer.is_null()) responder->respond(std::move(answer));
  } else if (method == "notifications/cancelled") {
    const Json& cancelled = member(member(message, "params"), "requestId");
    runner_.cancel(cancelled.dump());
    questions_.take([&](const OpenQuestion& open) {
      return !open.pending.is_modern && open.pending.id == cancelled;
    });
  }
}

Json McpServer::handle_request(const Json& request, const std::shared_ptr<Responder>& responder) {
  const Json& id = member(request, "id");
  const Json& method = member(request, "method");
  const Json& params = member(request, "params");
  const Json& meta = member(params, "_meta");
  if (method == "initialize") {
    can_show_forms_ = can_show_forms(member(params, "capabilities"));
    return response(id, initialize_result(table_, params), false);
  }
  const bool modern = meta.contains(version_key) || method == "server/discover";
  if (Json refusal = modern ? check_modern(id, meta) : Json(); !refusal.is_null()) return refusal;

  if (method == "ping" && !modern) return response(id, Json::object(), false);
  if (method == "server/discover") {
    Json result = introduction(table_);
    result["supportedVersions"] = Json::array({modern_version});
    return response(id, cacheable(std::move(result)), true);
  }
  if (method == "tools/list") {
    const Json result = {{"tools", (table_.dialect ? describe_dialect_tools : describe_tools)(
                                       table_, policy_of(context_.environment))}};
    return response(id, modern ? cacheable(result) : result, modern);
  }
  if (method == "tools/call") return call_tool(request, modern, responder);
  return error_response(
      id, RpcCode::MethodNotFound,
      formatted("no method {}", quote(elide_middle(method.get<std::string>(), 60))));
}

Json McpServer::call_tool(const Json& request, bool modern,
                          const std::shared_ptr<Responder>& responder) {
  const Json& id = member(request, "id");
  const Json& params = member(request, "params");
  const Json& name = member(params, "name");
  const Json& arguments = member(params, "arguments");
  if (!name.is_string() || (!table_.dialect && !has_tool(table_, name.get<std::string>()))) {
    return error_response(id, RpcCode::InvalidParams, unknown_tool_message(table_, name));
  }
  if (!arguments.is_null() && !arguments.is_object()) {
    return error_response(id, RpcCode::InvalidParams, "arguments must be an object");
  }
  const Json& meta = member(params, "_meta");
  const PendingRequest pending{
      .id = id,
      .progress_token = member(meta, "progressToken"),
      // The plain JSON type sorts its keys, so the order of the arguments does not matter.
      .call_key = name.dump() + nlohmann::json(arguments).dump(),
      .is_modern = modern,
      .can_show_forms = modern ? can_show_forms(member(meta, capabilities_key)) : can_show_forms_,
      .respond = [id, modern, responder](Json result) {
        responder->respond(response(id, std::move(result), modern));
      }};
  try {
    const Json& state = member(params, "requestState");
    if (state.is_null()) {
      start((table_.dialect ? prepare_dialect_call : prepare_tool_call)(
                table_, name.get<std::string>(), arguments.is_null() ? Json::object() : arguments),
            pending);
      return nullptr;
    }
    const std::optional<OpenQuestion> question = questions_.take([&](const OpenQuestion& open) {
      return open.pending.is_modern && state == open.token &&
             open.pending.call_key == pending.call_key;
    });
    if (!question)
      throw Error(Code::BadArgument, "this call has no open question of that requestState",
                  "make the call afresh");
    const Json& answer = member(member(params, "inputResponses"), question_key);
    if (answer.is_null()) {
      ask(*question, pending);
    } else {
      take_answer(*question, answer, pending);
    }
  } catch (const std::exception&) {
    pending.respond(result_for_client(failure_from_current_exception()));
  }
  return nullptr;
}

void McpServer::start(const Call& call, const PendingRequest& pending) {
  const auto work = [this, call, pending](const std::atomic<bool>& cancelled) {
    if (cancelled) return;
    Result result = run_tool(call, pending.progress_token, cancelled);
    if (cancelled) return;
    if (std::optional<std::string> note = news_ ? news_() : std::nullopt)
      result.notes.push_back(*std::move(note));
    if (const std::optional<Question> question = std::exchange(result.question, std::nullopt);
        question && pending.can_show_forms) {
      ask({.message = question->message,
           .resumption = {call.command, call.arguments, question->if_agreed},
           .declined = std::move(result)},
          pending);
    } else {
      pending.respond(result_for_client(result));
    }
  };
  try {
    runner_.start(pending.id.dump(), call.command->read_only && !table_.dialect, work);
  } catch (const Error& error) {
    pending.respond(result_for_client(failure(error)));
  }
}

/// Asks the user the question. No thread waits for the answer, so other calls continue.
void McpServer::ask(OpenQuestion open, const PendingRequest& pending) {
  Json request = elicitation_of(open.message);
  open.pending = pending;
  if (pending.is_modern) open.pending.respond = nullptr;
  const std::string token = questions_.add(std::move(open));
  if (pending.is_modern) {
    pending.respond({{"inputRequests", {{question_key, request}}}, {"requestState", token}});
  } else {
    request.update({{"jsonrpc", "2.0"}, {"id", token}});
    send(request);
  }
}

void McpServer::take_answer(OpenQuestion question, const Json& answer,
                            const PendingRequest& pending) {
  const bool agrees = is_agreement(answer);
  if (agrees && !question.expiry.passed()) {
    start(question.resumption, pending);
    return;
  }
  question.declined.notes.emplace_back(
      agrees ? "the user's answer came too late, so the step was not taken"
             : "the user was asked and did not agree: do not take that step");
  pending.respond(result_for_client(question.declined));
}

Result McpServer::run_tool(const Call& call, const Json& progress_token,
                           const std::atomic<bool>& cancelled) {
  Context context = context_;
  context.cancelled = &cancelled;
  context.is_client = true;
  Deadline next_report(between_progress);
  int reports = 0;
  if (is_id(progress_token)) {
    context.progress = [&](const std::string& message) {
      if (!next_report.passed() || cancelled) return;
      next_report = Deadline(between_progress);
      send({{"jsonrpc", "2.0"},
            {"method", "notifications/progress"},
            {"params",
             {{"progressToken", progress_token}, {"progress", ++reports}, {"message", message}}}});
    };
  }
  return server_state_.run(call, table_, std::move(context), Report::Diff);
}

}  // namespace deskhand
