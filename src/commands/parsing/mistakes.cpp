#include "commands/parsing/mistakes.hpp"

#include <algorithm>
#include <array>

#include "base/format.hpp"
#include "base/text.hpp"

namespace deskhand {

const Parameter* parameter_for(const Command& command, Reference kind) {
  // `in` only narrows another target.
  const auto found = std::ranges::find_if(command.parameters, [&](const Parameter& parameter) {
    return parameter.refers_to == kind && parameter.name != "in";
  });
  return found == command.parameters.end() ? nullptr : &*found;
}

std::optional<std::string> hint_for_foreign_parameter(const Command& command,
                                                      std::string_view name) {
  constexpr auto for_programs =
      std::to_array<std::string_view>({"app", "application", "process", "program"});
  constexpr auto for_controls =
      std::to_array<std::string_view>({"element", "selector", "name", "id"});
  const bool is_program = std::ranges::count(for_programs, name) > 0;
  if (is_program && command.takes("process")) return "write --process NAME";
  if (name == "role" && command.takes("type")) return "write --type ROLE";
  if (command.takes("window")) {
    if (name == "pid") return "write --window pid:N";
    if (name == "hwnd") return "write --window win:N";
    if (is_program || name == "title")
      return "write --window NAME, which takes part of a title or of a program's name";
  }
  if (const Parameter* target = parameter_for(command, Reference::Control);
      target != nullptr && std::ranges::count(for_controls, name) > 0)
    return formatted("write {} with a ref, or with a name or id:ID and a --window",
                     option_name(*target));
  return std::nullopt;
}

std::optional<std::string> hint_for_typography(std::span<const std::string> words) {
  for (const std::string& word : words) {
    if (starts_with_typographic_quote(word))
      return R"(typographic quotation marks do not join words; use straight marks, as in "Save as")";
    if (word.starts_with("–") || word.starts_with("—"))
      return "a flag starts with two hyphens, as in --window, and not with a dash";
  }
  return std::nullopt;
}

}  // namespace deskhand
