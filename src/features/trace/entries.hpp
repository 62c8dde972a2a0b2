// Parses a trace, and converts it into a web page or a replay script.
#pragma once

#include <map>

#include "commands/table/command.hpp"

namespace deskhand {

/// The texts of each argument, by parameter name. A flag that is set has an empty list.
using ArgumentTexts = std::map<std::string, std::vector<std::string>>;

struct TraceEntry {
  std::int64_t time = 0;
  std::int64_t milliseconds = 0;
  std::string command;
  ArgumentTexts arguments;
  /// The name of the parameter whose value was withheld.
  std::string withheld;
  /// The name of the field that received the withheld value.
  std::string field;
  /// That field is a password field.
  bool is_password = false;
  /// Any further parameters whose values were withheld.
  std::vector<std::string> also_withheld;
  std::vector<ArgumentTexts> targets;
  std::map<std::string, ArgumentTexts> refs;
  std::string effect;
  std::string code;
  std::string error;
  bool retry_safe = true;
  std::vector<std::string> diff;
  std::vector<ArgumentTexts> expectations;
  /// A JPEG file in Base64.
  std::string picture;
  /// The target's x, y, width and height, in thousandths of the picture's size.
  std::vector<int> mark;
};

/// Skips damaged entries, and counts them in `notes`. Throws if the content is not a trace, or if a
/// later version of deskhand wrote it.
std::vector<TraceEntry> parse_trace(std::string_view content, std::vector<std::string>& notes);
/// Returns the replay script. An entry that cannot be replayed becomes a comment and a note.
std::string script_of(const std::vector<TraceEntry>& entries, const Table& table,
                      std::vector<std::string>& notes);
/// Returns one self-contained HTML page, which uses no JavaScript.
std::string page_of(const std::vector<TraceEntry>& entries, const Table& table);
/// Returns the call as a line of a script.
std::string command_line_of(const Table& table, const std::string& command,
                            const ArgumentTexts& arguments);

}  // namespace deskhand
