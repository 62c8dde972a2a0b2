#include "frontends/cli/cli.hpp"

#include "commands/parsing/command_line.hpp"
#include "frontends/daemon/client.hpp"
#include "frontends/stdio_server.hpp"
#include "os/console.hpp"

namespace deskhand {
namespace {

Printed run(const Table& table, const std::vector<std::string>& words) {
  const bool as_json = wants_json(words);
  try {
    Context context = process_context();
    context.cancelled = &catch_interrupts();
    const CommandLine line = parse_command_line(table, words, context);
    context.desktop = line.desktop.value_or(variable(context.environment, "DESKHAND_DESKTOP"));
    if (std::optional<Printed> reply =
            table.dialect ? std::nullopt : run_in_daemon(line.call, context, as_json))
      return *std::move(reply);
    Session session(std::move(context), open_platform);
    const Result result = run_call(line.call, {session, table});
    return result.as<Served>() != nullptr ? Printed{} : printed(table, result, as_json);
  } catch (const std::exception&) {
    return printed(table, failure_from_current_exception(), as_json);
  }
}

int print_reply(const Printed& reply) {
  const bool written = write_to(Stream::Output, reply.output);
  write_to(Stream::Errors, reply.errors);
  return written ? reply.exit_code : 1;
}

}  // namespace

int run_command_line(const Table& table, const std::vector<std::string>& words) {
  return print_reply(run(table, words));
}

int refuse_command_line(const Error& error, const std::vector<std::string>& words) {
  return print_reply(printed(failure(error), wants_json(words)));
}

}  // namespace deskhand
