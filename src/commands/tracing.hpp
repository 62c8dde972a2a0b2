// Writes each command to the trace, where there is one. docs/replay.md gives the format.
#pragma once

#include "commands/command.hpp"
#include "engine/deed.hpp"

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

/// Lives as long as one call.
class Tracer {
 public:
  /// Throws, before anything is done, where the trace cannot be written.
  Tracer(const Call& call, Invocation& invocation);
  Tracer(const Tracer&) = delete;
  Tracer& operator=(const Tracer&) = delete;
  ~Tracer();

  void finish(Result& result) const;

 private:
  Json entry_for(const Result& result) const;

  const Call& call_;
  Session& session_;
  std::optional<TraceSetting> setting_;
  Deed deed_;
  std::int64_t started_at_ = wall_time();
};

}  // namespace deskhand
