#include "frontends/cli.hpp"
#include "frontends/daemon.hpp"
#include "frontends/mcp.hpp"
#include "platform/console.hpp"

int main(int count, char** values) {
  using namespace deskhand;
  const std::vector<std::string> arguments = process_arguments(count, values);
  if (const std::optional<int> exit_code = run_backend_helper(arguments)) return *exit_code;
  Table table = standard_table();
  add_daemon_commands(table);
  add_mcp_command(table);
  end_process(run_command_line(table, arguments));
}
