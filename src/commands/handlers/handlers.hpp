// The functions that add the core commands to a table. Each handler file declares its commands
// completely: their names, attributes, parameters, help and work.
#pragma once

#include "commands/table/command.hpp"

namespace deskhand {

struct ProgramRequest;

/// Launches a program with a DevTools port, for `launch --cdp`. Port 0 means any free port. The
/// implementation is passed in because it belongs to features/cdp, which is a higher layer.
using PortLauncher = Result (*)(Session& session, ProgramRequest request, int port);

void add_snapshot_commands(Table& table);
void add_read_commands(Table& table);
void add_property_commands(Table& table);
void add_action_commands(Table& table);
void add_menu_command(Table& table);
void add_choose_file_command(Table& table);
void add_launch_commands(Table& table, PortLauncher launch_with_port);
void add_list_commands(Table& table);
void add_capture_commands(Table& table);
void add_wait_command(Table& table);
void add_input_command(Table& table);
void add_window_commands(Table& table);
void add_clipboard_commands(Table& table);
void add_notification_commands(Table& table);
void add_batch_command(Table& table);
void add_doctor_commands(Table& table);
void add_desktop_command(Table& table);
void add_help_command(Table& table);
void add_docs_command(Table& table);

}  // namespace deskhand
