// Declares `doctor`, `reset` and `version`.
#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/handlers/handlers.hpp"
#include "commands/output/serialize.hpp"
#include "commands/table/common_parameters.hpp"
#include "commands/table/version.hpp"
#include "engine/doctor/full_self_test.hpp"
#include "engine/doctor/geometry_check.hpp"
#include "engine/doctor/self_test.hpp"
#include "engine/refs/refs.hpp"
#include "engine/resolve/image_store.hpp"

namespace deskhand {
namespace {

constexpr Duration time_for_full_self_test{240'000};

struct Diagnosis {
  std::vector<Check> checks;

  bool is_well() const {
    return std::ranges::find(checks, Check::Outcome::Failed, &Check::outcome) == checks.end();
  }
};

std::string_view name_of(Check::Outcome outcome) {
  constexpr auto words = std::to_array<std::string_view>({"ok", "warning", "failed", "not_run"});
  return words.at(static_cast<std::size_t>(outcome));
}

std::string as_text(const Diagnosis& diagnosis) {
  std::string text = formatted("deskhand {}\n", version());
  for (const Check& check : diagnosis.checks) {
    text += formatted("{:<8}{}: {}\n", name_of(check.outcome), check.name, check.detail);
    if (!check.remedy.empty()) text += formatted("        remedy: {}\n", check.remedy);
  }
  return escape_controls(text);
}

void write_json(const Diagnosis& diagnosis, Json& json) {
  json["version"] = version();
  json["ok"] = diagnosis.is_well();
  Json& checks = json["checks"] = Json::array();
  for (const Check& check : diagnosis.checks) {
    checks.push_back(
        {{"name", check.name}, {"status", name_of(check.outcome)}, {"detail", check.detail}});
    if (!check.remedy.empty()) checks.back()["remedy"] = check.remedy;
  }
}

struct Version {};

std::string as_text(Version /*version*/) { return formatted("deskhand {}\n", version()); }

void write_json(Version /*version*/, Json& json) { json["version"] = version(); }

Check check_ref_store(const Session& session) {
  try {
    std::vector<std::string> repairs;
    const std::string folder = state_folder(session.context, "refs");
    RefStore(folder, session.deadline, repairs).commit();
    if (!repairs.empty())
      return {"ref store", Check::Outcome::Warning, repairs.front(), "take fresh refs"};
    return {"ref store", Check::Outcome::Ok, quote_if_needed(folder)};
  } catch (const Error& error) {
    return {"ref store", Check::Outcome::Failed, error.what(), error.hint};
  }
}

Result diagnose(Session& session, const Arguments& arguments) {
  Diagnosis diagnosis;
  try {
    diagnosis.checks = session.platform().diagnose(session.platform().windows(),
                                                   arguments.flag("fix"), session.deadline);
  } catch (const Error& error) {
    diagnosis.checks.push_back({"desktop", Check::Outcome::Failed, error.what(), error.hint});
  }
  std::ranges::move(diagnose_system(session.context), std::back_inserter(diagnosis.checks));
  diagnosis.checks.push_back(check_ref_store(session));
  if (arguments.flag("geometry") && diagnosis.is_well())
    std::ranges::move(check_geometry(session), std::back_inserter(diagnosis.checks));
  if ((arguments.flag("self_test") || arguments.flag("full")) && diagnosis.is_well()) {
    std::ranges::move(run_self_test(session), std::back_inserter(diagnosis.checks));
    if (arguments.flag("full"))
      std::ranges::move(run_full_self_test(session), std::back_inserter(diagnosis.checks));
  }
  Result result = Result::of(diagnosis);
  result.exit_code = diagnosis.is_well() ? 0 : 1;
  return result;
}

Result reset(Invocation& invocation) {
  reset_refs(invocation.session);
  reset_images(invocation.session);
  return Result::of(Message{"message", "refs cleared: numbering starts again at @w1 and @e1"});
}

}  // namespace

void add_doctor_commands(Table& table) {
  Parameter fix = flag(
      "fix", "Switch the desktop's accessibility on for good, or on macOS ask for the permissions");
  fix.command_line_only = true;
  Parameter self_test = flag("self_test", "Open a small window, work it, and report each step");
  self_test.command_line_only = true;
  Parameter full = flag(
      "full", "On Windows and macOS, the self-test also works the system's calculator and editor");
  full.command_line_only = true;
  table.add({.name = "doctor",
             .group = Group::System,
             .tool = "status",
             .is_tool_default = true,
             .read_only = true,
             .traced = false,
             .returns = "Diagnosis",
             .summary = "Check what works on this machine, and give a remedy for each problem",
             .details =
                 "The exit code is 1 if a check failed. No setting is changed without --fix, and "
                 "deskhand never tells the system that a screen reader is running.",
             .parameters =
                 {fix, self_test, full,
                  flag("geometry",
                       "Move the pointer to each monitor's corners and back, to check positions")},
             .prepare = [](const Arguments& arguments, const Table&) {
               return [arguments](Invocation& invocation) {
                 if (arguments.flag("full")) invocation.allow(time_for_full_self_test);
                 return diagnose(invocation.session, arguments);
               };
             }});
  table.add({.name = "reset",
             .group = Group::System,
             .traced = false,
             .returns = "Message",
             .summary = "Forget every ref, and number from 1 again",
             .details = "This affects all of the user's desktops and agents. An earlier ref may "
                        "then name another control.",
             .prepare = [](const Arguments&, const Table&) { return reset; }});
  table.add({.name = "version",
             .group = Group::System,
             .tool = "status",
             .read_only = true,
             .traced = false,
             .returns = "Version",
             .summary = "Print the version",
             .prepare = [](const Arguments&, const Table&) {
               return [](Invocation&) { return Result::of(Version{}); };
             }});
}

}  // namespace deskhand
