// An MCP server, and the official client that talks to it through clients/relay.mjs.
#pragma once

#include "model/context.hpp"
#include "support/support.hpp"

namespace deskhand::test {

class OfficialClient {
 public:
  /// Starts a relay, unless MCP_RELAY names the folder of one.
  OfficialClient(const Words& server, const Environment& environment);
  OfficialClient(const OfficialClient&) = delete;
  OfficialClient& operator=(const OfficialClient&) = delete;
  ~OfficialClient();

  Json result(const std::string& tool, const Json& arguments = Json::object());
  /// The first text of a result that must be no error.
  std::string text(const std::string& tool, const Json& arguments = Json::object());
  /// The same for one that must be an error.
  std::string refusal(const std::string& tool, const Json& arguments = Json::object());
  Json json(const std::string& tool, const Json& arguments = Json::object()) {
    return Json::parse(text(tool, arguments));
  }

  Words tools;

 private:
  Json exchange(const Json& request);

  Scratch own_;
  std::string folder_;
  std::int64_t relay_ = 0;
  int requests_ = 0;
};

}  // namespace deskhand::test
