// What Windows tells of processes: who they are, who started them, and what we may do to them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/window.hpp"

namespace deskhand::win {

struct ProcessInfo {
  ProcessId id;
  std::int64_t parent = 0;
  /// The file name of its program.
  std::string name;
  /// In milliseconds since 1970.
  std::int64_t started_at = 0;
};

/// Nothing once it has ended. One that may not be opened has only its pid.
std::optional<ProcessInfo> process_info(std::int64_t pid);
/// `pid` and its ancestors, as far as the first that has ended.
std::vector<std::int64_t> lineage_of(std::int64_t pid);

/// Whether Windows keeps our messages and input from the process, as from an elevated one.
bool is_access_denied(std::int64_t pid);
/// Throws `access_denied`, with the remedy, if the window's process is out of reach.
void require_access(const Window& window);
bool is_elevated();

std::string user_sid();
/// A digest of its user, session and integrity level; empty where those cannot be asked.
std::string security_context_of(std::int64_t pid);

}  // namespace deskhand::win
