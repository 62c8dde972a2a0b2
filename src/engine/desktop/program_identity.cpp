#include "engine/desktop/program_identity.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace deskhand {
namespace {

bool is_among_words(std::string_view word, std::string_view words) {
  const std::vector<std::string_view> all = split(words, ' ');
  return std::ranges::find(all, word) != all.end();
}

std::string bare_program_name(std::string_view path) {
  std::string name = lower_case(path.substr(path.find_last_of("/\\") + 1));
  const std::size_t dot = name.rfind('.');
  if (dot != std::string::npos &&
      is_among_words(name.substr(dot + 1), "exe com bin real appimage sh py pyw jar js pl rb dll"))
    name.resize(dot);
  return name;
}

bool is_interpreter(std::string_view name) {
  return is_among_words(name.substr(0, name.find_last_not_of("0123456789.") + 1),
                        "sh bash dash zsh python pythonw pypy java javaw node electron gjs perl "
                        "ruby lua wish tclsh mono dotnet");
}

}  // namespace

bool ProgramIdentity::matches(const ProgramIdentity& other) const {
  if (name.empty() || other.name.empty()) return false;
  if (is_script && other.is_script) return name == other.name;
  const auto extends = [](const std::string& longer, const std::string& shorter) {
    return longer.starts_with(shorter + "-") || longer.starts_with(shorter + ".");
  };
  return name == other.name || extends(name, other.name) || extends(other.name, name);
}

ProgramIdentity identity_of(const CommandWords& command) {
  if (command.empty()) return {};
  const std::string name = bare_program_name(command.front());
  if (!is_interpreter(name)) return {name};
  for (std::size_t index = 1; index < command.size(); ++index) {
    const std::string& word = command[index];
    if (!word.starts_with('-')) return {bare_program_name(word), true};
    if (is_among_words(word, "-cp -classpath --class-path --module-path --add-opens -W -X"))
      ++index;
  }
  return {"", true};
}

ProgramIdentity identity_of(Session& session, const Window& window) {
  ProgramIdentity named = identity_of({window.process_name});
  if (!named.is_script) return named;
  CommandWords command = session.platform().processes().command_of(window.process);
  if (!command.empty()) command.front() = window.process_name;
  return {identity_of(command).name, true};
}

}  // namespace deskhand
