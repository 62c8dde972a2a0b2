// Reads shortcuts and the applications that the Start menu lists.
#pragma once

#include <string>
#include <vector>

#include "base/deadline.hpp"
#include "model/app.hpp"

namespace deskhand::win {

/// Returns the shortcuts of the Start menu's folders, and the shell's other applications, such as
/// Store apps. The result is sorted by name.
std::vector<App> start_menu_apps(Deadline deadline);

/// Returns whether the id has the form PACKAGE!APPLICATION.
bool is_store_app(const App& app);

/// Returns the path that a shortcut points to, or an empty string if it points to no file.
std::string target_of_shortcut(const std::string& path, Deadline deadline);

}  // namespace deskhand::win
