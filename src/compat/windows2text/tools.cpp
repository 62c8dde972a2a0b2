// Declares windows2text-mcp's seven tools. Its manual does not specify their results, so they
// return deskhand's JSON.
#include <set>

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/output/serialize.hpp"
#include "compat/dialects.hpp"
#include "compat/translation.hpp"

namespace deskhand {
namespace {

/// The refs of the latest observation. Each is the observation's number and deskhand's ref, as in
/// `s1:e12`.
class Observation {
 public:
  /// Starts a new observation from the reply, and returns the reply with its refs rewritten.
  Json of(Json reply) {
    ++number_;
    refs_.clear();
    rewrite(reply);
    reply["snapshot"] = formatted("s{}", number_);
    return reply;
  }

  std::string own_ref(const std::string& ref) const {
    if (refs_.contains(ref)) return ref.substr(ref.find(':') + 1);
    throw Error(
        Code::StaleRef,
        formatted("{} is not a ref of the latest observation", quote(elide_middle(ref, 40))),
        "observe again");
  }

  /// Rewrites deskhand's JSON for this dialect, whose callers name a window by its hwnd and cannot
  /// run deskhand's commands.
  void rewrite(Json& json) {
    if (!json.is_structured()) return;
    for (Json& part : json) rewrite(part);
    if (json.is_array()) return;
    if (json.contains("command")) {
      // The caller must be able to pass a decision to windows_act unchanged.
      const std::string command = json["command"];
      if (json["action"] == "fill") json["action"] = "type";
      if (json["action"] == "key") json["text"] = "Enter";
      if (json["action"] == "scroll") json["text"] = command.substr(command.rfind(' ') + 1);
    }
    for (const char* key : {"view", "more", "command", "hint", "notes"}) json.erase(key);
    if (json.contains("window") && json["window"].is_string()) json.erase("window");
    if (json.contains("native_id")) json["hwnd"] = Json(json["native_id"]);
    json.erase("native_id");
    for (const char* key : {"reason", "error"}) {
      if (json.contains(key)) json[key] = translate_message(json[key].get<std::string>());
    }
    const std::string ref = json.value("ref", "");
    if (ref.starts_with('e')) {
      json["ref"] = *refs_.insert(formatted("s{}:{}", number_, ref)).first;
    } else {
      json.erase("ref");
    }
  }

 private:
  std::uint64_t number_ = 0;
  std::set<std::string> refs_;
};

Result json_reply(Session& session, const Json& json) {
  translate_notes(session);
  return Result::of(DialectReply{serialize(json), json});
}

Json scope_in(const Arguments& arguments) {
  if (const std::optional<std::size_t> hwnd = arguments.count("hwnd"))
    return {{"window", formatted("win:{}", *hwnd)}};
  if (const std::optional<std::size_t> pid = arguments.count("pid"))
    return {{"window", formatted("pid:{}", *pid)}};
  if (arguments.text("scope").value_or("foreground") == "foreground") return Json::object();
  throw Error(Code::BadArgument, "a scope other than foreground needs a pid or an hwnd",
              "take one from windows_list");
}

Result goal_reply(Observation& observation, Session& session, const Result& own) {
  Json json = own.json();
  const Json& steps = json["steps"];
  const Json last = json.value("next", steps.empty() ? Json::object() : steps.back());
  if (last.contains("gate")) json["gate"] = last["gate"];
  Result result = json_reply(session, observation.of(json));
  result.exit_code = json["status"] == "failed" ? 1 : 0;
  if (!own.question) return result;
  result.question = {translate_message(own.question->message),
                     [&observation, resume = own.question->if_agreed](Invocation& later) {
                       return goal_reply(observation, later.session, resume(later));
                     }};
  return result;
}

Result run_goal_command(Observation& observation, Invocation& invocation, std::string_view command,
                        const Arguments& arguments) {
  Json parameters = scope_in(arguments);
  for (const char* name : {"goal", "text", "notes"}) {
    if (const std::optional<std::string> text = arguments.text(name)) parameters[name] = *text;
  }
  if (arguments.flag("act")) parameters["act"] = true;
  if (const std::optional<int> steps = arguments.integer("maxSteps"))
    parameters["max_steps"] = *steps;
  if (const std::optional<int> time = arguments.integer("maxDurationMs"))
    parameters["max_seconds"] = to_seconds(Duration{*time});
  return goal_reply(observation, invocation.session, run_own(invocation, command, parameters));
}

Result act_on_ref(Observation& observation, Invocation& invocation, const Arguments& arguments) {
  const std::string action = arguments.text("action").value_or("");
  const std::optional<std::string> text = arguments.text("text");
  Json parameters = {{"target", observation.own_ref(arguments.text("ref").value_or(""))}};
  if ((action == "type" || action == "key") && !text)
    throw Error(Code::BadArgument, formatted("{} needs a text", action));
  const std::map<std::string, std::string> takers{
      {"type", "text"}, {"key", "keys"}, {"select", "option"}, {"scroll", "direction"}};
  if (text && takers.contains(action)) parameters[takers.at(action)] = *text;
  Json json =
      Result::of(act_or_point(invocation, action == "type" ? "fill" : action, parameters)).json();
  json["action"] = action;
  observation.rewrite(json);
  return json_reply(invocation.session, json);
}

}  // namespace

void add_windows2text_tools(Table& table) {
  table.dialect = {
      "windows2text", [](const Error& error) {
        return serialize(Json{{"error", translate_message(error)}, {"code", name_of(error.code)}});
      }};
  const auto observation = std::make_shared<Observation>();
  const Parameters scope{{.name = "scope", .help = "foreground, unless a pid or an hwnd is given"},
                         whole_number("pid", "", 1, 1e10),
                         whole_number("hwnd", "", 1, 1e10)};
  const Parameters goal = Parameters{required({.name = "goal"}),
                                     {.name = "text", .help = "What a field may be filled with"},
                                     {.name = "notes", .help = "What else Jev should know"}} +
                          scope;
  const Parameters acting = goal + Parameters{flag("act", "Without it, nothing is done")};
  const auto observing_handler = [=](std::string_view command, const Json& more) {
    return [=](Invocation& invocation, const Arguments& arguments) {
      Json parameters = scope_in(arguments);
      parameters.update(more);
      return json_reply(invocation.session,
                        observation->of(run_own(invocation, command, parameters).json()));
    };
  };
  const auto goal_handler = [=](std::string_view command) {
    return [=](Invocation& invocation, const Arguments& arguments) {
      return run_goal_command(*observation, invocation, command, arguments);
    };
  };
  add_tool(table,
           {.tool = "windows_list",
            .read_only = true,
            .summary = "List the top-level windows, with their pids"},
           [=](Invocation& invocation, const Arguments&) {
             Json json = run_own(invocation, "windows").json();
             observation->rewrite(json);
             return json_reply(invocation.session, json);
           });
  add_tool(table,
           {.tool = "windows_observe",
            .read_only = true,
            .summary = "List a window's controls, with refs such as s1:e12",
            .details = "Earlier refs expire.",
            .parameters = scope},
           observing_handler("snapshot", Json::object()));
  add_tool(table,
           {.tool = "windows_snapshot",
            .read_only = true,
            .summary = "List every node of a window",
            .details = "Earlier refs expire.",
            .parameters = scope},
           observing_handler("tree", {{"refs", true}, {"offscreen", true}, {"budget", 100'000}}));
  add_tool(table,
           {.tool = "windows_decide",
            .read_only = true,
            .summary = "Observe, and ask Jev for one gated action, which is not taken",
            .details = "Sends the window's text to TypeSafe.",
            .parameters = goal},
           goal_handler("decide"));
  add_tool(table,
           {.tool = "windows_act",
            .summary = "Take one action on a ref of the latest observation",
            .parameters = {required({.name = "action",
                                     .choices = {"click", "invoke", "type", "key", "focus",
                                                 "toggle", "check", "uncheck", "select", "expand",
                                                 "collapse", "scroll"}}),
                           required({.name = "ref"}),
                           {.name = "text",
                            .help = "A field's new text; or a chord, an option or a direction"}}},
           [=](Invocation& invocation, const Arguments& arguments) {
             return act_on_ref(*observation, invocation, arguments);
           });
  add_tool(table,
           {.tool = "windows_step",
            .summary = "Decide, and with act take the action if its gate is execute",
            .parameters = acting},
           goal_handler("step"));
  add_tool(table,
           {.tool = "windows_run",
            .summary = "Take such steps in one window until the goal is reached",
            .parameters =
                acting +
                Parameters{whole_number("maxSteps", "At most 20 (10)", 1, 20),
                           whole_number("maxDurationMs", "At most 120000 (60000)", 1000, 120'000)}},
           goal_handler("run"));
}

}  // namespace deskhand
