// Reads information about processes from the kernel.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/window.hpp"

namespace deskhand::mac {

struct ProcessRecord {
  ProcessId id;
  std::int64_t parent = 0;
  /// The path of the process's program. It is empty if the system does not tell.
  std::string path;
  /// This is in milliseconds since 1970.
  std::int64_t started_at = 0;

  std::string name() const { return path.substr(path.rfind('/') + 1); }
};

/// Returns nothing if the process has ended, even if its parent has not yet reaped it.
std::optional<ProcessRecord> process_record(std::int64_t pid);

/// Returns the program and the arguments of the process, or nothing if they cannot be read.
std::vector<std::string> arguments_of(std::int64_t pid);

}  // namespace deskhand::mac
