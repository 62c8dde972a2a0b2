#include "compat/windeskctl/keys.hpp"

#include <algorithm>
#include <vector>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "model/key.hpp"
#include "platform/conventions.hpp"

namespace deskhand {
namespace {

std::vector<std::string> windeskctl_key_names() {
  const std::vector<std::string_view> words = split(
      "alt apps backspace bksp capslock control ctrl del delete down end enter esc escape home ins "
      "insert left lwin menu menukey numlock pagedown pageup pause pgdn pgup printscreen prtsc "
      "return right rwin scrolllock shift space tab up win",
      ' ');
  std::vector<std::string> names(words.begin(), words.end());
  for (const char character : std::string_view("abcdefghijklmnopqrstuvwxyz0123456789"))
    names.emplace_back(1, character);
  for (int number = 1; number <= 24; ++number) names.push_back(formatted("f{}", number));
  return names;
}

Error unknown_windeskctl_key(const std::string& name) {
  const std::string shown = elide_middle(name, 40);
  std::vector<std::string> names = windeskctl_key_names();
  std::ranges::sort(names, {}, [&](const std::string& known) {
    return std::pair(edit_distance(known, shown), known);
  });
  names.resize(3);
  return {Code::BadArgument, formatted("{} is not a key, so nothing was sent", quote(shown)),
          formatted("did you mean: {}?", join(names, ", "))};
}

}  // namespace

void KeySpellings::add(const std::string& verb, const std::string& name) {
  // A `press` step also takes deskhand's chords, which deskhand's own parser checks.
  if (verb == "press" && name.find_first_of("+{ ") != std::string::npos) return;
  try {
    const Chord key{{}, parse_one_key(name, shortcut_modifier())};
    if (verb == "down") spellings_[lower_case(to_string(key))] = name;
  } catch (const Error&) {
    throw unknown_windeskctl_key(name);
  }
}

std::string KeySpellings::spelling_of(const std::string& own) const {
  const auto found = spellings_.find(own);
  return found == spellings_.end() ? own : found->second;
}

std::string KeySpellings::respell_failure(const std::string& message) const {
  constexpr std::string_view opening = "was sent, and released ";
  const std::size_t at = message.rfind(opening);
  if (at == std::string::npos) return message;
  const std::size_t start = at + opening.size();
  std::vector<std::string> names;
  for (const std::string_view own : split(std::string_view(message).substr(start), ' '))
    names.push_back(own.size() > 1 && own.ends_with(',')
                        ? spelling_of(std::string(own.substr(0, own.size() - 1))) + ","
                        : spelling_of(std::string(own)));
  return message.substr(0, start) + join(names, " ");
}

}  // namespace deskhand
