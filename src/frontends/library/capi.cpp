// Implements the C functions that deskhand.h declares.
#include <deskhand.h>

#include <cstdlib>
#include <cstring>
#include <nlohmann/json.hpp>
#include <thread>

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/parsing/json_input.hpp"
#include "features/standard_table.hpp"
#include "frontends/library/embedding.hpp"
#include "os/threads.hpp"

using namespace deskhand;

struct deskhand_session {
  Table table = standard_table();
  Context context;
  ServerState server_state{open_platform};
  std::atomic<bool> is_closing{false};
  /// `deskhand_close` waits until this count is 0. A lock would not do, because MinGW's
  /// `std::shared_mutex` is still in use for a moment after it has been released.
  std::atomic<int> running_calls{0};
};

namespace {

Json object_in(const char* text, std::string_view what) {
  Json json = text == nullptr ? Json::object() : parse_request(text);
  if (json.is_object()) return json;
  throw Error(Code::BadArgument,
              formatted("the {} are a JSON {}, not an object", what, json.type_name()));
}

/// Runs `work` on a new thread, so that the caller's signal mask, COM apartment and stack size do
/// not matter. Stores the result's JSON in `reply`, and returns the exit code.
int run_isolated(char** reply, const std::function<std::optional<Result>()>& work) {
  int exit_code = 1;
  std::thread([&] {
    prepare_thread();
    try {
      std::optional<Result> result;
      try {
        result = work();
      } catch (const std::exception&) {
        result = failure_from_current_exception();
      }
      exit_code = result ? result->exit_code : 0;
      if (!result || reply == nullptr) return;
      const std::string text = serialize(*result);
      *reply = static_cast<char*>(std::malloc(text.size() + 1));
      if (*reply != nullptr) std::memcpy(*reply, text.c_str(), text.size() + 1);
    } catch (...) {
      exit_code = 1;
    }
  }).join();
  return exit_code;
}

std::unique_ptr<deskhand_session> open_session(const Json& options) {
  for (const auto& [name, value] : options.items()) {
    if (name == "headless" ? value.is_boolean()
                           : name == "desktop" || name == "folder" || name == "environment")
      continue;
    throw Error(
        Code::BadArgument,
        formatted("the option {} is unknown, or of the wrong type", quote(elide_middle(name, 40))),
        "there are desktop, folder, environment, and headless, which is true or false");
  }
  auto session = std::make_unique<deskhand_session>();
  session->context = embedded_context(options);
  session->context.cancelled = &session->is_closing;
  if (options.value("headless", false)) session->context.input = InputPolicy::Headless;
  return session;
}

Result call_in(deskhand_session* session, const char* name, const char* parameters) {
  if (session == nullptr || name == nullptr)
    throw Error(Code::BadArgument, "the session or the command is NULL");
  const Command& command = session->table.find(repair_utf8(name));
  if (command.is_command_line_only())
    throw Error(Code::BadArgument, formatted("{} is for the command line only", command.name),
                "run the deskhand program");
  const Call call = prepare_call(session->table, command,
                                 arguments_from_json(command, object_in(parameters, "parameters")));
  return session->server_state.run(call, session->table, session->context, Report::View);
}

}  // namespace

deskhand_session* deskhand_open(const char* options, char** failure) try {
  if (failure != nullptr) *failure = nullptr;
  std::unique_ptr<deskhand_session> session;
  run_isolated(failure, [&] {
    session = open_session(object_in(options, "options"));
    return std::nullopt;
  });
  return session.release();
} catch (...) {
  return nullptr;
}

int deskhand_call(deskhand_session* session, const char* command, const char* parameters,
                  char** reply) try {
  if (reply != nullptr) *reply = nullptr;
  if (session != nullptr) ++session->running_calls;
  const auto end_call = [](deskhand_session* used) { --used->running_calls; };
  const std::unique_ptr<deskhand_session, decltype(end_call)> in_use(session, end_call);
  return run_isolated(reply, [&] { return call_in(session, command, parameters); });
} catch (...) {
  return 1;
}

void deskhand_free(char* text) { std::free(text); }

void deskhand_close(deskhand_session* session) {
  const std::unique_ptr<deskhand_session> owned(session);
  if (!owned) return;
  owned->is_closing = true;
  while (owned->running_calls > 0) std::this_thread::sleep_for(Duration{1});
}
