#include "features/standard_table.hpp"

#include "commands/handlers/handlers.hpp"
#include "features/cdp/commands.hpp"
#include "features/goals/commands.hpp"
#include "features/trace/commands.hpp"
#include "features/trace/writer.hpp"

namespace deskhand {

Table standard_table() {
  Table table;
  add_list_commands(table);
  add_snapshot_commands(table);
  add_read_commands(table);
  add_property_commands(table);
  add_capture_commands(table);
  add_wait_command(table);
  add_action_commands(table);
  add_menu_command(table);
  add_choose_file_command(table);
  add_input_command(table);
  add_launch_commands(table, launch_with_port);
  add_window_commands(table);
  add_clipboard_commands(table);
  add_notification_commands(table);
  add_cdp_command(table);
  add_batch_command(table);
  add_goal_commands(table);
  add_trace_commands(table);
  add_doctor_commands(table);
  add_desktop_command(table);
  add_help_command(table);
  add_docs_command(table);
  table.observe_call = trace_call;
  return table;
}

const Table& shared_standard_table() {
  static const Table table = standard_table();
  return table;
}

}  // namespace deskhand
