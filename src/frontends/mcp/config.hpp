// Generates the configuration entries with which MCP clients start this server.
#pragma once

#include <string>
#include <vector>

namespace deskhand {

std::vector<std::string> client_names();
/// Returns the client's entry. `command` is the program followed by its arguments.
std::string config_for(const std::string& client, const std::vector<std::string>& command);
/// Returns the name of the file in which the client keeps its entries.
std::string config_place(const std::string& client);

/// Returns a command that will keep starting the program. That is the program's path, unless the
/// program is in the cache of npx, which npm can delete.
std::vector<std::string> lasting_command_for(const std::string& program);

}  // namespace deskhand
