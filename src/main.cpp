// The entry point of the deskhand program. The process either becomes a backend's helper or runs
// one command line.
#include "compat/dialects.hpp"
#include "os/console.hpp"
#include "platform/backend_helper.hpp"

int main(int count, char** values) {
  using namespace deskhand;
  const std::vector<std::string> all = process_arguments(count, values);
  const std::vector<std::string> words(all.begin() + 1, all.end());
  if (const std::optional<int> exit_code = run_backend_helper(words)) return *exit_code;
  end_process(run_program(all.front(), words));
}
