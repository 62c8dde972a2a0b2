#include "frontends/daemon/wire.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"

namespace deskhand {
namespace {

constexpr std::string_view wire_format = "deskhand-daemon";
constexpr std::uint64_t wire_version = 1;
/// Each message is preceded by its length, written with this many decimal digits.
constexpr std::size_t length_digits = 9;

}  // namespace

bool Wire::send(RecordWriter message) {
  const std::string content = std::move(message).finish();
  const std::scoped_lock lock(sending_);
  return channel_->send(formatted("{:0{}}{}", content.size(), length_digits, content),
                        Deadline(Duration{10'000}));
}

std::optional<RecordReader> Wire::receive(Duration wait) {
  const Deadline patience(wait);
  while (!is_closed_) {
    const auto length = static_cast<std::size_t>(
        std::max<std::int64_t>(0, parse_integer(received_.substr(0, length_digits)).value_or(0)));
    if (received_.size() >= length_digits + length) {
      message_ = received_.substr(length_digits, length);
      received_.erase(0, length_digits + length);
      std::optional<RecordReader> message = RecordReader::open(message_, wire_format, wire_version);
      is_closed_ = !message;
      return message;
    }
    const std::optional<std::string> bytes = channel_->receive(patience.remaining());
    is_closed_ = !bytes;
    if (bytes && bytes->empty() && patience.passed()) break;
    received_ += bytes.value_or("");
  }
  return std::nullopt;
}

RecordWriter wire_message(std::string_view kind) {
  RecordWriter message(wire_format, wire_version);
  message.begin(kind);
  return message;
}

RecordWriter message_of(const Greeting& greeting) {
  RecordWriter message = wire_message("greeting");
  message.text(greeting.version).text(greeting.build).number(greeting.pid);
  message.number(greeting.commands).number(greeting.keeps_awake ? 1 : 0);
  return message;
}

Greeting read_greeting(RecordReader& message) {
  return {message.text(), message.text(), message.number(), message.number(),
          message.number() != 0};
}

RecordWriter message_of(const Call& call, const Context& context, bool as_json) {
  RecordWriter message = wire_message("request");
  message.number(as_json ? 1 : 0)
      .text(call.command->name)
      .text(context.folder)
      .text(context.desktop);
  message.number(static_cast<std::uint64_t>(context.caller_pid)).number(context.caller_window);
  for (const auto& [name, value] : context.environment)
    message.begin("variable").text(name).text(value);
  for (const Parameter& parameter : call.command->parameters) {
    if (!call.arguments.has(parameter.name)) continue;
    const std::vector<std::string> texts = call.arguments.spelling(parameter);
    message.begin("argument").text(parameter.name).number(texts.size());
    for (const std::string& text : texts) message.text(text);
  }
  return message;
}

void read_request(RecordReader& message, const Table& table, Forwarded& request) {
  request.as_json = message.number() != 0;
  const Command& command = table.find(message.text());
  Context& context = request.context;
  context.folder = message.text();
  context.desktop = message.text();
  context.caller_pid = static_cast<std::int64_t>(message.number());
  context.caller_window = message.number();
  Arguments arguments;
  bool is_valid = command.runs_in_daemon;
  for (std::string kind = message.next(); !kind.empty() && is_valid; kind = message.next()) {
    const std::string name = message.text();
    if (kind == "variable") {
      context.environment[name] = message.text();
      continue;
    }
    std::vector<std::string> texts;
    for (std::uint64_t left = message.number(); left > 0 && message.intact(); --left)
      texts.push_back(message.text());
    const Parameter* parameter = command.find_parameter(name);
    is_valid = parameter != nullptr;
    if (is_valid && parameter->type == ValueType::TextList) {
      arguments.set_list(*parameter, std::move(texts));
    } else if (is_valid) {
      arguments.set(*parameter, join(texts, ""));
    }
  }
  if (!is_valid || !message.intact())
    throw Error(Code::BadArgument, "the daemon cannot take this request");
  request.call = prepare_call(table, command, std::move(arguments));
}

RecordWriter message_of(const Printed& reply) {
  RecordWriter message = wire_message("reply");
  message.text(reply.output).text(reply.errors).number(static_cast<std::uint64_t>(reply.exit_code));
  return message;
}

Printed read_reply(RecordReader& message) {
  return {message.text(), message.text(), static_cast<int>(message.number())};
}

}  // namespace deskhand
