// Exports version 1 of TinyBus's module ABI.
#include <algorithm>
#include <array>
#include <bit>

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/parsing/json_input.hpp"
#include "compat/tinydesktop/tinybus/peer.hpp"

namespace tinybus {

struct Slice {
  const char* bytes;
  std::size_t length;
};

namespace {

template <std::size_t size>
constexpr std::array<char, size> padded(std::string_view text) {
  std::array<char, size> field{};
  std::ranges::copy(text, field.begin());
  return field;
}

}  // namespace

struct Descriptor {
  std::array<char, 8> magic = padded<8>("TBUSMOD\1");
  std::uint32_t revision = 1;
  std::uint32_t size = 256;
  /// The flags say that the module unwinds on a panic (1), and whether it is little-endian (4).
  std::uint32_t flags = std::endian::native == std::endian::little ? 5 : 1;
  std::uint32_t pointer_width = sizeof(void*) * 8;
  /// Major, minor and patch, and then padding.
  std::array<std::uint32_t, 4> series{TINYBUS_SERIES};
  std::uint64_t features = 0;
  /// This must be the host's Rust target, although a C++ compiler built the module.
  std::array<char, 64> target = padded<64>(TINYBUS_TARGET);
  std::array<char, 48> compiler = padded<48>("cxx");
  std::array<char, 64> name = padded<64>("tinydesktop");
  std::array<char, 32> version = padded<32>(TINYDESKTOP_VERSION);
};
static_assert(sizeof(Descriptor) == 256);

struct HostTable {
  std::uint32_t size;
  std::uint32_t reserved;
  void* context;
  std::int32_t (*send)(void*, const char*, std::size_t);
  void (*wake)(void*);
  void (*log)(void*, std::uint32_t, const char*, std::size_t);
  void (*fault)(void*, const char*, std::size_t);
  Slice config;
  void (*ready)(void*);
};

struct ModuleTable {
  std::uint32_t size;
  std::uint32_t reserved;
  void* context;
  std::int32_t (*deliver)(void*, const char*, std::size_t);
  std::int32_t (*shut_down)(void*, std::uint64_t);
};

namespace {

using namespace deskhand;
using Status = TinybusPeer::Status;

template <typename Work>
std::int32_t status_of(const Work& work) noexcept {
  try {
    return static_cast<std::int32_t>(work());
  } catch (...) {
    return static_cast<std::int32_t>(Status::Panicked);
  }
}

std::int32_t deliver(void* peer, const char* bytes, std::size_t length) {
  return status_of([&] {
    if (peer == nullptr || bytes == nullptr || length > max_request_bytes)
      return Status::BadArgument;
    return static_cast<TinybusPeer*>(peer)->deliver({bytes, length});
  });
}

std::int32_t shut_down(void* peer, std::uint64_t milliseconds) {
  constexpr std::uint64_t an_hour = 3'600'000;
  return status_of([&] {
    return peer == nullptr ? Status::BadArgument
                           : static_cast<TinybusPeer*>(peer)->shut_down(
                                 Duration{std::min(milliseconds, an_hour)});
  });
}

Status start(const HostTable* given, ModuleTable* out) {
  if (given == nullptr || out == nullptr || given->size < sizeof *given || out->size < sizeof *out)
    return Status::BadArgument;
  const HostTable host = *given;
  const auto log_error = [host](std::string_view text) {
    host.log(host.context, 1, text.data(), text.size());
  };
  try {
    const Json config =
        host.config.length == 0 ? Json() : parse_json({host.config.bytes, host.config.length});
    auto peer = std::make_unique<TinybusPeer>(
        config, TinybusPeer::Host{.send =
                                      [host](std::string_view text) {
                                        return host.send(host.context, text.data(), text.size()) ==
                                               0;
                                      },
                                  .wake = [host] { host.wake(host.context); },
                                  .ready = [host] { host.ready(host.context); },
                                  .fault =
                                      [host](std::string_view text) {
                                        host.fault(host.context, text.data(), text.size());
                                      }});
    // The peer is never freed, because the host never says that it has made its last call.
    *out = {sizeof *out, 0, peer.release(), deliver, shut_down};
    return Status::Ok;
  } catch (const Error& error) {
    log_error(error.what());
    return Status::BadArgument;
  }
}

std::string manifest() {
  const std::vector<std::string_view> parts = split(TINYDESKTOP_VERSION, '.');
  const std::string accepts = formatted(">={0}.{1}.0, <{0}.{2}.0", parts.at(0), parts.at(1),
                                        parse_integer(parts.at(1)).value_or(0) + 1);
  const Json provided = {{"interface", desktop_interface},
                         {"speaks", TINYDESKTOP_VERSION},
                         {"accepts", accepts},
                         {"methods", member_names()},
                         {"signals", Json::array()}};
  return serialize(Json{{"tinybus_manifest", 1},
                        {"module",
                         {{"name", "tinydesktop"},
                          {"version", TINYDESKTOP_VERSION},
                          {"description", "tinydesktop's contract, served by deskhand"},
                          {"license", "MIT"}}},
                        {"bus_name", desktop_interface},
                        {"object_path", desktop_path},
                        {"provides", Json::array({provided})},
                        {"lazy_init", false},
                        {"worker_threads", 2},
                        {"on_panic", "detach"}});
}

}  // namespace
}  // namespace tinybus

extern "C" {

DESKHAND_EXPORT extern constinit const tinybus::Descriptor TINYBUS_MODULE_ABI_V1{};

DESKHAND_EXPORT tinybus::Slice tinybus_module_manifest_v1() try {
  static const std::string text = tinybus::manifest();
  return {text.data(), text.size()};
} catch (...) {
  return {};
}

DESKHAND_EXPORT std::int32_t tinybus_module_init_v1(const tinybus::HostTable* host,
                                                    tinybus::ModuleTable* out) {
  return tinybus::status_of([&] { return tinybus::start(host, out); });
}
}
