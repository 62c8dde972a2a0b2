// The MCP server's message handling. It supports the revisions with a handshake, up to 2025-11-25
// ("legacy"), and the stateless revision 2026-07-28 ("modern").
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "commands/table/command.hpp"
#include "frontends/call_runner.hpp"
#include "frontends/line_splitter.hpp"
#include "frontends/mcp/questions.hpp"
#include "frontends/server_state.hpp"

namespace deskhand {

class McpServer {
 public:
  /// The writer receives whole lines, and is never called by two threads at once.
  using Writer = std::function<void(std::string_view)>;

  /// Returns a note for the next result, if there is something that the client has not yet been
  /// told.
  using News = std::function<std::optional<std::string>()>;

  McpServer(const Table& table, Context context, PlatformFactory factory, Writer writer,
            News news = {})
      : table_(table),
        context_(std::move(context)),
        server_state_(std::move(factory)),
        writer_(std::move(writer)),
        news_(std::move(news)) {}

  /// Handles the next bytes from the client. They may start or end in the middle of a message.
  void receive(std::string_view bytes) { lines_.receive(bytes); }
  /// Handles the end of the input, and waits for the running calls.
  void finish(Duration grace);

 private:
  /// Sends a single response at once. Collects the responses of a JSON-RPC batch, and sends them
  /// together when the last holder releases the responder.
  class Responder;

  void handle_line(std::string_view line);
  void refuse_line(const Error& error);
  void handle_message(const Json& message, const std::shared_ptr<Responder>& responder);
  /// Returns the response, or null if a running call will send it later.
  Json handle_request(const Json& request, const std::shared_ptr<Responder>& responder);
  Json call_tool(const Json& request, bool modern, const std::shared_ptr<Responder>& responder);
  void start(const Call& call, const PendingRequest& pending);
  void ask(OpenQuestion open, const PendingRequest& pending);
  void take_answer(OpenQuestion question, const Json& answer, const PendingRequest& pending);
  Result run_tool(const Call& call, const Json& progress_token, const std::atomic<bool>& cancelled);
  Json result_for_client(const Result& result) const;
  void send(const Json& message);

  const Table& table_;
  Context context_;
  ServerState server_state_;
  Writer writer_;
  News news_;
  std::mutex writing_;
  LineSplitter lines_{[this](std::string_view line) { handle_line(line); },
                      [this](const Error& error) { refuse_line(error); }};
  /// The client said in the handshake that it can show forms.
  bool can_show_forms_ = false;
  OpenQuestions questions_;
  /// This member is last, so that the calls end before anything that they use is destroyed.
  CallRunner runner_;
};

}  // namespace deskhand
