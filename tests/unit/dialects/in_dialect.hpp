// Calls a dialect's MCP tools against the in-memory desktop.
#pragma once

#include "compat/dialects.hpp"
#include "frontends/mcp/dialect.hpp"
#include "unit/rig.hpp"

namespace deskhand::test {

struct InDialect : InMemory {
  /// Calls the tool, and returns the text of the reply's first block.
  std::string tool(const std::string& name, const Json& arguments = Json::object()) {
    const Result result = [&] {
      try {
        Session session(context, factory);
        session.timing = {.first_change = {}, .poll = Duration{1}, .activation = {}};
        return run_call(prepare_dialect_call(dialect, name, arguments), {session, dialect});
      } catch (const Error&) {
        return failure_from_current_exception();
      }
    }();
    return dialect_result(*dialect.dialect, result)["content"].at(0).value("text", "");
  }
  Table dialect;
};

}  // namespace deskhand::test
