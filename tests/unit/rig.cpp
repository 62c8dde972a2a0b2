#include "unit/rig.hpp"

#include "commands/parsing/command_line.hpp"
#include "support/result_check.hpp"

namespace deskhand::test {

Rig::Rig() {
  context.environment["DESKHAND_STATE"] = scratch.folder();
  context.folder = scratch.folder();
}

Result Rig::run(const Words& words) const {
  try {
    Session session(context, factory);
    session.timing = timing;
    return run_call(parse_command_line(table, words, context).call, {session, table});
  } catch (const std::exception&) {
    return failure_from_current_exception();
  }
}

Json Rig::json(const Words& words) const {
  Json reply = run(words).json();
  if (!table.dialect) expect_described(words, reply);
  return reply;
}

std::string Rig::ref(const std::string& name, const std::string& window) const {
  return ref_named(json({"snapshot", "--window", window}).at("elements"), name);
}

}  // namespace deskhand::test
