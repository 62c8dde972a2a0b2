// Declares `input`, which runs several keyboard and pointer steps as one command.

#include <nlohmann/json.hpp>

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/handlers/capture.hpp"
#include "commands/handlers/handlers.hpp"
#include "commands/output/serialize.hpp"
#include "commands/parsing/input_steps.hpp"
#include "commands/table/common_parameters.hpp"

namespace deskhand {
namespace {

struct InputReply {
  SequenceOutcome done;
};

std::string as_text(const InputReply& reply) {
  const SequenceOutcome& done = reply.done;
  std::string text =
      done.outcome ? as_text(*done.outcome) : formatted("steps run: {}\n", done.steps);
  if (!done.released.empty()) text += formatted("released: {}\n", join(done.released, ", "));
  for (const Capture& shot : done.captures) text += as_text(shot);
  for (const Recording& recording : done.recordings) text += as_text(recording);
  return text;
}

void write_json(const InputReply& reply, Json& json) {
  const SequenceOutcome& done = reply.done;
  json["action"] = name_of(Verb::Input);
  if (done.outcome) write_json(*done.outcome, json);
  json["steps"] = done.steps;
  json["released"] = done.released;
  json["captures"] = Json::array();
  for (const Capture& shot : done.captures) write_json(shot, json["captures"].emplace_back());
  json["recordings"] = Json::array();
  for (const Recording& recording : done.recordings)
    write_json(recording, json["recordings"].emplace_back());
}

Task prepare_input(const Arguments& arguments, const Table& /*table*/) {
  const SequenceRequest request{
      .steps = parse_steps(arguments.text("steps").value_or(""), window_in(arguments)),
      .window = window_in(arguments),
      .may_raise = !arguments.flag("no_focus"),
      .budget = budget_in(arguments)};
  return [request, report = report_in(arguments)](Invocation& invocation) {
    SequenceRequest complete = request;
    complete.report = report.value_or(invocation.report);
    invocation.allow(length_of(request));
    InputReply reply{run_sequence(invocation.session, complete)};
    std::vector<std::string> pictures;
    for (Capture& shot : reply.done.captures) {
      if (shot.path.empty()) pictures.push_back(std::move(shot.file));
    }
    Result result = Result::of(std::move(reply));
    result.pictures = std::move(pictures);
    return result;
  };
}

}  // namespace

void add_input_command(Table& table) {
  table.add(
      {.name = "input",
       .group = Group::RealInput,
       .tool = "input",
       .runs_in_daemon = true,
       .returns = "InputReply",
       .summary = "Run several steps of the real keyboard and pointer as one command",
       .details = "All steps are checked before anything is sent, and no other deskhand command "
                  "sends input between them. Every key and button is released at the end. See "
                  "\"Input steps\" in `deskhand docs`.",
       .parameters =
           Parameters{{.name = "steps",
                       .type = ValueType::JsonArray,
                       .help = step_grammar,
                       .usage = Usage::Required,
                       .from_file = true,
                       .item_properties = input_step_properties,
                       .tracing = Tracing::IfStepsAreHarmless},
                      window_parameter(),
                      flag("no_focus", "Fail if a window would have to be brought to the front")} +
           hidden_from_mcp(action_parameters() + Parameters{budget_parameter()},
                           {"quiet", "budget"}),
       .prepare = prepare_input});
}

}  // namespace deskhand
