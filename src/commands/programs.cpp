// launch.
#include "commands/common_parameters.hpp"
#include "commands/groups.hpp"
#include "commands/shapes.hpp"
#include "model/text.hpp"

namespace deskhand {
namespace {

constexpr Duration wait_for_window{20'000};

Task prepare_launch(const Arguments& arguments, const Table& /*table*/) {
  const std::string program = arguments.text("program").value_or("");
  if (trim(program).empty()) throw Error(Code::BadArgument, "the program's name is blank");
  return
      [program, args = arguments.list("args"),
       timeout = seconds(arguments, "timeout").value_or(wait_for_window)](Invocation& invocation) {
        return Result::of(launch_program(invocation.session, program, args, timeout));
      };
}

}  // namespace

void add_program_commands(Table& table) {
  table.add({.name = "launch",
             .group = "Programs",
             .tool = "launch",
             .summary = "Start a program with accessibility on, and return its window",
             .details =
                 "No shell is involved. Put `--` before arguments that begin with a hyphen. The "
                 "program's output goes to a log file; the 50 newest are kept. If it hands over to "
                 "another process, that one's window is returned.",
             .parameters = {{.name = "program",
                             .help = "A name on PATH, or a path",
                             .usage = Usage::Required},
                            {.name = "args",
                             .type = ValueType::TextList,
                             .help = "Its arguments",
                             .usage = Usage::Optional},
                            timeout_parameter("Seconds to wait for a window (20); 0 for none")},
             .prepare = prepare_launch});
}

}  // namespace deskhand
