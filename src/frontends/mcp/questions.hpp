// Keeps the calls that have stopped to ask the user a question, until the client sends the answer.
#pragma once

#include <functional>
#include <list>
#include <mutex>
#include <optional>
#include <string>

#include <nlohmann/json.hpp>

#include "commands/table/command.hpp"

namespace deskhand {

/// A `tools/call` request that still needs a result.
struct PendingRequest {
  Json id;
  Json progress_token;
  /// The tool and its arguments as one string, which is equal for equal calls.
  std::string call_key;
  bool is_modern = false;
  bool can_show_forms = false;
  std::function<void(Json)> respond;
};

struct OpenQuestion {
  /// The token is random, so a client can answer only a question that it was asked.
  std::string token;
  std::string message;
  /// The call to run if the user agrees.
  Call resumption;
  /// The result to send if the user does not agree.
  Result declined;
  /// The request that asked. In MCP's stateless revision that request has already had its
  /// response, and the answer arrives as a new call.
  PendingRequest pending;
  Deadline expiry{std::chrono::minutes{10}};
};

class OpenQuestions {
 public:
  /// Stores the question, and returns its new token. If too many are open, the oldest is declined.
  std::string add(OpenQuestion question);

  /// Removes and returns the first matching question, so each question can be answered only once.
  std::optional<OpenQuestion> take(const std::function<bool(const OpenQuestion&)>& is_wanted);

 private:
  std::mutex mutex_;
  std::list<OpenQuestion> open_;
};

bool can_show_forms(const Json& client_capabilities);

/// Returns the method and parameters of the request that asks the user for a yes or no.
Json elicitation_of(const std::string& message);
bool is_agreement(const Json& answer);

}  // namespace deskhand
