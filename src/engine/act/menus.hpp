// Lists the commands of a window's menu bar, and runs a command by its path.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "engine/act/action.hpp"

namespace deskhand {

struct MenuCommand {
  /// The names of the enclosing menus, outermost first, and then the command's own name.
  std::vector<std::string> path;
  std::string shortcut;
  States states;
  bool opens_menu = false;
};

struct MenuListing {
  Window window;
  /// How many names at the start of each path were given by the caller.
  std::size_t given = 0;
  std::vector<MenuCommand> commands;
  /// How many commands the budget left out. The deepest submenus are left out first.
  std::size_t omitted = 0;
};

struct MenuRequest {
  std::optional<WindowTarget> window;
  std::vector<std::string> path;
  Report report = Report::View;
  std::size_t budget = default_budget;
};

/// Runs the command at the path, or lists the menu there. A menu is opened only if its items are
/// missing or disabled, and no menu is left open.
std::variant<Outcome, MenuListing> use_menu(Session& session, const MenuRequest& request);

}  // namespace deskhand
