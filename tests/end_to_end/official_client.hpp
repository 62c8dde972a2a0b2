// Starts an MCP server and calls its tools through the official client, which
// tests/clients/relay.mjs runs.
#pragma once

#include "model/context.hpp"
#include "support/support.hpp"

namespace deskhand::test {

class OfficialClient {
 public:
  /// Starts a relay, unless MCP_RELAY names the folder of a running relay.
  OfficialClient(const Words& server, const Environment& environment);
  OfficialClient(const OfficialClient&) = delete;
  OfficialClient& operator=(const OfficialClient&) = delete;
  ~OfficialClient();

  /// Returns the result of a call that must succeed.
  Json result(const std::string& tool, const Json& arguments = Json::object());
  /// Returns the first text block of a call that must succeed.
  std::string text(const std::string& tool, const Json& arguments = Json::object());
  /// Returns the first text block of a call that must fail.
  [[nodiscard]] std::string refusal(const std::string& tool,
                                    const Json& arguments = Json::object());
  Json json(const std::string& tool, const Json& arguments = Json::object()) {
    return Json::parse(text(tool, arguments));
  }

  Words tools;

 private:
  Json exchange(const Json& request);
  Json call(const std::string& tool, const Json& arguments);

  Scratch own_;
  std::string folder_;
  std::int64_t relay_ = 0;
  int requests_ = 0;
};

}  // namespace deskhand::test
