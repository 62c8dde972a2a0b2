// The command table. Argument parsing, MCP schemas, `batch`, tracing, help and the reference page
// all read what they need from it.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "commands/table/parameter.hpp"
#include "commands/table/result.hpp"
#include "engine/act/action.hpp"

namespace deskhand {

struct Table;

/// The things that a running command can use.
struct Invocation {
  Session& session;
  const Table& table;
  /// How much an action reports, unless its arguments say otherwise.
  Report report = Report::View;
  /// For a step of a batch or a goal, the time that is left of the outer command's deadline.
  Duration time_left = Duration::max();
  /// The caller gave `--deadline`.
  bool has_own_deadline = false;

  /// Extends the deadline, for a command that was asked to take this much time. A deadline that the
  /// caller gave is never extended.
  void allow(Duration time);
};

using Task = std::function<Result(Invocation&)>;

/// The headings of `help`, in the order in which it prints them. A group decides nothing else.
enum class Group : std::uint8_t { See, Act, RealInput, Programs, ManySteps, Dialect, System };

/// What a command is about. Traces and scripts take the meaning of its `window` from this.
enum class Subject : std::uint8_t {
  /// A control or a point. `window` says where to look for it.
  Control,
  /// The window itself. A script line must name the window, and never inherits it.
  Window,
  /// Something in the window that is not named as a target, such as a menu path.
  WindowContent,
  /// A condition that the command waits for. With no window, the condition covers all windows.
  Condition,
};

/// When `trace export` makes a script line of a call that succeeded.
enum class Exporting : std::uint8_t {
  UnlessReadOnly,
  /// The command can either list or act. Only a call that reported an action's effect is exported.
  IfItActed,
  Always,
  Never,
};

/// A command's whole declaration. No other code keeps a list of command names: to treat some
/// commands differently, add a field here. Each default is safe for a command that ignores it.
struct Command {
  /// One word, or two as in "windows move". Empty for a dialect's tool that exists only in MCP.
  std::string_view name;
  std::string_view alias;
  Group group = Group::System;

  /// The MCP tool that runs the command. Several commands may share a tool. A command with no tool
  /// is for the command line only: batches, scripts and the library refuse it.
  std::string_view tool;

  /// A tool call with no `action` runs this command. A command that has the name of its tool is the
  /// default without saying so.
  bool is_tool_default = false;

  /// The command changes nothing, so it may run under DESKHAND_READ_ONLY.
  bool read_only = false;
  /// The command line hands the command to a running daemon. Set this for a command that works on
  /// the desktop, but not for one that is about the calling process or uses its standard streams.
  bool runs_in_daemon = false;
  /// A trace has an entry for each call. `Parameter::tracing` says which values the entry holds.
  bool traced = true;
  bool can_be_batch_step = true;
  Subject subject = Subject::Control;
  Exporting exporting = Exporting::UnlessReadOnly;
  /// `replay` gives the command the script's timeout, and runs it again after a failure that sent
  /// nothing and may be temporary.
  bool retried_by_replay = true;

  /// `mcp --tools core` serves the command.
  bool is_core = false;

  /// The name of the result's type in `result_types()`.
  std::string_view returns;
  /// Words that callers often try in place of the command's name, between spaces. The error for
  /// such a word suggests this command.
  std::string_view mistaken_names;
  /// The parameters that a call must give, in words. Set this if the required parameters do not say
  /// everything.
  std::string_view needs;
  std::string_view summary;
  std::string_view details;
  std::vector<Parameter> parameters;
  /// Checks all the arguments, without any side effect, and returns the work to do.
  std::function<Task(const Arguments&, const Table&)> prepare;

  bool is_command_line_only() const { return tool.empty(); }
  /// Returns null if the command has no such parameter.
  const Parameter* find_parameter(std::string_view parameter_name) const;
  bool takes(std::string_view parameter_name) const {
    return find_parameter(parameter_name) != nullptr;
  }
};

/// Returns the value of `action` that selects the command within its MCP tool. For example,
/// "windows move" in the tool "window" is "move", and "clipboard get" in "status" is
/// "clipboard_get".
std::string action_of(const Command& command);

/// Marks a table that imitates another program's interface. In such a table each MCP tool is
/// exactly one command, and the MCP server runs one call at a time.
struct Dialect {
  /// The value of `--dialect`.
  std::string_view name;
  /// Formats a failure as the imitated program would.
  std::string (*refusal)(const Error&) = nullptr;
};

struct Call;

/// An observer exists for one call, and receives that call's result. Tracing is such an observer.
class CallObserver {
 public:
  virtual ~CallObserver() = default;
  /// The observer may add notes to the result.
  virtual void finish(Result& result) const = 0;
};

struct Table {
  std::vector<Command> commands;
  std::optional<Dialect> dialect;
  /// Runs before each call, and may return null. If it throws, the call does not run.
  std::unique_ptr<CallObserver> (*observe_call)(const Call&, Invocation&) = nullptr;

  /// Adds the command, and gives it the `deadline` parameter unless it declares that itself.
  void add(Command command);
  /// Returns the command with this name or alias, in any case. Otherwise throws `bad_argument` with
  /// a suggestion.
  const Command& find(std::string_view name) const;
  bool has(std::string_view name) const;
  /// Returns the commands that a caller may mean by a word that names no command.
  std::vector<const Command*> meant_by(std::string_view word) const;
};

/// A call whose arguments have been checked.
struct Call {
  const Command* command = nullptr;
  Arguments arguments;
  Task task;
};

/// Checks the arguments, and throws `bad_argument` if they are wrong. Nothing is run.
Call prepare_call(const Table& table, const Command& command, Arguments arguments);

/// Runs the call under its deadline and the owner's policy. Every failure is returned as a result.
Result run_call(const Call& call, Invocation invocation);

}  // namespace deskhand
