// The entries by which MCP clients start this server.
#pragma once

#include <string>
#include <vector>

namespace deskhand {

std::vector<std::string> client_names();
/// `command` is the program and its arguments.
std::string config_for(const std::string& client, const std::vector<std::string>& command);
/// Where that goes.
std::string config_place(const std::string& client);

}  // namespace deskhand
