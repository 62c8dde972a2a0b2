// MCP's messages, in both of its eras: the handshake up to 2025-11-25, and stateless 2026-07-28.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "commands/table/command.hpp"
#include "frontends/mcp/calls.hpp"
#include "frontends/mcp/questions.hpp"
#include "frontends/server_state.hpp"

namespace deskhand {

class McpServer {
 public:
  /// How long calls may still finish once the client has closed its end.
  static constexpr Duration usual_grace{1500};
  /// Is given whole lines, one call at a time.
  using Writer = std::function<void(std::string_view)>;

  McpServer(const Table& table, Context context, PlatformFactory factory, Writer writer)
      : table_(table),
        context_(std::move(context)),
        server_state_(std::move(factory)),
        writer_(std::move(writer)) {}

  /// Takes the client's bytes, cut anywhere.
  void receive(std::string_view bytes);
  /// The input has ended.
  void finish(Duration grace);

 private:
  /// Sends a request's response when its last holder lets go, so that a batch's go out together.
  class Responder;

  void handle_line(std::string_view line);
  void handle_message(const Json& message, const std::shared_ptr<Responder>& responder);
  /// Null where the response is left to a running call.
  Json handle_request(const Json& request, const std::shared_ptr<Responder>& responder);
  Json call_tool(const Json& request, bool modern, const std::shared_ptr<Responder>& responder);
  void start(const Call& call, const PendingRequest& pending);
  void ask(const Call& call, Result result, const PendingRequest& pending);
  void take_answer(OpenQuestion question, const Json& answer, const PendingRequest& pending);
  Result run_tool(const Call& call, const Json& progress_token, const std::atomic<bool>& cancelled);
  Json result_for_client(const Result& result) const;
  void send(const Json& message);

  const Table& table_;
  Context context_;
  ServerState server_state_;
  Writer writer_;
  std::mutex writing_;
  std::string partial_line_;
  /// The rest of a line that is too long is being passed over.
  bool skipping_ = false;
  /// As the handshake said.
  bool can_show_forms_ = false;
  OpenQuestions questions_;
  /// Last, so that calls end before anything that they use.
  CallRunner runner_;
};

}  // namespace deskhand
