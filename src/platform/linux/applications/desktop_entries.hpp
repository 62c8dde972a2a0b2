// Asks GIO about the installed applications. GIO reads this process's own environment, once.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/app.hpp"

namespace deskhand {

/// Returns the applications that the desktop's menu shows, except those that need a terminal. The
/// `location` of each is its desktop entry's working folder, a line break, and its Exec key.
std::vector<App> menu_entries();

/// Returns the application that opens a document or a URI by default.
std::optional<App> default_entry(Opening::Kind kind, const std::string& target);

struct EntryCommand {
  std::vector<std::string> words;
  /// This is empty if the entry names no folder.
  std::string folder;
};

/// Returns the command that starts the application. `arguments` take the place of the field code
/// for files or URIs, and are appended if the entry has no such code.
EntryCommand command_of_entry(const App& app, const std::vector<std::string>& arguments);

}  // namespace deskhand
