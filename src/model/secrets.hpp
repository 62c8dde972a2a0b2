// Texts that the owner lends by name, and that the caller never sees.
#pragma once

#include <string>
#include <string_view>

#include "model/context.hpp"

namespace deskhand {

inline constexpr std::string_view api_key_variable = "TYPESAFE_API_KEY";

/// Moves the secrets and the API key out of the environment, so that no program inherits them.
/// Any other variable that is a copy of one goes too.
void set_secrets_aside(Context& context);

/// With "[secret NAME]" in place of each secret's value.
std::string masked(const Context& context, std::string_view text);

/// Throws `bad_argument`, with the names that there are.
const std::string& secret_named(const Context& context, std::string_view name);

/// The variable in which the owner names the programs that may receive that secret.
std::string receivers_variable(std::string_view name);

}  // namespace deskhand
