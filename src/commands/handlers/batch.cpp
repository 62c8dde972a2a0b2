// Declares `batch`, which checks several commands and then runs them in order.
#include <nlohmann/json.hpp>

#include <algorithm>

#include "base/format.hpp"
#include "commands/handlers/handlers.hpp"
#include "commands/parsing/json_input.hpp"
#include "commands/table/common_parameters.hpp"

namespace deskhand {
namespace {

constexpr std::size_t max_steps = 1000;

/// A step may have any parameter of its command. These are the parameters that most steps need.
constexpr std::string_view batch_step_properties = R"({
  "command": {"type": "string"}, "action": {"type": "string"}, "target": {"type": "string"},
  "window": {"type": "string"}, "text": {"type": "string"}, "option": {"type": "string"},
  "path": {"type": "string"}, "keys": {"type": "array", "items": {"type": "string"}}})";

struct BatchResults {
  std::vector<Result> results;
  std::size_t not_run = 0;
};

std::string as_text(const BatchResults& batch) {
  std::string text;
  for (std::size_t index = 0; index < batch.results.size(); ++index) {
    const Result& result = batch.results[index];
    std::string reply = result.text() + result.notes_text();
    if (reply.ends_with('\n')) reply.pop_back();
    // Further lines are indented, so that text from the screen cannot pose as a step's reply.
    text += formatted("{}. ", index + 1);
    for (const char byte : reply) text += byte == '\n' ? std::string("\n   ") : std::string{byte};
    text += '\n';
  }
  if (batch.not_run > 0) text += formatted("stopped; steps not run: {}\n", batch.not_run);
  return text;
}

void write_json(const BatchResults& batch, Json& json) {
  Json& results = json["results"] = Json::array();
  for (const Result& result : batch.results) results.push_back(result.json());
}

Call prepare_step(const Table& table, const Json& step) {
  const auto name = step.is_object() ? step.find("command") : step.end();
  if (name == step.end() || !name->is_string()) {
    throw Error(Code::BadArgument, "it is not an object with a \"command\"",
                R"(write each step as {"command": "click", "target": "e12"})");
  }
  // A step may also name an MCP tool and that tool's `action`.
  const std::string first = name->get<std::string>();
  const std::string action = step.contains("action") && step["action"].is_string()
                                 ? step["action"].get<std::string>()
                                 : "";
  const auto picked = std::ranges::find_if(table.commands, [&](const Command& each) {
    return !action.empty() && ((each.tool == first && action_of(each) == action) ||
                               each.name == formatted("{} {}", first, action));
  });
  const Command& command = picked == table.commands.end() ? table.find(first) : *picked;
  Json parameters = step;
  if (picked != table.commands.end()) parameters.erase("action");
  if (command.is_command_line_only() || !command.can_be_batch_step) {
    throw Error(Code::BadArgument, formatted("{} cannot be a step of a batch", command.name),
                "run it by itself");
  }
  return prepare_call(table, command, arguments_from_json(command, parameters, "command"));
}

std::vector<Call> prepare_steps(const Table& table, const std::string& text) {
  const Json steps = parse_request(text);
  if (!steps.is_array()) {
    throw Error(Code::BadArgument,
                formatted("the steps are a JSON {}, not an array", steps.type_name()),
                R"(write [{"command": "click", "target": "e12"}, ...])");
  }
  if (steps.size() > max_steps) {
    throw Error(Code::TooLarge,
                formatted("a batch has at most {} steps, and this has {}", max_steps, steps.size()),
                "split it");
  }
  std::vector<Call> calls;
  for (const Json& step : steps) {
    try {
      calls.push_back(prepare_step(table, step));
    } catch (const Error& error) {
      throw Error(error.code,
                  formatted("step {}: {}; no step was run", calls.size() + 1, error.what()),
                  error.hint);
    }
  }
  return calls;
}

Task prepare_batch(const Arguments& arguments, const Table& table) {
  return [calls = prepare_steps(table, arguments.text("steps").value_or("")),
          report = report_in(arguments), keep_going = arguments.flag("keep_going"),
          has_deadline = arguments.has("deadline")](Invocation& outer) {
    Session& session = outer.session;
    const Deadline whole = session.deadline;
    BatchResults batch;
    int exit_code = 0;
    for (const Call& call : calls) {
      session.report_progress(formatted("step {} of {}", batch.results.size() + 1, calls.size()));
      const Duration left = has_deadline ? whole.remaining() : outer.time_left;
      batch.results.push_back(
          run_call(call, {session, outer.table, report.value_or(outer.report), left}));
      if (batch.results.back().exit_code == 0) continue;
      exit_code = 1;
      if (!keep_going || whole.cancelled() || left == Duration{0}) break;
    }
    batch.not_run = calls.size() - batch.results.size();
    std::vector<std::string> pictures;
    for (Result& step : batch.results)
      std::ranges::move(step.pictures, std::back_inserter(pictures));
    Result result = Result::of(std::move(batch));
    result.pictures = std::move(pictures);
    result.exit_code = exit_code;
    return result;
  };
}

}  // namespace

void add_batch_command(Table& table) {
  table.add(
      {.name = "batch",
       .group = Group::ManySteps,
       .tool = "batch",
       .runs_in_daemon = true,
       // Each step has a trace entry of its own.
       .traced = false,
       .can_be_batch_step = false,
       .exporting = Exporting::Never,
       .returns = "BatchResults",
       .summary = "Run several commands in order, and stop at the first failure",
       .details =
           "All steps are checked before any step runs. A step's keys are the parameters of its "
           "command, as in `{\"command\": \"fill\", \"target\": \"e7\", \"text\": \"Ann\"}`. Each "
           "step has its own deadline. The flags of the batch hold for every step.",
       .parameters =
           Parameters{
               {.name = "steps",
                .type = ValueType::JsonArray,
                .help =
                    R"(Each step has a command (or a tool and its action) and any of its parameters, as in {"command":"click","target":"e12"})",
                .usage = Usage::Required,
                .from_file = true,
                .item_properties = batch_step_properties},
               flag("keep_going", "Run the remaining steps after a failure")} +
           action_parameters() + Parameters{deadline_parameter()},
       .prepare = prepare_batch});
}

}  // namespace deskhand
