#include "os/own_program.hpp"

#include "os/files.hpp"
#include "os/posix/spawn.hpp"
#include "os/posix/system.hpp"

namespace deskhand {

void start_own_program(const Context& context, const std::vector<std::string>& arguments,
                       const std::string& log_path) {
  // The process gets an almost empty environment. With the variables of a private desktop it would
  // count as one of that desktop's programs, and would be ended with the desktop.
  SpawnRequest request{.command = arguments,
                       .environment = {{"DESKHAND_STATE", state_folder(context, "daemon") + "/.."}},
                       .log_path = log_path};
  if (const std::string libraries = variable(context.environment, library_path_variable);
      !libraries.empty())
    request.environment[library_path_variable] = libraries;
  request.command.insert(request.command.begin(), own_program_path());
  const Spawned started(request);
}

}  // namespace deskhand
