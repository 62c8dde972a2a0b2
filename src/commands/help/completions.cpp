#include "commands/help/completions.hpp"

#include <map>
#include <set>

#include "base/format.hpp"
#include "base/text.hpp"

namespace deskhand {
namespace {

/// Maps the words typed so far to the words that may follow. A key is empty, a command's name, or a
/// command's name with an option that has choices.
std::map<std::string, std::set<std::string>> words_after(const Table& table) {
  std::map<std::string, std::set<std::string>> words;
  for (const Command& command : table.commands) {
    const std::string name(command.name);
    const std::vector<std::string_view> parts = split(name, ' ');
    words[""].emplace(parts.front());
    if (parts.size() > 1) words[std::string(parts.front())].emplace(parts.back());
    words[name].insert({"--json", "--desktop", "--help"});
    for (const Parameter& parameter : command.parameters) {
      if (parameter.usage == Usage::Option) words[name].insert(option_name(parameter));
      if (!parameter.choices.empty())
        words[parameter.usage == Usage::Option ? name + " " + option_name(parameter) : name].insert(
            parameter.choices.begin(), parameter.choices.end());
    }
  }
  return words;
}

struct ShellForm {
  std::string_view head;
  /// A format string. Its arguments are the key and the following words, separated by spaces.
  std::string_view row;
  std::string_view tail;
};

// Each script first tries the command together with the word before the cursor as the key, then the
// command alone, and at the start of the line the empty key.
constexpr ShellForm bash_form{"_deskhand_words() {\n  case $1 in\n", "    '{}') echo '{}' ;;\n",
                              R"(  esac
}
_deskhand() {
  local key words='' last=${COMP_WORDS[COMP_CWORD - 1]} one=${COMP_WORDS[1]} two="${COMP_WORDS[*]:1:2}"
  ((COMP_CWORD > 2)) || two=$one
  ((COMP_CWORD > 1)) || { one='' && two=''; }
  for key in "$two $last" "$one $last" "$two" "$one"; do
    [[ -n $words ]] || words=$(_deskhand_words "$key")
  done
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "${COMP_WORDS[COMP_CWORD]}")
}
complete -o default -F _deskhand deskhand
)"};
constexpr ShellForm zsh_form{"#compdef deskhand\nlocal -A after=(\n", "  ':{}' '{}'\n", R"()
local key one=${words[2]} two="${words[2]} ${words[3]}" last=${words[CURRENT - 1]}
((CURRENT > 3)) || two=$one
((CURRENT > 2)) || { one='' && two=''; }
for key in ":$two $last" ":$one $last" ":$two" ":$one"; do
  [[ -n ${after[$key]} ]] && { compadd -- ${=after[$key]} && return; break; }
done
_files
)"};
constexpr ShellForm fish_form{"function __deskhand_words\n  switch \":$argv[1]\"\n",
                              "    case ':{}'; string split ' ' -- '{}'\n",
                              R"(    case '*'; return 1
  end
end
function __deskhand
  set -l typed (commandline -opc)[2..]
  for key in "$typed[1..2] $typed[-1]" "$typed[1] $typed[-1]" "$typed[1..2]" "$typed[1]"
    __deskhand_words $key; and return
  end
end
complete -c deskhand -a '(__deskhand)'
)"};
constexpr ShellForm powershell_form{
    "Register-ArgumentCompleter -Native -CommandName deskhand -ScriptBlock {\n  param($word, "
    "$line, $cursor)\n  $after = @{\n",
    "    '{}' = '{}'\n", R"ps(  }
  $typed = @($line.CommandElements | Select-Object -Skip 1 |
    Where-Object { $_.Extent.EndOffset -lt $cursor } | ForEach-Object { "$_" })
  $one = "$($typed | Select-Object -First 1)"
  $two = ($typed | Select-Object -First 2) -join ' '
  $last = "$($typed | Select-Object -Last 1)"
  $key = "$two $last", "$one $last", $two, $one | Where-Object { $after.ContainsKey($_) } |
    Select-Object -First 1
  if ($null -ne $key) { $after[$key] -split ' ' | Where-Object { $_.StartsWith($word) } }
}
)ps"};

}  // namespace

std::string completions_for(const Table& table, std::string_view shell) {
  const ShellForm form = std::map<std::string_view, ShellForm>{
      {"bash", bash_form},
      {"zsh", zsh_form},
      {"fish", fish_form},
      {"powershell",
       powershell_form}}.at(shell);
  std::string text(form.head);
  for (const auto& [key, words] : words_after(table)) {
    const std::string listed = join(std::vector(words.begin(), words.end()), " ");
    text += format_arguments(form.row, fmt::make_format_args(key, listed));
  }
  return text + std::string(form.tail);
}

}  // namespace deskhand
