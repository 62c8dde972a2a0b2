#include "model/policy.hpp"

#include <algorithm>
#include <cmath>

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/foreign_variables.hpp"

namespace deskhand {
namespace {

std::string bare_program(std::string_view path) {
  std::string name = lower_case(trim(path));
  std::erase(name, '"');
  name.erase(0, name.find_last_of("/\\") + 1);
  constexpr std::string_view ending = ".exe";
  if (name.ends_with(ending)) name.resize(name.size() - ending.size());
  return name;
}

std::string plain_path(std::string_view path) {
  std::string plain(trim(path));
  std::erase(plain, '"');
  // A drive letter marks a Windows path. In such a path, case and the kind of slash do not matter.
  if (plain.find(':') != 1) return plain;
  std::ranges::replace(plain, '\\', '/');
  return lower_case(plain);
}

std::string setting_or_alias(const Environment& environment, std::string_view name) {
  std::string value(trim(variable(environment, name)));
  for (const SettingAlias& alias : setting_aliases) {
    if (value.empty() && alias.own == name) value = trim(variable(environment, alias.foreign));
  }
  return value;
}

}  // namespace

ProgramList::ProgramList(std::string_view names) {
  for (const std::string_view group : split(names, ';')) {
    for (const std::string_view name : split(group, ',')) {
      if (std::string bare = bare_program(name); !bare.empty()) names_.push_back(std::move(bare));
      paths_.push_back(plain_path(name));
    }
  }
}

bool ProgramList::has(std::string_view program) const {
  return std::ranges::find(names_, bare_program(program)) != names_.end();
}

bool ProgramList::has_path(std::string_view path) const {
  return std::ranges::find(paths_, plain_path(path)) != paths_.end();
}

std::string ProgramList::spelling() const {
  return names_.empty() ? "none" : elide_middle(repair_utf8(join(names_, ", ")), 300);
}

void Policy::require_no_allowlist(std::string_view what) const {
  if (allowlist) throw denial(formatted("{} would reach beyond the allowed programs", what));
}

void Policy::require_writable(std::string_view what) const {
  if (!read_only) return;
  throw Error(Code::PolicyDenied,
              formatted("{} can change things, and deskhand is read-only here", what),
              "only the owner can lift DESKHAND_READ_ONLY");
}

void Policy::require_startable(const std::string& program, const Environment& variables) const {
  require_writable("starting a program");
  if (!allowlist) return;
  const std::string name = quote(elide_middle(program, 80));
  if (!allowlist->has(program)) throw denial(formatted("{} is not an allowed program", name));
  if (program.find_first_of("/\\:") != std::string::npos && !allowlist->has_path(program)) {
    throw Error(Code::PolicyDenied, formatted("the allowlist does not have the path {}", name),
                "give the program's name alone; for one that is not on PATH, the owner lists its "
                "whole path");
  }
  // A variable such as LD_PRELOAD could run any code under the name of an allowed program.
  if (!variables.empty()) require_no_allowlist("setting a program's variables");
}

Error Policy::denial(const std::string& message) const {
  return {Code::PolicyDenied, message,
          formatted("the owner allows only these programs: {}",
                    allowlist ? allowlist->spelling() : "all")};
}

Policy policy_of(const Environment& environment) {
  const std::string names = setting_or_alias(environment, "DESKHAND_ALLOWED_APPS");
  return {.allowlist = names.empty() ? std::nullopt : std::optional(ProgramList(names)),
          .read_only = is_switched_on(environment, "DESKHAND_READ_ONLY")};
}

Duration keep_awake_time(const Environment& environment) {
  constexpr double a_week = 604'800;
  const std::string text = setting_or_alias(environment, "DESKHAND_KEEP_AWAKE_SECONDS");
  const double seconds = text.empty() ? 300 : parse_number(text).value_or(-1);
  if (seconds >= 0 && seconds <= a_week) return Duration{std::llround(seconds * 1000)};
  throw Error(Code::BadArgument,
              formatted("DESKHAND_KEEP_AWAKE_SECONDS is {}", quote(elide_middle(text, 40))),
              formatted("set it to a number from 0, for never, to {:g}", a_week));
}

bool is_switched_on(const Environment& environment, std::string_view name) {
  const std::string word = lower_case(trim(variable(environment, name)));
  return !word.empty() && word != "0" && word != "false" && word != "no" && word != "off";
}

}  // namespace deskhand
