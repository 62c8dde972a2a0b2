// Lists the commands of a window's menu bar, and runs one by its path.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "engine/act/action.hpp"

namespace deskhand {

struct MenuCommand {
  /// Its name and those of the menus that it is in, outermost first.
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
  /// Submenus are left out, the deepest first, where the budget is short.
  std::size_t omitted = 0;
};

struct MenuRequest {
  std::optional<WindowTarget> window;
  std::vector<std::string> path;
  Report report = Report::View;
  std::size_t budget = default_budget;
};

/// Runs the command at the path, or lists the menu there. Menus are opened only where their items
/// are missing or disabled, and none is left open.
std::variant<Outcome, MenuListing> use_menu(Session& session, const MenuRequest& request);

}  // namespace deskhand
