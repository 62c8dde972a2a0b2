#include "frontends/library/embedding.hpp"

#include <nlohmann/json.hpp>
#include "base/format.hpp"
#include "base/text.hpp"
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

}  // namespace deskhand
