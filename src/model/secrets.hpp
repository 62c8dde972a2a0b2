// Secrets are texts that the owner provides. The caller can use a secret by its name, but never
// sees its value.
#pragma once

#include <string>
#include <string_view>

#include "model/context.hpp"
#include "model/foreign_variables.hpp"

namespace deskhand {

/// Moves the secrets and the service keys out of the environment, so that no launched program
/// inherits them. Any other variable with the same value is removed too.
void set_secrets_aside(Context& context);

/// Returns the text with "[secret NAME]" in place of each secret's value.
std::string masked(const Context& context, std::string_view text);

/// Returns the secret's value. For an unknown name, throws `bad_argument` and lists the known
/// names.
const std::string& secret_named(const Context& context, std::string_view name);

/// Returns the name of the variable in which the owner lists the programs that may receive the
/// secret.
std::string receivers_variable(std::string_view name);

}  // namespace deskhand
