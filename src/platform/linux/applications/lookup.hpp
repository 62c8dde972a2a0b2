// Looks up the applications of one caller. GIO knows only the environment of its own process, and a
// server has many callers, so a helper process with the caller's environment does each lookup.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/deadline.hpp"
#include "model/app.hpp"
#include "model/context.hpp"

namespace deskhand {

std::vector<App> look_up_menu(const Context& context, Deadline deadline);
/// Throws `not_found` if no application opens the document or the URI.
Opening look_up_opening(const Context& context, Opening::Kind kind, const std::string& target,
                        Deadline deadline);

/// Runs the helper, if `arguments` ask for it. See `run_backend_helper`.
std::optional<int> run_lookup_helper(const std::vector<std::string>& arguments);

}  // namespace deskhand
