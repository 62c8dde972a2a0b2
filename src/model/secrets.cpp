#include "model/secrets.hpp"

#include <algorithm>
#include <vector>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"

namespace deskhand {
namespace {

constexpr std::string_view secret_prefix = "DESKHAND_SECRET_";

std::string in_capitals(std::string_view name) {
  std::string capitals(name);
  for (char& letter : capitals) {
    if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
  }
  return capitals;
}

bool is_service_key(std::string_view name) {
  return std::ranges::find(service_key_variables, name) != service_key_variables.end();
}

bool is_setting_name(std::string_view name) {
  return name.starts_with("DESKHAND_") ||
         std::ranges::find(setting_aliases, name, &SettingAlias::foreign) != setting_aliases.end();
}

std::string_view short_name(std::string_view variable_name) {
  return variable_name.substr(variable_name.starts_with(secret_prefix) ? secret_prefix.size() : 0);
}

}  // namespace

void set_secrets_aside(Context& context) {
  for (const auto& [name, value] : context.environment) {
    if (is_service_key(name) && !trim(value).empty()) context.secrets[name] = trim(value);
    if (name.starts_with(secret_prefix) && !value.empty())
      context.secrets[in_capitals(name)] = value;
  }
  // deskhand's settings are kept. Otherwise a secret with the value "1" would switch a guard off.
  std::erase_if(context.environment, [&](const auto& entry) {
    const std::string& name = entry.first;
    if (name.starts_with(secret_prefix) || is_service_key(name)) return true;
    return !is_setting_name(name) && std::ranges::any_of(context.secrets, [&](const auto& secret) {
      return secret.second == entry.second;
    });
  });
}

std::string masked(const Context& context, std::string_view text) {
  std::string result;
  for (;;) {
    // Find the secret that starts first. If several start at the same place, take the longest.
    std::size_t start = std::string_view::npos;
    std::size_t length = 0;
    std::string_view name;
    for (const auto& [variable_name, value] : context.secrets) {
      const std::size_t at = text.find(value);
      if (at == std::string_view::npos || at > start || (at == start && value.size() < length))
        continue;
      start = at;
      length = value.size();
      name = short_name(variable_name);
    }
    result += text.substr(0, start);
    if (length == 0) return result;
    result += formatted("[secret {}]", name);
    text.remove_prefix(start + length);
  }
}

const std::string& secret_named(const Context& context, std::string_view name) {
  const std::string variable_name = std::string(secret_prefix) + in_capitals(name);
  const auto found = context.secrets.find(variable_name);
  if (found != context.secrets.end() && is_valid_utf8(found->second)) return found->second;
  if (found != context.secrets.end())
    throw Error(Code::BadArgument, formatted("{} is not UTF-8", variable_name));
  std::vector<std::string> known;
  for (const auto& [other, value] : context.secrets) {
    if (!is_service_key(other)) known.emplace_back(short_name(other));
  }
  // The message leaves out the name, because the caller may have given the value by mistake.
  throw Error(Code::BadArgument, "there is no secret of that name",
              known.empty() ? "the owner sets one as DESKHAND_SECRET_<NAME>"
                            : "there are: " + join(known, ", "));
}

std::string receivers_variable(std::string_view name) {
  return "DESKHAND_APPS_FOR_" + in_capitals(name);
}

}  // namespace deskhand
