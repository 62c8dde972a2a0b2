// Writes each command to the trace, where there is one. docs/replay.md gives the format.
#pragma once

#include "commands/table/command.hpp"

namespace deskhand {

inline constexpr int trace_version = 1;
/// Each entry begins so, and nothing inside one does.
inline constexpr std::string_view trace_opening = R"({"deskhand_trace":)";

struct TraceSetting {
  std::string path;
  bool with_pictures = false;
};

/// `DESKHAND_TRACE`, or else what `trace start` set for the caller's desktop.
std::optional<TraceSetting> trace_setting(const Context& context);
void keep_trace_setting(const Context& context, const std::optional<TraceSetting>& setting);
/// Makes the file if it is missing. Throws unless it is a trace that can be added to.
void require_trace_file(const std::string& path);

/// Returns the observer that writes this call to the trace, or null if the call is not traced.
/// Throws, before the command has done anything, if the trace cannot be written.
std::unique_ptr<CallObserver> trace_call(const Call& call, Invocation& invocation);

}  // namespace deskhand
