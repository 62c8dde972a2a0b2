#include "platform/stock_programs.hpp"

namespace deskhand {

std::optional<StockPrograms> stock_programs() {
  // Calculator's buttons have ids from macOS 15 on. Before that they have only their English names.
  return StockPrograms{.calculator = {.name = "Calculator",
                                      .program = "com.apple.calculator",
                                      .buttons = {{"Two", "2", "two"},
                                                  {"Multiply", "×", "multiply"},
                                                  {"Four", "4", "four"},
                                                  {"Equals", "=", "equals"}}},
                       .editor = {.name = "TextEdit",
                                  .program = "com.apple.TextEdit",
                                  .save_as_shortcut = "Cmd+Option+Shift+S",
                                  .close_tab_shortcut = "Cmd+W",
                                  .file_name = {"saveAsNameTextField"},
                                  .save_button = {"OKButton"},
                                  .saves_by_name = true}};
}

}  // namespace deskhand
