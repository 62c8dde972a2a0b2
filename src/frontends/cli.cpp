#include "frontends/cli.hpp"

#include "frontends/command_line.hpp"
#include "frontends/mcp.hpp"
#include "platform/console.hpp"

namespace deskhand {
namespace {

Result run(const Table& table, const std::vector<std::string>& words) {
  try {
    Context context = process_context();
    context.cancelled = &catch_interrupts();
    const CommandLine line = parse_command_line(table, words, context);
    context.desktop = line.desktop.value_or(variable(context.environment, "DESKHAND_DESKTOP"));
    Session session(std::move(context), open_platform);
    return run_call(line.call, {session, table});
  } catch (const std::exception&) {
    return failure_from_current_exception();
  }
}

}  // namespace

int run_command_line(const Table& table, const std::vector<std::string>& words) {
  const Result result = run(table, words);
  if (result.as<Served>() != nullptr) return result.exit_code;
  bool written = true;
  if (wants_json(words)) {
    written = write_to(Stream::Output, serialize(result) + "\n");
  } else {
    written =
        write_to(result.as<Error>() != nullptr ? Stream::Errors : Stream::Output, result.text());
    write_to(Stream::Errors, result.notes_text());
  }
  return written ? result.exit_code : 1;
}

}  // namespace deskhand
