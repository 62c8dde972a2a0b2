#include "platform/linux/dbus/bus.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <limits>
#include <thread>

#include "base/text.hpp"

namespace deskhand {
namespace {

/// This many calls keep a program busy, and the program soon finishes them if we stop waiting.
constexpr std::size_t max_in_flight = 192;
/// No program answers a call in less time.
constexpr std::chrono::microseconds min_time_of_call{3};

void await_traffic(const std::vector<sd_bus*>& buses, Duration max_time) {
  std::vector<pollfd> descriptors;
  descriptors.reserve(buses.size());
  for (sd_bus* bus : buses) {
    descriptors.push_back(
        {sd_bus_get_fd(bus), static_cast<short>(std::max(0, sd_bus_get_events(bus))), 0});
  }
  poll(descriptors.data(), descriptors.size(),
       static_cast<int>(std::min(max_time, Deadline::max_block_time).count()));
}

}  // namespace

Bus connect_bus(const std::string& address, BusKind kind) {
  for (const std::string_view alternative : split(address, ';')) {
    if (!alternative.starts_with("unix:")) continue;
    Bus bus;
    if (sd_bus_new(out(bus)) < 0) return nullptr;
    sd_bus_set_address(bus.get(), std::string(alternative).c_str());
    sd_bus_set_bus_client(bus.get(), kind == BusKind::Direct ? 0 : 1);
    sd_bus_set_monitor(bus.get(), kind == BusKind::Monitor ? 1 : 0);
    sd_bus_negotiate_fds(bus.get(), kind == BusKind::WithDescriptors ? 1 : 0);
    if (sd_bus_start(bus.get()) >= 0) return bus;
  }
  return nullptr;
}

// sd-bus cannot skip its handshake. So it shakes hands with a server in this process, and the real
// socket then takes the place of its descriptor.
Bus adopt_connection(Descriptor socket) {
  std::array<int, 2> ends{};
  Bus client;
  Bus server;
  if (!socket || sd_bus_new(out(client)) < 0 || sd_bus_new(out(server)) < 0 ||
      socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0, ends.data()) != 0)
    return nullptr;
  sd_bus_set_fd(client.get(), ends[0], ends[0]);
  sd_bus_set_fd(server.get(), ends[1], ends[1]);
  sd_bus_set_server(server.get(), 1, {.qwords = {1, 1}});
  sd_bus_negotiate_fds(client.get(), 0);
  if (sd_bus_start(server.get()) < 0 || sd_bus_start(client.get()) < 0) return nullptr;
  constexpr int max_steps = 16;
  for (int step = 0; sd_bus_is_ready(client.get()) <= 0; ++step) {
    if (step == max_steps) return nullptr;
    sd_bus_process(server.get(), nullptr);
    sd_bus_process(client.get(), nullptr);
  }
  return dup3(socket.get(), ends[0], O_CLOEXEC) < 0 ? nullptr : std::move(client);
}

void pump_bus(sd_bus* bus, Deadline deadline) {
  if (sd_bus_process(bus, nullptr) <= 0) await_traffic({bus}, deadline.remaining());
  for (std::size_t count = 0; count < max_in_flight && sd_bus_process(bus, nullptr) > 0; ++count) {
  }
}

Object Object::from_key(std::string_view key) {
  const std::size_t slash = std::min(key.find('/'), key.size());
  return {std::string(key.substr(0, slash)), std::string(key.substr(slash))};
}

bool Reply::failed() const {
  return message_ == nullptr || sd_bus_message_is_method_error(message_, nullptr) > 0;
}

bool Reply::callee_left() const {
  return message_ != nullptr &&
         (sd_bus_message_is_method_error(message_, SD_BUS_ERROR_NO_REPLY) > 0 ||
          sd_bus_message_is_method_error(message_, SD_BUS_ERROR_DISCONNECTED) > 0);
}

std::string Reply::error_text() const {
  const sd_bus_error* error = message_ == nullptr ? nullptr : sd_bus_message_get_error(message_);
  return error == nullptr || error->message == nullptr ? "" : error->message;
}

char Reply::next_type() {
  char type = 0;
  return !failed() && sd_bus_message_peek_type(message_, &type, nullptr) > 0 ? type : '\0';
}

bool Reply::enter(char type) {
  char found = 0;
  const char* contents = nullptr;
  return !failed() && sd_bus_message_peek_type(message_, &found, &contents) > 0 && found == type &&
         sd_bus_message_enter_container(message_, type, contents) > 0;
}

void Reply::leave() {
  while (!at_end() && sd_bus_message_skip(message_, nullptr) > 0) {
  }
  if (!failed()) sd_bus_message_exit_container(message_);
}

bool Reply::at_end() { return next_type() == '\0'; }

template <typename Value>
Value Reply::basic(char type) {
  Value value{};
  if (next_type() == type) {
    sd_bus_message_read_basic(message_, type, static_cast<void*>(&value));
  } else if (!at_end()) {
    sd_bus_message_skip(message_, nullptr);
  }
  return value;
}

std::string Reply::text() {
  const char* text = basic<const char*>(next_type() == 'o' ? 'o' : 's');
  return text == nullptr ? "" : text;
}

// Toolkits disagree on which integers are signed.
std::int32_t Reply::integer() { return basic<std::int32_t>(next_type() == 'u' ? 'u' : 'i'); }

std::uint32_t Reply::natural() { return static_cast<std::uint32_t>(integer()); }

std::uint8_t Reply::byte() { return basic<std::uint8_t>('y'); }

bool Reply::boolean() { return basic<int>('b') != 0; }

double Reply::real() { return basic<double>('d'); }

Descriptor Reply::descriptor() {
  // The message owns the descriptor that it carries.
  return next_type() == 'h' ? Descriptor(fcntl(basic<int>('h'), F_DUPFD_CLOEXEC, 3)) : Descriptor();
}

void Reply::entries(const std::function<void(const std::string& key)>& visit) {
  if (!enter('a')) return;
  while (enter('e')) {
    const std::string key = text();
    if (enter('v')) {
      visit(key);
      leave();
    }
    leave();
  }
  leave();
}

Object Reply::object() {
  if (!enter('r')) return {};
  Object object{.bus = text(), .path = text()};
  leave();
  return object;
}

std::vector<Object> Reply::objects() {
  std::vector<Object> list;
  if (!enter('a')) return list;
  while (next_type() == 'r') list.push_back(object());
  leave();
  return list;
}

std::vector<std::string> Reply::texts() {
  std::vector<std::string> list;
  if (!enter('a')) return list;
  while (next_type() == 's') list.push_back(text());
  leave();
  return list;
}

std::optional<Rect> Reply::rect() {
  if (!enter('r')) return std::nullopt;
  const Rect rect{.x = integer(), .y = integer(), .width = integer(), .height = integer()};
  leave();
  return rect;
}

BusMessage Pipeline::new_call(sd_bus* bus, const Object& object, const char* interface,
                              const char* member) {
  BusMessage message;
  if (bus == nullptr || object.is_null()) return message;
  sd_bus_message_new_method_call(bus, out(message),
                                 object.bus.empty() ? nullptr : object.bus.c_str(),
                                 object.path.c_str(), interface, member);
  return message;
}

void Pipeline::get(sd_bus* bus, const Object& object, const char* interface, const char* property,
                   Handler handler) {
  Handler unwrap = [handler = std::move(handler)](Reply& reply) {
    reply.enter('v');
    handler(reply);
  };
  call(bus, object, "org.freedesktop.DBus.Properties", "Get", std::move(unwrap), "ss", interface,
       property);
}

// The handler runs later, outside sd-bus, so that it may throw.
int Pipeline::on_reply(sd_bus_message* reply, void* call, sd_bus_error* /*error*/) {
  Call& answered = *static_cast<Call*>(call);
  answered.message.reset(sd_bus_message_ref(reply));
  Pipeline& owner = *answered.owner;
  if (Reply(reply).callee_left() ||
      sd_bus_message_is_method_error(reply, SD_BUS_ERROR_SERVICE_UNKNOWN) > 0)
    owner.has_lost_callee_ = true;
  owner.answered_.splice(owner.answered_.end(), owner.in_flight_, answered.place);
  return 1;
}

void Pipeline::send_more() {
  while (!unsent_.empty() && in_flight_.size() < max_in_flight) {
    const auto place = unsent_.begin();
    Call& call = *place;
    call.place = place;
    const bool sent =
        call.message && sd_bus_call_async(call.bus, out(call.slot), call.message.get(), on_reply,
                                          &call, std::numeric_limits<std::uint64_t>::max()) >= 0;
    call.message.reset();
    if (!sent && call.bus != nullptr && sd_bus_is_open(call.bus) <= 0) has_lost_callee_ = true;
    std::list<Call>& next = sent ? in_flight_ : answered_;
    next.splice(next.end(), unsent_, place);
    if (sent && std::ranges::find(buses_, call.bus) == buses_.end()) buses_.push_back(call.bus);
  }
}

bool Pipeline::receive() {
  bool progressed = false;
  for (sd_bus* bus : buses_) {
    for (std::size_t count = 0; count < max_in_flight && !in_flight_.empty(); ++count) {
      // On a closed connection, sd-bus answers each outstanding call with an error.
      const int result = sd_bus_process(bus, nullptr);
      progressed = progressed || result > 0;
      if (result <= 0) break;
    }
  }
  return progressed;
}

bool Pipeline::wait(Deadline deadline, Duration max_silence,
                    const std::function<bool()>& is_enough) {
  Deadline silence(max_silence);
  for (;;) {
    if (!answered_.empty()) silence = Deadline(max_silence);
    for (; !answered_.empty(); answered_.pop_front()) {
      Reply reply(answered_.front().message.get());
      if (answered_.front().handler) answered_.front().handler(reply);
    }
    if ((unsent_.empty() && in_flight_.empty()) || (is_enough && is_enough())) return true;
    deadline.check();
    send_more();
    const bool progressed = receive();
    if (!answered_.empty()) continue;
    if (silence.passed()) return false;
    if (progressed) continue;
    // Waking this process for each reply would cost the program a fifth of its time.
    if (in_flight_.size() >= max_in_flight / 3)
      std::this_thread::sleep_for(in_flight_.size() * min_time_of_call);
    await_traffic(buses_, std::min(silence.remaining(), deadline.remaining()));
  }
}

}  // namespace deskhand
