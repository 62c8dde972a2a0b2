// What the dialects share: running deskhand's own commands, and retelling what they said.
#pragma once

#include <map>
#include <nlohmann/json.hpp>

#include "commands/output/serialize.hpp"
#include "commands/table/command.hpp"
#include "commands/table/common_parameters.hpp"
#include "engine/desktop/launch.hpp"

namespace deskhand {

/// A dialect's result, in its original's forms.
struct Reply {
  std::string text;
  Json json = Json::object();
};
std::string as_text(const Reply& reply);
void write_json(const Reply& reply, Json& json);

/// Throws the command's failure. Its notes become the session's.
Result run_own(Invocation& invocation, std::string_view command,
               const Json& parameters = Json::object());
/// An action, which shows nothing of the window.
Outcome act_own(Invocation& invocation, std::string_view command, Json parameters);
/// The same, and with the real pointer where the control offers no other way.
Outcome act_or_point(Invocation& invocation, std::string_view command, Json parameters);

/// Adds a command whose handler does all its work when it runs.
void add_tool(Table& table, Command command,
              std::function<Result(Invocation&, const Arguments&)> handler);
Parameter required(Parameter parameter);

/// A node of a window's whole tree.
struct Branch {
  Element element;
  /// Below the root. Boxes with no name and no id do not count, since toolkits other than Windows'
  /// own put many of them around each control.
  std::size_t level = 0;
  std::vector<Branch> children;
  /// How many children were too deep to be given.
  std::size_t cut = 0;

  /// The program's own name for it, unless that is markup or filler.
  std::string own_name() const;
  Role own_role() const;
};

/// A control as a dialect's handle showed it. Reading a whole tree counts as printing all of it, so
/// the engine alone would let an old handle press a button whose new name the caller never saw.
struct ShownControl {
  explicit ShownControl(const Element& element);
  /// Throws `stale_ref` if it is a button that has been renamed since.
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

/// `parameters` are those of `tree`.
WholeTree read_whole_tree(Invocation& invocation, Json parameters, std::size_t max_levels,
                          std::size_t max_nodes);

/// A dialect's names for `e12` and `w3`. Empty for one that it has none for.
using Renamer = std::function<std::string(const std::string& ref)>;
/// A message of deskhand's own, without its refs, and without advice that names its commands.
std::string retold(std::string_view message, const Renamer& rename = {});
/// The message, and the hint where a dialect's caller can follow it.
std::string retold(const Error& error, const Renamer& rename = {});
void retell_notes(Session& session, const Renamer& rename = {});

/// A process's name without ".exe".
std::string bare_name(const Window& window);
/// What `quote` puts between its quotes.
std::string one_line(std::string_view text);
/// The word that `words`, which has "KEY:word" between spaces, gives for that role.
std::optional<std::string> word_for(Role role, std::string_view words);

/// Lower-case words between hyphens, as in windeskctl's handles: `Save As...` is `save-as`.
std::string slug_of(std::string_view name);

/// The originals replace any file that they are told to write. A picture is all that is replaced
/// here.
bool names_picture(std::string_view path);

}  // namespace deskhand
