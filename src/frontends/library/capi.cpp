// Implements the C functions that deskhand.h declares.
#include <deskhand.h>

#include <cstdlib>
#include <cstring>
#include <list>
#include <mutex>
#include <nlohmann/json.hpp>
#include <thread>

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/parsing/json_input.hpp"
#include "commands/table/version.hpp"
#include "features/standard_table.hpp"
#include "frontends/library/embedding.hpp"
#include "os/threads.hpp"

using namespace deskhand;

struct deskhand_cancellation {
  std::atomic<bool> is_cancelled{false};
};

struct deskhand_session {
  Table table = standard_table();
  Context context;
  ServerState server_state{open_platform};
  std::mutex mutex;
  /// The flag that cancels each running call.
  std::list<std::atomic<bool>*> running_calls;
};

namespace {

Json json_in(const char* text) { return text == nullptr ? Json::object() : parse_request(text); }

/// Lists a call among the session's running calls for as long as this object lives.
class RunningCall {
 public:
  RunningCall(deskhand_session& session, std::atomic<bool>& cancelled) : session_(session) {
    const std::scoped_lock lock(session_.mutex);
    place_ = session_.running_calls.insert(session_.running_calls.end(), &cancelled);
  }
  RunningCall(const RunningCall&) = delete;
  RunningCall& operator=(const RunningCall&) = delete;
  ~RunningCall() {
    const std::scoped_lock lock(session_.mutex);
    session_.running_calls.erase(place_);
  }

 private:
  deskhand_session& session_;
  std::list<std::atomic<bool>*>::iterator place_;
};

/// Cancels the session's running calls, and returns whether there are any.
bool cancel_running_calls(deskhand_session& session) {
  const std::scoped_lock lock(session.mutex);
  for (std::atomic<bool>* cancelled : session.running_calls) *cancelled = true;
  return !session.running_calls.empty();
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
  if (!options.is_object())
    throw Error(Code::BadArgument,
                formatted("the options are a JSON {}, not an object", options.type_name()));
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

  if (options.value("headless", false)) session->context.input = InputPolicy::Headless;
  return session;
}

Result call_in(deskhand_session* session, const char* name, const char* parameters,
               const std::atomic<bool>& cancelled) {
  if (session == nullptr || name == nullptr)
    throw Error(Code::BadArgument, "the session or the command is NULL");
  const Call call = prepare_library_call(session->table, repair_utf8(name), json_in(parameters));
  Context context = session->context;
  context.cancelled = &cancelled;
  return run_library_call(session->server_state, call, session->table, std::move(context),
                          Report::View);
}

}  // namespace

const char* deskhand_version(void) { return version().data(); }

deskhand_session* deskhand_open(const char* options, char** failure) try {
  if (failure != nullptr) *failure = nullptr;
  std::unique_ptr<deskhand_session> session;
  run_isolated(failure, [&] {
    session = open_session(json_in(options));
    return std::nullopt;
  });
  return session.release();
} catch (...) {
  return nullptr;
}

int deskhand_call(deskhand_session* session, const char* command, const char* parameters,
                  char** reply) {
  return deskhand_call_cancellable(session, command, parameters, nullptr, reply);
}

int deskhand_call_cancellable(deskhand_session* session, const char* command,
                              const char* parameters, deskhand_cancellation* cancellation,
                              char** reply) try {
  if (reply != nullptr) *reply = nullptr;
  deskhand_cancellation own;
  std::atomic<bool>& cancelled = (cancellation != nullptr ? *cancellation : own).is_cancelled;
  std::optional<RunningCall> running;
  if (session != nullptr) running.emplace(*session, cancelled);
  return run_isolated(reply, [&] { return call_in(session, command, parameters, cancelled); });
} catch (...) {
  return 1;
}

deskhand_cancellation* deskhand_cancellation_new(void) {
  return new (std::nothrow) deskhand_cancellation;
}

void deskhand_cancel(deskhand_cancellation* cancellation) {
  if (cancellation != nullptr) cancellation->is_cancelled = true;
}

void deskhand_cancellation_free(deskhand_cancellation* cancellation) { delete cancellation; }

void deskhand_free(char* text) { std::free(text); }

void deskhand_close(deskhand_session* session) {
  const std::unique_ptr<deskhand_session> owned(session);
  if (!owned) return;
  while (cancel_running_calls(*owned)) std::this_thread::sleep_for(Duration{1});
}
