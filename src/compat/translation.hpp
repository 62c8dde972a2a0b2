// The code that the dialects share. It runs deskhand's own commands, and translates their messages.
// In the dialects, "own" always means deskhand's, as opposed to the original program's.
#pragma once

#include <map>
#include <nlohmann/json.hpp>

#include "commands/output/serialize.hpp"
#include "commands/table/command.hpp"
#include "commands/table/common_parameters.hpp"
#include "engine/desktop/launch.hpp"

namespace deskhand {

/// A dialect's result, in the original program's formats.
struct DialectReply {
  std::string text;
  Json json = Json::object();
};
std::string as_text(const DialectReply& reply);
void write_json(const DialectReply& reply, Json& json);

/// Runs one of deskhand's own commands, and adds its notes to the session. Throws if the command
/// fails.
Result run_own(Invocation& invocation, std::string_view command,
               const Json& parameters = Json::object());
/// Runs an action without reporting the window afterwards.
Outcome act_own(Invocation& invocation, std::string_view command, Json parameters);
/// Like `act_own`, but retries with the real pointer if the control offers no other way.
Outcome act_or_point(Invocation& invocation, std::string_view command, Json parameters);

/// Adds a command that has no separate check of its arguments, and no `deadline` parameter.
void add_tool(Table& table, Command command,
              std::function<Result(Invocation&, const Arguments&)> handler);
Parameter required(Parameter parameter);

/// A node of a window's whole tree.
struct Branch {
  Element element;
  /// The depth below the root. Containers with no name and no id do not count, because toolkits
  /// other than Windows' own put many of them around each control.
  std::size_t level = 0;
  std::vector<Branch> children;
  /// The number of children that were left out because of a limit.
  std::size_t cut = 0;

  /// Returns the name that the program gave the control. Markup is removed, and a filler name is
  /// empty.
  std::string own_name() const;
  Role own_role() const;
};

/// A control as it was when a dialect issued its handle. The engine treats a read of the whole tree
/// as if the caller had seen all of it. Without this check, an old handle could therefore press a
/// button whose new name the caller never saw.
struct ShownControl {
  explicit ShownControl(const Element& element);
  /// Throws `stale_ref` if the control is a button that has been renamed since.
  void require_same(const ResolvedTarget& now) const;

  ElementRef ref;
  std::optional<std::string> button_name;
};

struct WholeTree {
  Window window;
  Branch root;
  bool is_complete = true;
  std::size_t count = 1;
};

/// Reads a tree within the limits. `parameters` are passed to the command `tree`.
WholeTree read_whole_tree(Invocation& invocation, Json parameters, std::size_t max_levels,
                          std::size_t max_nodes);

/// Maps a ref such as `e12` or `w3` to the dialect's name for it, or to an empty string if the
/// dialect has no such name.
using Renamer = std::function<std::string(const std::string& ref)>;
/// Translates one of deskhand's messages. Refs are renamed or removed, and advice that names
/// deskhand's commands or flags is cut off.
std::string translate_message(std::string_view message, const Renamer& rename = {});
/// Translates the error's message, and the part of its hint that a dialect's caller can follow.
std::string translate_message(const Error& error, const Renamer& rename = {});
void translate_notes(Session& session, const Renamer& rename = {});

/// Returns the name of the window's process without ".exe".
std::string bare_name(const Window& window);
/// Escapes the text as `quote` does, but adds no quotation marks.
std::string escaped(std::string_view text);
/// Looks up the role in `words`, which holds "Role:word" pairs separated by spaces.
std::optional<std::string> word_for(Role role, std::string_view words);

/// Returns lower-case words joined by hyphens, as in windeskctl's handles. `Save As...` becomes
/// `save-as`.
std::string slug_of(std::string_view name);

/// Whether the path has the ending of a picture file. The originals overwrite any output file, but
/// the dialects overwrite only such a file.
bool names_picture(std::string_view path);

}  // namespace deskhand
