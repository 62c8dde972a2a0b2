// The command table. Parsing, MCP schemas, `batch`, help and the reference page all come from it.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "commands/table/parameter.hpp"
#include "commands/table/result.hpp"
#include "engine/act/action.hpp"

namespace deskhand {

struct Table;

/// What a command runs with.
struct Invocation {
  Session& session;
  const Table& table;
  /// What an action shows unless its arguments say otherwise.
  Report report = Report::View;
  /// What is left of the deadline of the batch that this is a step of.
  Duration time_left = Duration::max();
  bool has_own_deadline = false;

  /// For a command that was asked to take that long. A `--deadline` stays as it is.
  void allow(Duration time);
};

using Task = std::function<Result(Invocation&)>;

struct Command {
  /// One word, or two, as in "windows move". A dialect's tool that is for MCP alone has none.
  std::string_view name;
  std::string_view alias;
  /// Its heading in help.
  std::string_view group;
  /// The MCP tool that carries it. Without one it is for the command line only, and not for
  /// `batch`.
  std::string_view tool;
  bool read_only = false;
  std::string_view summary;
  std::string_view details;
  std::vector<Parameter> parameters;
  /// Checks the arguments whole, touching nothing, and returns the work to do.
  std::function<Task(const Arguments&, const Table&)> prepare;

  /// Those of the group "System" are about the process that runs them.
  bool is_for_daemon() const { return group != "System"; }
};

/// What picks it among its tool's commands: "move" for the tool "window", else "clipboard_get".
std::string action_of(const Command& command);

/// What the front ends must know of a table that speaks another tool's language. Each of its MCP
/// tools is one command, and calls are served one at a time.
struct Dialect {
  /// As `--dialect` takes it.
  std::string_view name;
  /// The text of a failure.
  std::string (*refusal)(const Error&) = nullptr;
};

struct Call;

/// Lives as long as one call, and sees its result. Tracing is such an observer.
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

  /// Also gives the command the parameters that all have.
  void add(Command command);
  /// By name or alias. Throws `bad_argument`, with a guess at what was meant.
  const Command& find(std::string_view name) const;
  bool has(std::string_view name) const;
};

/// A call whose arguments have been checked.
struct Call {
  const Command* command = nullptr;
  Arguments arguments;
  Task task;
};

Call prepare_call(const Table& table, const Command& command, Arguments arguments);

/// The command boundary: every failure comes back as a result.
Result run_call(const Call& call, Invocation invocation);

}  // namespace deskhand
