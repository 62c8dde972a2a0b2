#include "features/trace/commands.hpp"
#include <nlohmann/json.hpp>
#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/output/serialize.hpp"
#include "commands/table/common_parameters.hpp"
#include "features/trace/entries.hpp"
#include "features/trace/password_memory.hpp"
#include "features/trace/writer.hpp"
#include "os/files.hpp"

namespace deskhand {
namespace {

struct TraceFile {
  std::string words;
  std::string path;
};

std::string as_text(const TraceFile& file) {
  return formatted("{} {}\n", file.words, quote_if_needed(file.path));
}
void write_json(const TraceFile& file, Json& json) { json["path"] = file.path; }

void require_own_tracing(const Session& session) {
  if (!variable(session.context.environment, "DESKHAND_TRACE").empty())
    throw Error(Code::PolicyDenied, "DESKHAND_TRACE says where the trace goes",
                "only the owner can change that");
}

Result start_trace(Session& session, const Arguments& arguments, const Table& /*table*/) {
  require_own_tracing(session);
  const std::string path = path_to_write(session.context, arguments.text("file").value_or(""));
  require_trace_file(path);
  keep_trace_setting(session.context, TraceSetting{path, arguments.flag("pictures")});
  return Result::of(TraceFile{"tracing to", path});
}

Result stop_trace(Session& session, const Arguments& /*arguments*/, const Table& /*table*/) {
  require_own_tracing(session);
  const std::optional<TraceSetting> setting = trace_setting(session.context);
  keep_trace_setting(session.context, std::nullopt);
  PasswordMemory(session).forget_ended_programs();
  return setting ? Result::of(TraceFile{"the trace is in", setting->path})
                 : Result::of(Message{"message", "nothing was being traced"});
}

std::vector<TraceEntry> entries_in(Session& session, const Arguments& arguments) {
  const std::string path = callers_path(session.context, arguments.text("file").value_or(""));
  // Only a file tells its size. A pipe or a device must be read up to the limit.
  const std::size_t limit = std::size_t{1} << (kind_of_file(path) == FileKind::File ? 30U : 25U);
  const std::optional<std::string> content = read_file(path, limit);
  if (!content) throw Error(Code::BadArgument, formatted("there is no file {}", quote(path)));
  return parse_trace(*content, session.notes);
}

Result written(const Session& session, const Arguments& arguments, const std::string& content) {
  if (!arguments.has("out")) return Result::of(Message{"text", content});
  const std::string path = path_to_write(session.context, arguments.text("out").value_or(""));
  if (path == callers_path(session.context, arguments.text("file").value_or("")))
    throw Error(Code::BadArgument, "out is the trace itself", "choose another name");
  save_file(path, content, existing_in(arguments));
  return Result::of(TraceFile{"wrote", path});
}

Result view_trace(Session& session, const Arguments& arguments, const Table& table) {
  if (!arguments.has("out"))
    throw Error(Code::BadArgument, "out is missing", "name the page, as in --out trace.html");
  return written(session, arguments, page_of(entries_in(session, arguments), table));
}

Result export_trace(Session& session, const Arguments& arguments, const Table& table) {
  return written(session, arguments,
                 script_of(entries_in(session, arguments), table, session.notes));
}

void add_trace_command(Table& table, Result (*handler)(Session&, const Arguments&, const Table&),
                       Command command) {
  command.group = Group::ManySteps;
  command.runs_in_daemon = true;
  command.traced = false;
  command.returns = "TraceReply";
  command.exporting = Exporting::Never;
  command.prepare = [handler](const Arguments& arguments, const Table&) {
    return [handler, arguments](Invocation& invocation) {
      // A trace can hold what callers with other allowlists have seen.
      invocation.session.policy.require_no_allowlist("a trace");
      return handler(invocation.session, arguments, invocation.table);
    };
  };
  table.add(std::move(command));
}

}  // namespace

void add_trace_commands(Table& table) {
  const Parameter file{.name = "file", .help = "The trace file", .usage = Usage::Required};
  const Parameters conversion{file, out_parameter(), overwrite_parameter()};
  add_trace_command(
      table, start_trace,
      {.name = "trace start",
       .tool = "system",
       .summary = "Start recording every command on this desktop in a trace file",
       .details = "Commands from every front end are recorded. If the trace exists, the commands "
                  "are added to it.",
       .parameters = {file,
                      flag("pictures", "Also record a picture of the window for each action")}});
  add_trace_command(
      table, stop_trace,
      {.name = "trace stop", .tool = "system", .summary = "Stop recording the trace"});
  add_trace_command(table, view_trace,
                    {.name = "trace view",
                     .summary = "Turn a trace into one web page",
                     .parameters = conversion});
  add_trace_command(table, export_trace,
                    {.name = "trace export",
                     .summary = "Turn a trace into a script for `replay`",
                     .details = "Without --out, the script is printed.",
                     .parameters = conversion});
}

}  // namespace deskhand
