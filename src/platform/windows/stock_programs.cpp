#include "platform/stock_programs.hpp"

namespace deskhand {

std::optional<StockPrograms> stock_programs() {
  // The numbers are the ids of the older Calculator that Windows Server has, and of the two
  // generations of the Save As dialog.
  return StockPrograms{.calculator = {.name = "Calculator",
                                      .program = "calc",
                                      .buttons = {{"num2Button", "132"},
                                                  {"multiplyButton", "92"},
                                                  {"num4Button", "134"},
                                                  {"equalButton", "121"}},
                                      .display = {"CalculatorResults", "150"}},
                       .editor = {.name = "Notepad",
                                  .program = "notepad",
                                  .save_as_shortcut = "Ctrl+Shift+S",
                                  .save_as_menu_keys = "Alt+F a",
                                  .close_tab_shortcut = "Ctrl+W",
                                  .file_name = {"1001", "FileNameControlHost", "1148", "1152"},
                                  .save_button = {"1"}},
                       .file_manager = "File Explorer"};
}

}  // namespace deskhand
