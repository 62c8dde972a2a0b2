#include "support/tinybus_host.hpp"

#include <cstring>
#include <iostream>
#include <regex>
#include <thread>

#include "base/text.hpp"
#include "support/process.hpp"

namespace deskhand::test {
namespace {

constexpr const char* served_name = "ai.tinyhumans.tinydesktop.Desktop";
constexpr const char* served_path = "/ai/tinyhumans/tinydesktop/Desktop";

struct Bytes {
  const char* start;
  std::size_t length;
};

template <typename Number>
Number number_at(const char* bytes, std::size_t offset) {
  Number number = 0;
  std::memcpy(&number, bytes + offset, sizeof number);
  return number;
}

void check_descriptor(const char* bytes, const Json& manifest) {
  const auto word = [&](std::size_t offset) { return number_at<std::uint32_t>(bytes, offset); };
  const auto text = [&](std::size_t offset, std::size_t size) {
    return std::string(bytes + offset, strnlen(bytes + offset, size));
  };
  EXPECT_EQ(number_at<std::uint64_t>(bytes, 0), 0x01444F4D53554254U);
  EXPECT_THAT((std::array{word(8), word(12), word(16) & 5U, word(20), word(24), word(28)}),
              ElementsAre(1, 256, 5, 64, 0, 1));
  EXPECT_EQ(number_at<std::uint64_t>(bytes, 40), 0U);
  EXPECT_TRUE(
      std::regex_match(text(48, 64), std::regex(std::string("(x86_64|aarch64)-") + rust_system())));
  for (const std::string& field : {text(112, 48), text(160, 64), text(224, 32)})
    EXPECT_TRUE(std::regex_match(field, std::regex("[A-Za-z0-9._+-]{1,32}"))) << field;
  EXPECT_EQ(text(160, 64), "tinydesktop");
  EXPECT_EQ(manifest.at("tinybus_manifest"), 1);
  EXPECT_EQ(manifest.at("module").at("name"), text(160, 64));
  EXPECT_EQ(manifest.at("module").at("version"), text(224, 32));
  EXPECT_EQ(manifest.at("bus_name"), served_name);
  EXPECT_EQ(manifest.at("object_path"), served_path);
}

thread_local bool is_in_module_call = false;

}  // namespace

TinybusHost::TinybusHost(const std::string& path, const Json& config, bool grants_name)
    : grants_name_(grants_name) {
  const Bytes listed =
      reinterpret_cast<Bytes (*)()>(symbol_in(path, "tinybus_module_manifest_v1"))();
  const Json manifest = Json::parse(std::string_view(listed.start, listed.length));
  check_descriptor(static_cast<const char*>(symbol_in(path, "TINYBUS_MODULE_ABI_V1")), manifest);
  methods = manifest.at("provides").at(0).at("methods");
  std::string settings = config.dump();
  const struct {
    std::uint64_t size;
    TinybusHost* self;
    std::int32_t (*send)(TinybusHost*, const char*, std::size_t);
    void (*wake)(TinybusHost*);
    void (*log)(TinybusHost*, std::uint32_t, const char*, std::size_t);
    void (*fault)(TinybusHost*, const char*, std::size_t);
    Bytes config;
    void (*ready)(TinybusHost*);
  } table{72,
          this,
          [](TinybusHost* self, const char* bytes, std::size_t length) {
            EXPECT_FALSE(is_in_module_call) << "it sent from the host's own thread";
            self->take(Json::parse(std::string_view(bytes, length)));
            return 0;
          },
          [](TinybusHost*) {},
          [](TinybusHost*, std::uint32_t, const char* bytes, std::size_t length) {
            std::cout << std::string_view(bytes, length) << "\n";
          },
          [](TinybusHost* self, const char*, std::size_t) { self->take({{"fault", true}}); },
          {settings.data(), settings.size()},
          [](TinybusHost* self) { self->take({{"ready", true}}); }};
  // An old host's table has 32 bytes, so the fifth word must stay as it is.
  const std::uint32_t capacity = 32;
  std::memcpy(static_cast<void*>(module_.data()), &capacity, sizeof capacity);
  module_.back() = this;
  is_in_module_call = true;
  status = reinterpret_cast<std::int32_t (*)(const void*, void*)>(
      symbol_in(path, "tinybus_module_init_v1"))(&table, static_cast<void*>(module_.data()));
  std::ranges::fill(settings, '\0');
  EXPECT_EQ(module_.back(), this);
  if (status != 0) return;
  EXPECT_NE(module_[1], nullptr);
  for (const Json& answer : {Json(":1.3"), Json(grants_name_)}) {
    await([&] { return !bus_calls_.empty(); });
    const Json call = std::exchange(bus_calls_, {}).at(0);
    EXPECT_EQ(call["header"]["member"], answer.is_string() ? "Hello" : "RequestName");
    EXPECT_EQ(call["body"], answer.is_string() ? Json::array() : Json::array({served_name}));
    deliver({{"header",
              {{"kind", answer == false ? "error" : "method_return"},
               {"serial", 1},
               {"reply_serial", call["header"]["serial"]}}},
             {"body", answer}});
  }
  await([&] { return is_ready_ || has_faulted; });
}

TinybusHost::~TinybusHost() {
  if (status != 0) return;
  const auto shut_down = reinterpret_cast<std::int32_t (*)(void*, std::uint64_t)>(module_[3]);
  EXPECT_EQ(shut_down(module_[1], 60'000), 0);
  EXPECT_EQ(shut_down(module_[1], 60'000), -2);
}

void TinybusHost::take(const Json& message) {
  const std::scoped_lock lock(mutex_);
  is_ready_ = is_ready_ || message.contains("ready");
  has_faulted = has_faulted || message.contains("fault");
  const Json header = message.value("header", Json::object());
  if (header.contains("reply_serial")) replies_[header["reply_serial"]] = message;
  if (header.contains("member")) bus_calls_.push_back(message);
  changed_.notify_all();
}

void TinybusHost::await(const std::function<bool()>& condition) {
  std::unique_lock lock(mutex_);
  if (!changed_.wait_for(lock, std::chrono::minutes{3}, condition))
    throw std::runtime_error("the module fell silent");
}

void TinybusHost::deliver(const Json& message) const {
  const std::string text = message.dump();
  EXPECT_EQ(reinterpret_cast<std::int32_t (*)(void*, const char*, std::size_t)>(module_[2])(
                module_[1], text.data(), text.size()),
            0);
}

std::uint64_t TinybusHost::begin(const std::string& member, const Json& body, const Json& header) {
  Json proper = {{"kind", "method_call"}, {"serial", ++serial_},
                 {"sender", ":1.5"},      {"destination", served_name},
                 {"path", served_path},   {"interface", served_name},
                 {"member", member}};
  proper.update(header);
  deliver({{"header", proper}, {"body", body}});
  return serial_;
}

Json TinybusHost::finish(std::uint64_t serial) {
  Json reply;
  await([&] { return replies_.contains(serial) && !(reply = replies_[serial]).is_null(); });
  EXPECT_EQ(reply["header"]["destination"], ":1.5");
  return reply;
}

Json TinybusHost::envelope(const std::string& member, const Json& request) {
  Json body = finish(begin(member, Json::array({request})))["body"];
  std::cout << member << " " << request << "\n"
            << elide_middle(body.dump(), 3000) << "\n"
            << std::flush;
  EXPECT_EQ(body.at("version"), "2.3");
  EXPECT_EQ(body.contains("data"), body.at("ok"));
  EXPECT_NE(body.contains("error"), body.contains("data"));
  return body;
}

Json TinybusHost::data(const std::string& member, const Json& request) {
  return envelope(member, request).at("data");
}

std::string TinybusHost::code(const std::string& member, const Json& request) {
  return envelope(member, request).at("error").at("code");
}

}  // namespace deskhand::test
