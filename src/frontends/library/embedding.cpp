#include "frontends/library/embedding.hpp"

#include <nlohmann/json.hpp>
#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/parsing/json_input.hpp"
#include "os/console.hpp"
#include "os/files.hpp"

namespace deskhand {
namespace {

std::optional<std::string> text_option(const Json& options, const std::string& name) {
  const Json value = options.value(name, Json());
  if (!value.is_null() && !value.is_string())
    throw Error(Code::BadArgument, formatted("{} is a JSON {}, not a string", quote_if_needed(name),
                                             value.type_name()));
  return value.is_null() ? std::nullopt : std::optional(value.get<std::string>());
}

}  // namespace

Context embedded_context(const Json& options) {
  const Json variables =
      options.is_object() ? options.value("environment", Json::object()) : Json();
  if (!variables.is_object())
    throw Error(Code::BadArgument, "the options, and their environment, must be JSON objects");
  Context context = process_context();
  context.is_embedded = true;
  for (const auto& item : variables.items()) {
    const std::string key = environment_key(item.key());
    if (const std::optional<std::string> value = text_option(variables, item.key())) {
      context.environment[key] = *value;
    } else {
      context.environment.erase(key);
      context.unset_variables.insert(key);
    }
  }
  if (const std::optional<std::string> folder = text_option(options, "folder"))
    context.folder = absolute_path(context, *folder);
  context.desktop =
      text_option(options, "desktop").value_or(variable(context.environment, "DESKHAND_DESKTOP"));
  return context;
}

Call prepare_library_call(const Table& table, const std::string& name, const Json& parameters) {
  const Command& command = table.find(name);
  if (command.is_command_line_only())
    throw Error(Code::BadArgument, formatted("{} is for the command line only", command.name),
                "run the deskhand program");
  if (!parameters.is_object())
    throw Error(Code::BadArgument,
                formatted("the parameters are a JSON {}, not an object", parameters.type_name()));
  return prepare_call(table, command, arguments_from_json(command, parameters));
}

Result run_library_call(ServerState& state, const Call& call, const Table& table, Context context,
                        Report report) {
  if (*context.cancelled)
    return failure(Error(Code::Failed, "the command was cancelled before it started"));
  return state.run(call, table, std::move(context), report);
}

}  // namespace deskhand
