#include "golden/linux/replay.hpp"

#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <limits>
#include <stdexcept>

#include "base/format.hpp"
#include "base/text.hpp"
#include "os/console.hpp"
#include "platform/linux/atspi/accessibility.hpp"
#include "platform/linux/dbus/session_bus.hpp"

namespace deskhand::test {
namespace {

enum class End : std::uint8_t { Client, Server };

Bus open_end(int socket, End end) {
  Bus bus;
  sd_bus_new(out(bus));
  sd_bus_set_fd(bus.get(), socket, socket);
  if (end == End::Server) sd_bus_set_server(bus.get(), 1, sd_id128_t{.qwords = {1, 1}});
  if (sd_bus_start(bus.get()) < 0)
    throw std::runtime_error("the replay's connection did not start");
  return bus;
}

/// Passes calls on to a live program.
class LiveProgram {
 public:
  LiveProgram(const std::string& address, const std::string& bus_name)
      : names(bus_name), bus_(connect_bus(address, BusKind::Shared)) {}

  std::string ask(sd_bus_message* call, const std::string& text) {
    const Object object = names.object_named(text.substr(0, text.find(' ')));
    if (object.is_null()) throw std::runtime_error("the object is not in the recorded program");
    const std::string member = sd_bus_message_get_member(call);
    BusMessage request;
    sd_bus_message_new_method_call(bus_.get(), out(request), object.bus.c_str(),
                                   object.path.c_str(), sd_bus_message_get_interface(call),
                                   member.c_str());
    sd_bus_message_rewind(call, 1);
    sd_bus_message_copy(request.get(), call, 1);
    BusMessage reply;
    sd_bus_error error{};
    sd_bus_call(bus_.get(), request.get(), 0, &error, out(reply));
    if (!reply) {
      std::string failure = formatted("error {}", error.name);
      sd_bus_error_free(&error);
      return failure;
    }
    // A replay has no direct socket, and the address is a path of the recording machine.
    return member == "GetApplicationBusAddress" ? R"(s [""])" : reply_text(reply.get(), names);
  }

  ObjectNames names;

 private:
  Bus bus_;
};

}  // namespace

Replay::Replay(Recording recording, Source source)
    : recording_(std::move(recording)), source_(std::move(source)) {
  std::array<int, 2> sockets{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets.data()) != 0)
    throw std::runtime_error("the replay got no socket pair");
  client_ = open_end(sockets[0], End::Client);
  backend_ = atspi::make_accessibility(client_.get(),
                                       {.environment = {{"DESKHAND_STATE", state_.folder()}}});
  server_ = std::thread([this, bus = open_end(sockets[1], End::Server)] { serve(bus.get()); });
}

Replay::~Replay() {
  backend_.reset();
  // The server's thread ends when its connection closes.
  client_.reset();
  server_.join();
  if (failures_.empty()) return;
  constexpr std::size_t max_shown = 10;
  const std::size_t count = failures_.size();
  failures_.resize(std::min(count, max_shown));
  ADD_FAILURE() << "The recording could not answer " << count << " calls, such as:\n"
                << join(failures_, "\n")
                << "\nIf the backend needs these calls, record again with scripts/record-atspi.";
}

Recording Replay::recording() {
  const std::scoped_lock lock(mutex_);
  return recording_;
}

void Replay::serve(sd_bus* connection) {
  for (;;) {
    BusMessage call;
    const int result = sd_bus_process(connection, out(call));
    if (result < 0) return;
    if (result == 0) sd_bus_wait(connection, std::numeric_limits<std::uint64_t>::max());
    if (call && sd_bus_message_is_method_call(call.get(), nullptr, nullptr) > 0)
      sd_bus_send(connection, answer(call.get()).get(), nullptr);
  }
}

BusMessage Replay::answer(sd_bus_message* call) {
  const std::scoped_lock lock(mutex_);
  std::string text;
  try {
    text = call_text(call);
    if (!recording_.replies.contains(text)) {
      if (!source_) throw std::runtime_error("the call is not in the recording");
      recording_.replies.emplace(text, source_(call, text));
    }
    return make_reply(call, recording_.replies.at(text));
  } catch (const std::exception& error) {
    failures_.push_back(formatted("{}: {}", text, error.what()));
    return make_reply(call, "error " SD_BUS_ERROR_FAILED);
  }
}

std::unique_ptr<Replay> record_window(const std::string& title) {
  const Context context = process_context();
  const Deadline deadline(Duration{60'000});
  const std::vector<Window> windows =
      open_platform(context, deadline)->windows().list({}, deadline);
  const auto found = std::ranges::find_if(windows, [&](const Window& window) {
    return window.title.find(title) != std::string::npos && !window.native_id.key.empty();
  });
  if (found == windows.end()) throw std::runtime_error("no window has the title " + quote(title));
  const Object top = Object::from_key(found->native_id.key);
  const auto program = std::make_shared<LiveProgram>(
      SessionBus(context.environment).accessibility_address(deadline), top.bus);
  Recording recording{.window = *found};
  recording.window.native_id = {replayed_object(program->names.name_of(top)).key(), {}};
  // The round trip removes the fields that a recording does not keep.
  return std::make_unique<Replay>(parse_recording(format_recording(recording)),
                                  [program](sd_bus_message* call, const std::string& text) {
                                    return program->ask(call, text);
                                  });
}

}  // namespace deskhand::test
