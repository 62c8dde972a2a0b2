// Writes each command to the trace while tracing is on. docs/guides/traces-and-replay.md describes
// the format.
#pragma once

#include "commands/table/command.hpp"
#include "view/privacy.hpp"

namespace deskhand {

inline constexpr int trace_version = 1;
/// Every entry starts with this text, and the text never occurs inside an entry.
inline constexpr std::string_view trace_opening = R"({"deskhand_trace":)";

struct TraceSetting {
  std::string path;
  bool with_pictures = false;
};

/// Returns the setting from `DESKHAND_TRACE`, or else the setting that `trace start` stored for the
/// caller's desktop.
std::optional<TraceSetting> trace_setting(const Context& context);
/// Stores the setting for the caller's desktop. An empty setting stops tracing.
void keep_trace_setting(const Context& context, const std::optional<TraceSetting>& setting);
/// Creates the file if it is missing. Throws unless the file is a trace that can be appended to.
void require_trace_file(const std::string& path);

/// Returns the names of the call's parameters whose values may be passwords. `privacy` is empty if
/// the command reached no field.
std::vector<std::string> withheld_parameters(const Call& call, std::optional<Privacy> privacy,
                                             bool has_failed);

/// Returns the observer that writes this call to the trace, or null if the call is not traced.
/// Throws, before the command has done anything, if the trace cannot be written.
std::unique_ptr<CallObserver> trace_call(const Call& call, Invocation& invocation);

}  // namespace deskhand
