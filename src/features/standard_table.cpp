#include "features/standard_table.hpp"

#include "commands/handlers/handlers.hpp"
#include "features/cdp/commands.hpp"
#include "features/goals/commands.hpp"
#include "features/trace/commands.hpp"
#include "features/trace/writer.hpp"

namespace deskhand {

Table standard_table() {
  Table table;
  add_listing_commands(table);
  add_seeing_commands(table);
  add_reading_commands(table);
  add_picture_commands(table);
  add_wait_command(table);
  add_acting_commands(table);
  add_menu_command(table);
  add_input_command(table);
  add_program_commands(table, launch_with_port);
  add_window_commands(table);
  add_clipboard_commands(table);
  add_notification_commands(table);
  add_devtools_command(table);
  add_batch_command(table);
  add_goal_commands(table);
  add_trace_commands(table);
  add_system_commands(table);
  add_desktop_command(table);
  add_help_command(table);
  add_docs_command(table);
  table.observe_call = trace_call;
  return table;
}

}  // namespace deskhand
