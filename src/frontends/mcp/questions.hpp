// Calls that have stopped to ask their user, until the client brings the answer.
#pragma once

#include <functional>
#include <list>
#include <mutex>
#include <optional>
#include <string>

#include <nlohmann/json.hpp>

#include "commands/table/command.hpp"

namespace deskhand {

/// A `tools/call` request that is owed a result.
struct PendingRequest {
  Json id;
  Json progress_token;
  /// The tool and its arguments, in a form that compares.
  std::string call_key;
  bool is_modern = false;
  bool can_show_forms = false;
  std::function<void(Json)> respond;
};

struct OpenQuestion {
  /// Nobody can guess it, so a client can answer only what it was asked.
  std::string token;
  Call resumption;
  /// The call's result unless the user agrees.
  Result declined;
  /// In the stateless era it has had its response, and the answer comes as a new call.
  PendingRequest pending;
  Deadline expiry{std::chrono::minutes{10}};
};

class OpenQuestions {
 public:
  /// Issues its token. With too many open, the oldest is declined.
  std::string add(OpenQuestion question);

  /// Each can be taken once.
  std::optional<OpenQuestion> take(const std::function<bool(const OpenQuestion&)>& is_wanted);

 private:
  std::mutex mutex_;
  std::list<OpenQuestion> open_;
};

bool can_show_forms(const Json& client_capabilities);

/// The method and parameters of the request for a yes or no.
Json elicitation_of(const std::string& message);
bool is_agreement(const Json& answer);

}  // namespace deskhand
