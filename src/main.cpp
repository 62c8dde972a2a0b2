#include "frontends/cli.hpp"
#include "frontends/mcp.hpp"
#include "platform/console.hpp"

int main(int count, char** values) {
  deskhand::Table table = deskhand::standard_table();
  deskhand::add_mcp_command(table);
  return deskhand::run_command_line(table, deskhand::process_arguments(count, values));
}
