// Runs the steps of FlaUI-MCP's `windows_batch` tool.

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/parsing/json_input.hpp"
#include "compat/flaui/call.hpp"

namespace deskhand {

std::string FlauiCall::batch() {
  const Json steps = parse_request(given("actions"));
  if (!steps.is_array()) throw Error(Code::BadArgument, "actions is not an array");
  if (steps.size() > 1000) throw Error(Code::TooLarge, "a batch has at most 1000 actions");
  const bool stops = !arguments_.has("stopOnError") || arguments_.flag("stopOnError");
  std::vector<std::string> lines;
  for (const Json& step : steps) {
    const std::size_t number = lines.size() + 1;
    const std::string action = step.contains("action") && step["action"].is_string()
                                   ? step["action"].get<std::string>()
                                   : "";
    try {
      lines.push_back(formatted("{}. {}: {}", number, escaped(action), batch_step(action, step)));
    } catch (const Error& error) {
      const bool is_soft = error.code == Code::MissingRef;
      lines.push_back(formatted("{}. {}: {}", number, is_soft ? escaped(action) : "ERROR",
                                is_soft ? error.what() : translate_message(error, renamer())));
      if (!stops && !session_.deadline.cancelled()) continue;
      lines.push_back(formatted("Stopped at action {} due to error", number));
      break;
    }
  }
  return join(lines, "\n");
}

std::string FlauiCall::batch_step(const std::string& action, const Json& step) {
  const auto field = [&](const char* name) {
    const Json value = step.value(name, Json());
    return value.is_null()
               ? std::nullopt
               : std::optional(value.is_string() ? value.get<std::string>() : value.dump());
  };
  if (action.empty()) throw verbatim_error("Missing action");
  reject_misspelled_keys(
      step, std::vector<std::string>{"action", "ref", "text", "value", "ms", "handle"});
  const std::optional<std::string> ref = field("ref");
  if (action == "snapshot") return "\n" + snapshot_of(field("handle"));
  if (action == "wait") {
    const std::int64_t time = parse_integer(field("ms").value_or("100")).value_or(-1);
    if (time < 0) throw Error(Code::BadArgument, "ms must be a whole number from 0");
    // Calls are served one at a time, so a long wait would hold up all the others.
    if (Duration{time} > waits_left_)
      throw Error(Code::TooLarge, "a batch waits at most 30000ms in all");
    waits_left_ -= Duration{time};
    run_own(invocation_, "wait", {{"seconds", to_seconds(Duration{time})}});
    return formatted("Waited {}ms", time);
  }
  if (action == "click") {
    if (!ref) throw verbatim_error("Missing ref");
    const Outcome outcome = click_once(*ref);
    return formatted("{} {}{}", outcome.via == Via::Select ? "Clicked" : past_tense_of(outcome),
                     name_in(outcome, *ref), reply_suffix(outcome));
  }
  if (action == "type") {
    const std::string text = field("text").value_or("");
    if (text.empty()) throw verbatim_error("Missing text");
    const Outcome outcome = send("type", {{"text", text}}, ref);
    return formatted("Typed {}{}", echo(outcome, text), reply_suffix(outcome));
  }
  if (action != "fill")
    throw verbatim_error("Unknown action: " + escaped(elide_middle(action, 40)));
  const std::optional<std::string> value = field("value");
  if (!ref || !value) throw verbatim_error("Missing ref or value");
  const Outcome outcome =
      act_or_point(invocation_, "fill", {{"target", own_ref(*ref)}, {"text", *value}});
  return formatted("Filled with {}{}", echo(outcome, *value), reply_suffix(outcome));
}

}  // namespace deskhand
