// macOS grants a permission to the responsible program, which is the terminal or the MCP client
// from which a process descends.
#pragma once

#include "os/darwin/processes.hpp"

namespace deskhand::mac {

/// Returns the process and then its ancestors.
std::vector<ProcessRecord> lineage_of(std::int64_t pid);

/// Without the system's private function, this is the nearest ancestor that is an application.
std::optional<ProcessRecord> responsible_for(std::int64_t pid);

/// Returns the outermost application bundle that holds a program, or an empty text.
std::string bundle_around(const std::string& program);

}  // namespace deskhand::mac
