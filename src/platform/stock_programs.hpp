// The programs that come with the operating system, as `doctor --self-test --full` needs to know
// them. Controls are given by id, because their names are in the user's language.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace deskhand {

/// The ids that one control has in the different versions of its program. Where a version gives the
/// control no id, the list has its name, which must be the same in every language.
using ControlIds = std::vector<std::string>;

struct StockCalculator {
  std::string name;
  std::string program;
  /// The buttons 2, ×, 4 and =. The result is 8 in all the usual number systems.
  std::vector<ControlIds> buttons;
  /// With no ids, any text counts as the display.
  ControlIds display;
};

struct StockEditor {
  std::string name;
  std::string program;
  std::string save_as_shortcut;
  /// The keys of the English menu, for an old version that lacks the shortcut. They may be empty.
  std::string save_as_menu_keys;
  std::string close_tab_shortcut;
  /// These two controls are in the Save As dialog.
  ControlIds file_name;
  ControlIds save_button;
  /// The dialog starts in the document's folder, and its field takes only a name.
  bool saves_by_name = false;
};

struct StockPrograms {
  StockCalculator calculator;
  StockEditor editor;
  /// The name of the program that opens a folder. If it is empty, that test is left out.
  std::string file_manager;
};

/// Returns nothing on a system whose desktops have no programs in common.
std::optional<StockPrograms> stock_programs();

}  // namespace deskhand
