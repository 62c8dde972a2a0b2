// Reads a trace, and turns it into a page or a script.
#pragma once

#include <map>

#include "commands/table/command.hpp"

namespace deskhand {

/// Parameters by name. A flag has no texts.
using Spelled = std::map<std::string, std::vector<std::string>>;

struct TraceEntry {
  std::int64_t time = 0;
  std::int64_t milliseconds = 0;
  std::string command;
  Spelled arguments;
  /// The parameter that was left out, the name of the field that it went to, and whether that is a
  /// password's.
  std::string withheld;
  std::string field;
  bool is_password = false;
  std::vector<Spelled> targets;
  std::map<std::string, Spelled> refs;
  std::string effect;
  std::string code;
  std::string error;
  bool retry_safe = true;
  std::vector<std::string> diff;
  std::vector<Spelled> expectations;
  /// Base64 of a JPEG file.
  std::string picture;
  std::vector<int> mark;
};

/// What a crash left torn is counted in `notes`. Throws for what is no trace, or a later version's.
std::vector<TraceEntry> parse_trace(std::string_view content, std::vector<std::string>& notes);
/// What cannot be replayed becomes a comment, and is counted in `notes`.
std::string script_of(const std::vector<TraceEntry>& entries, const Table& table,
                      std::vector<std::string>& notes);
/// One HTML file, with no script in it.
std::string page_of(const std::vector<TraceEntry>& entries, const Table& table);
/// As a script has it.
std::string command_line_of(const Table& table, const std::string& command,
                            const Spelled& arguments);

}  // namespace deskhand
