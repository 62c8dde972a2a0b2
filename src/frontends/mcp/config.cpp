#include "frontends/mcp/config.hpp"

#include <map>
#include <nlohmann/json.hpp>

#include "base/format.hpp"
#include "commands/table/result.hpp"

namespace deskhand {
namespace {

const std::map<std::string, std::string>& config_places() {
  static const std::map<std::string, std::string> places{
      {"claude", ".mcp.json for Claude Code, or claude_desktop_config.json"},
      {"codex", "~/.codex/config.toml"},
      {"cursor", "~/.cursor/mcp.json"},
      {"gemini", "~/.gemini/settings.json"},
      {"opencode", "opencode.json"},
      {"vscode", ".vscode/mcp.json"}};
  return places;
}

}  // namespace

std::vector<std::string> client_names() {
  std::vector<std::string> names;
  for (const auto& [name, place] : config_places()) names.push_back(name);
  return names;
}

std::string config_place(const std::string& client) { return config_places().at(client); }

std::vector<std::string> lasting_command_for(const std::string& program) {
  if (program.find("/_npx/") != std::string::npos) return {"npx", "-y", "deskhand"};
  // On Windows npx is a batch file, which a client cannot start without cmd.
  if (program.find("\\_npx\\") != std::string::npos) return {"cmd", "/c", "npx", "-y", "deskhand"};
  return {program};
}

std::string config_for(const std::string& client, const std::vector<std::string>& command) {
  const Json arguments = std::vector(command.begin() + 1, command.end());
  // JSON strings, and arrays of them, are also valid TOML.
  if (client == "codex")
    return formatted("[mcp_servers.deskhand]\ncommand = {}\nargs = {}\n",
                     serialize(Json(command.front())), serialize(arguments));
  Json config;
  if (client == "opencode") {
    config["mcp"]["deskhand"] = {{"type", "local"}, {"command", command}, {"enabled", true}};
  } else if (client == "vscode") {
    config["servers"]["deskhand"] = {
        {"type", "stdio"}, {"command", command.front()}, {"args", arguments}};
  } else {
    config["mcpServers"]["deskhand"] = {{"command", command.front()}, {"args", arguments}};
  }
  return config.dump(2, ' ', false, Json::error_handler_t::replace);
}

}  // namespace deskhand
