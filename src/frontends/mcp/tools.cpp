#include "frontends/mcp/tools.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <set>

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/parsing/json_input.hpp"

namespace deskhand {
namespace {

using Members = std::vector<const Command*>;

Members members_of(const Table& table, std::string_view tool) {
  Members members;
  for (const Command& command : table.commands) {
    if (!tool.empty() && command.tool == tool) members.push_back(&command);
  }
  return members;
}

std::vector<std::string> names_of(const Members& members) {
  std::vector<std::string> names;
  for (const Command* command : members) names.push_back(action_of(*command));
  return names;
}

/// What a call with no `action` runs: the command of the tool's own name. A bag of verbs has none.
const Command* default_of(const Members& members) {
  const auto namesake = std::ranges::find(members, members.front()->tool, &Command::name);
  if (namesake != members.end()) return *namesake;
  const auto doctor = std::ranges::find(members, "doctor", &Command::name);
  return doctor == members.end() ? nullptr : *doctor;
}

// Every byte of the list is paid for in every conversation. So it explains nothing twice, and
// nothing that a name or a list of choices says.
using Explained = std::set<std::string>;

bool lists(std::string_view words, std::string_view word) {
  return words.find(formatted(" {} ", word)) != std::string_view::npos;
}

bool is_self_evident(const Parameter& parameter) {
  constexpr std::string_view names =
      " app args bounds budget csv cwd dry_run file files focus fps frames full goal height image "
      "index "
      "keep_going limit log "
      "max_height max_width notes nth out overwrite pages pictures process quality width x y ";
  return !parameter.choices.empty() || lists(names, parameter.name);
}

/// For the tools that gather many commands, whose summaries would mostly repeat their names.
constexpr auto short_descriptions = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"windows", "List the windows, programs, monitors, or surfaces (menus, popups, taskbar)."},
    {"act", "Work a control through accessibility. select takes an option's name."},
    {"snapshot",
     "List a window's controls with refs, and the text that explains them. tree gives every node."},
    {"read",
     "read gives a control's text or a grid's cells, get one property, and is tests a state."},
    {"decide", "Send the window's text to the Jev model, for the next step to a goal."},
    {"run", "Take decide's steps while they are safe. step takes one."},
    {"menu", "Run a menu bar's command, or with no path list them."},
    {"input",
     "The real keyboard and pointer. input runs steps as one, and releases all at the end."},
    {"window", "Arrange or close a window, or quit its program."},
    {"status", "Check what works here, read the clipboard, or list notifications."},
    {"system",
     "Set the clipboard, work the notification of that app or title, attach to a browser, or trace "
     "to a file."},
});

/// They are taken all the same. These tools have many parameters, and seldom a selector; an action
/// seldom needs a budget; keys are always real; and the owner says `mcp --headless`.
bool is_left_out(const Command& command, const Parameter& parameter) {
  constexpr std::string_view tools = " capture record input window system menu type key ";
  constexpr std::string_view names = " in nth timeout budget deadline quiet ";

  const bool seldom_waits = parameter.name == "deadline" && !lists(" find batch ", command.tool);
  return parameter.command_line_only || seldom_waits ||
         lists(" headless refs toggle window_optional cdp_port demo profile ", parameter.name) ||
         (command.tool == "record" && lists(" format quality ", parameter.name)) ||
         (lists(tools, command.tool) && lists(names, parameter.name)) ||
         (parameter.name == "budget" && lists(" click fill act ", command.tool)) ||
         (parameter.name == "headed" && lists(" type key run ", command.tool));
}

Json schema_of(const Parameter& parameter, Explained& explained) {
  Json schema = type_schema(parameter);
  const std::string_view help =
      parameter.name == "diff" ? "False shows the whole window (true)" : parameter.help;
  const bool is_new = explained.insert(formatted("{} {}", parameter.name, help)).second;
  if (is_new && !is_self_evident(parameter)) {
    schema["description"] = help;
  } else if (parameter.name == "target") {
    schema["description"] = help.starts_with("A ref") ? "e12, or a name" : "w3 or e12";
  }
  return schema;
}

bool all_require(const Members& members, std::string_view name) {
  return std::ranges::all_of(members, [&](const Command* command) {
    const auto found = std::ranges::find(command->parameters, name, &Parameter::name);
    return found != command->parameters.end() && found->usage == Usage::Required;
  });
}

Json input_schema(const Members& members, Explained& explained) {
  Json properties = Json::object();
  Json required = Json::array();
  if (members.size() > 1) {
    properties["action"] = {{"type", "string"}, {"enum", names_of(members)}};
    if (const Command* usual = default_of(members)) {
      properties["action"]["description"] = formatted("Default: {}", usual->name);
    } else {
      required.push_back("action");
    }
  }
  for (const Command* command : members) {
    for (const Parameter& parameter : command->parameters) {
      if (is_left_out(*command, parameter)) continue;
      const std::string name(parameter.name);
      if (!properties.contains(name)) {
        properties[name] = schema_of(parameter, explained);
        if (all_require(members, name)) required.push_back(name);
      }
      for (const std::string& choice : parameter.choices)
        properties[name]["enum"].push_back(choice);
    }
  }
  Json schema = {{"type", "object"}, {"properties", properties}};
  if (!required.empty()) schema["required"] = required;
  return schema;
}

Json describe_tool(std::string_view tool, const Members& members, Explained& explained) {
  std::vector<std::string> sentences;
  for (const Command* command : members) {
    sentences.push_back(members.size() == 1
                            ? formatted("{}.", command->summary)
                            : formatted("{}: {}.", action_of(*command), command->summary));
  }
  for (const auto& [name, description] : short_descriptions) {
    if (name == tool) sentences = {std::string(description)};
  }
  const bool read_only = std::ranges::all_of(members, &Command::read_only);
  Json annotations = {{"readOnlyHint", read_only}};
  if (!read_only) annotations["destructiveHint"] = true;
  return {{"name", tool},
          {"description", join(sentences, " ")},
          {"inputSchema", input_schema(members, explained)},
          {"annotations", annotations}};
}

}  // namespace

Json describe_tools(const Table& table, const Policy& policy) {
  Json tools = Json::array();
  Explained explained;
  for (const Command& command : table.commands) {
    const Members members = members_of(table, command.tool);
    const bool is_hidden = policy.read_only && !command.read_only;
    if (!members.empty() && members.front() == &command && !is_hidden)
      tools.push_back(describe_tool(command.tool, members, explained));
  }
  return tools;
}

bool has_tool(const Table& table, const std::string& tool) {
  return !members_of(table, tool).empty();
}

Call prepare_tool_call(const Table& table, const std::string& tool, const Json& arguments) {
  const Members members = members_of(table, tool);
  const Json action = arguments.value("action", Json());
  const Command* command = action.is_null() ? default_of(members) : nullptr;
  // With no action, a parameter that the default lacks picks the first command that has it.
  for (const auto& given : arguments.items()) {
    const auto takes_it = [&](const Command* member) {
      return std::ranges::find(member->parameters, given.key(), &Parameter::name) !=
             member->parameters.end();
    };
    const auto other = std::ranges::find_if(members, takes_it);
    if (command != nullptr && other != members.end() && !given.value().is_null() &&
        !takes_it(command))
      command = *other;
  }
  for (const Command* member : members) {
    if (action.is_string() && action.get_ref<const std::string&>() == action_of(*member))
      command = member;
  }
  if (command == nullptr) {
    throw Error(Code::BadArgument,
                formatted("action must be one of {}", join(names_of(members), ", ")));
  }
  return prepare_call(table, *command, arguments_from_json(*command, arguments, "action"));
}

Json type_schema(const Parameter& parameter) {
  Json schema = Json::object();
  switch (parameter.type) {
    case ValueType::Flag: schema["type"] = "boolean"; break;
    case ValueType::Text: schema["type"] = "string"; break;
    case ValueType::Integer: schema["type"] = "integer"; break;
    case ValueType::Number: schema["type"] = "number"; break;
    case ValueType::TextList: schema = {{"type", "array"}, {"items", {{"type", "string"}}}}; break;
    case ValueType::JsonArray:
      schema = {
          {"type", "array"},
          {"items",
           {{"type", "object"}, {"properties", {{parameter.item_key, {{"type", "string"}}}}}}}};
      break;
  }
  return schema;
}

}  // namespace deskhand
