#include "end_to_end/official_client.hpp"

#include <filesystem>
#include <iostream>

#include "base/format.hpp"
#include "base/text.hpp"
#include "support/process.hpp"

namespace deskhand::test {
namespace {

std::string first_text(const Json& result) {
  for (const Json& block : result.value("content", Json::array())) {
    if (block["type"] == "text") return block["text"];
  }
  return {};
}

}  // namespace

OfficialClient::OfficialClient(const Words& server, const Environment& environment)
    : folder_(variable(environment, "MCP_RELAY")) {
  if (folder_.empty()) {
    folder_ = own_.folder();
    relay_ = start_process({"node", SOURCE_FOLDER "/tests/clients/relay.mjs", folder_}, environment,
                           own_ / "relay");
  }
  Json settings = Json::object();
  for (const auto& [name, value] : environment) {
    for (const char* start : {"DESKHAND_", "TYPESAFE_", "FLAUI_", "SIMULATED_"}) {
      if (name.starts_with(start)) settings[name] = value;
    }
  }
  tools = each(exchange({{"server", server}, {"env", settings}}).at("tools"), "name");
}

OfficialClient::~OfficialClient() {
  EXPECT_NO_THROW(exchange(Json::object()));
  if (relay_ == 0) return;
  write_file(own_ / "stop", "");
  EXPECT_EQ(await_process(relay_), 0) << content_of(own_ / "relay.err");
}

Json OfficialClient::exchange(const Json& request) {
  const std::string stem = formatted(
      "{}/{}.{}", folder_, std::filesystem::path(own_.folder()).filename().string(), ++requests_);
  write_file(stem + ".asking", request.dump());
  std::filesystem::rename(stem + ".asking", stem + ".call");
  EXPECT_TRUE(eventually([&] { return std::filesystem::exists(stem + ".reply"); }));
  Json reply = Json::parse(content_of(stem + ".reply"));
  if (request.contains("call"))
    std::cout << request["call"] << "\n" << elide_middle(reply.dump(), 5000) << "\n" << std::flush;
  EXPECT_FALSE(reply.contains("thrown")) << reply;
  return reply;
}

Json OfficialClient::call(const std::string& tool, const Json& arguments) {
  return exchange({{"call", {{"name", tool}, {"arguments", arguments}}}});
}

Json OfficialClient::result(const std::string& tool, const Json& arguments) {
  Json reply = call(tool, arguments);
  EXPECT_FALSE(reply.value("isError", false)) << reply;
  return reply;
}

std::string OfficialClient::text(const std::string& tool, const Json& arguments) {
  const Json reply = call(tool, arguments);
  // The dialects leave the member out of a successful result, as the tools that they imitate do.
  EXPECT_FALSE(reply.contains("isError")) << reply;
  return first_text(reply);
}

std::string OfficialClient::refusal(const std::string& tool, const Json& arguments) {
  const Json reply = call(tool, arguments);
  EXPECT_TRUE(reply.value("isError", false)) << tool;
  return first_text(reply);
}

}  // namespace deskhand::test
