#include "compat/tinydesktop/tinybus/peer.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "commands/parsing/json_input.hpp"
#include "frontends/library/embedding.hpp"
#include "os/threads.hpp"

namespace deskhand {
namespace {

Json header_of(const Json& message) {
  return message.contains("header") && message["header"].is_object() ? message["header"]
                                                                     : Json::object();
}

Json reply_header(const Json& call, std::string_view kind) {
  return {{"kind", kind},
          {"reply_serial", call.value("serial", Json())},
          {"destination", call.value("sender", Json())}};
}

}  // namespace

TinybusPeer::TinybusPeer(const Json& config, Host host) : host_(std::move(host)) {
  const Json given = config.is_null() ? Json::object() : config;
  context_ = embedded_context(given);
  configure_module(module_, given, context_);
  thread_ = std::thread([this] {
    prepare_thread();
    try {
      serve();
    } catch (const std::exception& exception) {
      host_.fault(exception.what());
    }
    runner_.finish(Duration{0});
    const std::scoped_lock lock(mutex_);
    has_ended_ = true;
    changed_.notify_all();
  });
}

TinybusPeer::~TinybusPeer() {
  shut_down(Duration{0});
  thread_.join();
}

TinybusPeer::Status TinybusPeer::deliver(std::string message) {
  constexpr std::size_t max_queue_length = 256;
  const std::scoped_lock lock(mutex_);
  if (is_closing_ || has_ended_) return Status::Closed;
  if (queue_.size() >= max_queue_length) return Status::Full;
  queue_.push_back(std::move(message));
  changed_.notify_all();
  return Status::Ok;
}

TinybusPeer::Status TinybusPeer::shut_down(Duration time) {
  std::unique_lock lock(mutex_);
  if (std::exchange(is_closing_, true)) return Status::Closed;
  changed_.notify_all();
  return changed_.wait_for(lock, time, [&] { return has_ended_; }) ? Status::Ok : Status::Timeout;
}

bool TinybusPeer::is_closing() {
  const std::scoped_lock lock(mutex_);
  return is_closing_;
}

std::optional<Json> TinybusPeer::next_message() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return is_closing_ || !queue_.empty(); });
  if (is_closing_) return std::nullopt;
  const std::string text = std::move(queue_.front());
  queue_.pop_front();
  lock.unlock();
  host_.wake();
  try {
    return parse_json(text);
  } catch (const Error&) {
    // A message that cannot be parsed has no header, so it cannot be answered.
    return Json::object();
  }
}

bool TinybusPeer::send(Json header, const Json& body) {
  if (!header.contains("serial")) header["serial"] = ++serial_;
  const std::string text = serialize(Json{{"header", header}, {"body", body}});
  return text.size() <= max_request_bytes && host_.send(text);
}

std::optional<Json> TinybusPeer::ask_bus(const char* member, const Json& body) {
  constexpr const char* bus = "ai.tinyhumans.tinybus.Bus";
  const std::uint64_t serial = ++serial_;
  if (!send({{"kind", "method_call"},
             {"serial", serial},
             {"destination", bus},
             {"path", "/ai/tinyhumans/tinybus/Bus"},
             {"interface", bus},
             {"member", member}},
            body))
    return std::nullopt;
  while (const std::optional<Json> message = next_message()) {
    const Json header = header_of(*message);
    if (header.value("reply_serial", Json()) != serial) continue;
    return header.value("kind", Json()) == "method_return"
               ? std::optional<Json>(std::in_place, message->value("body", Json()))
               : std::nullopt;
  }
  return std::nullopt;
}

void TinybusPeer::serve() {
  if (!ask_bus("Hello", Json::array()) ||
      ask_bus("RequestName", Json::array({desktop_interface})).value_or(Json()) != true) {
    if (!is_closing()) host_.fault("the bus did not grant the module its name");
    return;
  }
  host_.ready();
  while (const std::optional<Json> message = next_message()) dispatch(*message);
}

void TinybusPeer::refuse(const Json& call, std::string_view error, std::string_view why) {
  Json header = reply_header(call, "error");
  header["error_name"] = formatted("ai.tinyhumans.tinybus.Error.{}", error);
  send(header, why);
}

void TinybusPeer::dispatch(const Json& message) {
  const Json call = header_of(message);
  if (call.value("kind", Json()) != "method_call") return;
  const std::vector<std::string> names = member_names();
  const Json member = call.value("member", Json());
  const auto work = [this, call,
                     body = message.value("body", Json())](const std::atomic<bool>& cancelled) {
    if (cancelled) return;
    // An exception that left this thread would end the host.
    try {
      answer(call, body, cancelled);
    } catch (const std::exception&) {
      refuse(call, "Failed", "the module has a fault");
    }
  };
  if (call.value("path", Json()) != desktop_path) {
    refuse(call, "UnknownObject", "there is no object at that path");
  } else if (call.value("interface", Json()) != desktop_interface) {
    refuse(call, "UnknownInterface", "the object has no such interface");
  } else if (!member.is_string() ||
             std::ranges::find(names, member.get<std::string>()) == names.end()) {
    refuse(call, "UnknownMethod", "the interface has no such member");
  } else {
    try {
      runner_.start({}, true, work);
    } catch (const Error& error) {
      refuse(call, "Failed", error.what());
    }
  }
}

void TinybusPeer::answer(const Json& call, const Json& body, const std::atomic<bool>& cancelled) {
  // The member itself counts as read-only, because the policy checks each command that it runs.
  const Command member{.read_only = true};
  std::optional<std::string> flaw;
  const Task task = [&](Invocation& invocation) {
    try {
      return Result::of(
          DialectReply{.json = call_member(module_, invocation, call["member"], body)});
    } catch (const Undecodable& undecodable) {
      flaw = undecodable.what();
      throw;
    }
  };
  Context context = context_;
  context.cancelled = &cancelled;
  const Result result =
      server_state_.run({&member, {}, task}, {}, std::move(context), Report::Quiet);
  if (const auto* reply = result.as<DialectReply>()) {
    Json header = reply_header(call, "method_return");
    if (call.value("confidential", Json()) == true) header["confidential"] = true;
    if (!send(header, reply->json)) refuse(call, "Failed", "the reply could not be sent");
  } else {
    refuse(call, flaw ? "BadArguments" : "Failed", flaw.value_or("the module has a fault"));
  }
}

}  // namespace deskhand
