// Declares `choose-file`, which answers a file dialog.

#include "engine/act/files/choose_file.hpp"

#include <nlohmann/json.hpp>

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/handlers/handlers.hpp"
#include "commands/output/serialize.hpp"
#include "commands/table/common_parameters.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

struct ChosenFiles {
  FileChoice choice;
};

std::string as_text(const ChosenFiles& chosen) {
  const auto& [paths, written, outcome] = chosen.choice;
  std::string text =
      formatted("chose {} in {} (via {}): {}\n",
                paths.size() == 1 ? quote(paths.front()) : formatted("{} files", paths.size()),
                short_label(outcome.window), name_of(outcome.via), name_of(outcome.effect));
  for (const std::string& path : written) text += formatted("written: {}\n", quote(path));
  return text + aftermath_text(outcome);
}

void write_json(const ChosenFiles& chosen, Json& json) {
  write_json(chosen.choice.outcome, json);
  json["action"] = "choose-file";
  json["paths"] = chosen.choice.paths;
  json["written"] = chosen.choice.written;
}

Task prepare_choose_file(const Arguments& arguments, const Table& /*table*/) {
  const std::optional<WindowTarget> window = window_in(arguments);
  if (!window || arguments.list("paths").empty()) {
    throw Error(Code::BadArgument, "choose-file needs a path and a window",
                "add --window with the dialog or its owner; `windows` lists the windows");
  }
  FileRequest request{.window = *window,
                      .paths = arguments.list("paths"),
                      .existing = existing_in(arguments),
                      .budget = budget_in(arguments)};
  request.timeout = seconds(arguments, "timeout").value_or(request.timeout);
  return [request, report = report_in(arguments)](Invocation& invocation) {
    FileRequest complete = request;
    complete.report = report.value_or(invocation.report);
    invocation.allow(request.timeout);
    return Result::of(ChosenFiles{choose_file(invocation.session, complete)});
  };
}

}  // namespace

void add_choose_file_command(Table& table) {
  table.add({.name = "choose-file",
             .group = Group::Act,
             .tool = "choose_file",
             .runs_in_daemon = true,
             .subject = Subject::WindowContent,
             .is_core = true,
             .returns = "FileChoice",
             .needs = "paths and window",
             .summary = "Answer a window's Open, Save or folder dialog",
             .details = "The window is the dialog or its owner. The command fails unless the "
                        "dialog takes the path, and it replaces a file only with --overwrite. "
                        "After a save, the reply names the file that was written, which may have "
                        "gained an extension. Several files must be in one folder.",
             .parameters =
                 Parameters{{.name = "paths",
                             .type = ValueType::TextList,
                             .help = "A file or a folder, or several files to open",
                             .usage = Usage::Required,
                             .placeholder = "PATH",
                             .tracing = Tracing::Recorded},
                            window_parameter(),
                            overwrite_parameter(),
                            headed_parameter()} +
                 hidden_from_mcp({timeout_parameter("Seconds to wait for the dialog (default 5)"),
                                  quiet_parameter(), headless_parameter(), budget_parameter()},
                                 {"timeout", "quiet", "headless", "budget"}),
             .prepare = prepare_choose_file});
}

}  // namespace deskhand
