// Declares `docs`, which prints the reference, the man page, the skill file, the API or
// completions.
#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/handlers/handlers.hpp"
#include "commands/help/api.hpp"
#include "commands/help/completions.hpp"
#include "commands/help/guide.hpp"
#include "commands/help/help.hpp"
#include "commands/output/serialize.hpp"
#include "commands/table/version.hpp"

namespace deskhand {
namespace {

/// Returns the text as one line, escaped so that roff reads no character as a request or an escape.
std::string roff_line(std::string_view text) {
  std::string line = "\\&";
  for (const char32_t character : decode_utf8(trim(text))) {
    const std::map<char32_t, std::string> escapes{
        {'\\', "\\e"}, {'-', "\\-"}, {'\n', " "}, {'`', ""}, {'\'', "\\(aq"}};
    if (escapes.contains(character)) {
      line += escapes.at(character);
    } else {
      line += character < 0x80 ? encode_utf8({&character, 1})
                               : formatted("\\[u{:04X}]", static_cast<std::uint32_t>(character));
    }
  }
  return line + "\n";
}

std::string man_page(const Table& table) {
  std::string text = formatted(
      ".TH DESKHAND 1 \"\" \"deskhand {}\"\n.nh\n.ad l\n.SH NAME\ndeskhand \\- read and drive "
      "desktop programs through their accessibility trees\n"
      ".SH SYNOPSIS\n.B deskhand\nCOMMAND [ARGUMENTS] [\\-\\-json] [\\-\\-desktop NAME] "
      "[\\-\\-deadline S]\n.SH DESCRIPTION\n{}.SH COMMANDS\n",
      version(), roff_line(short_guide()));
  for (const Command& command : table.commands) {
    text += ".SS " + roff_line(usage_of(command)) + roff_line(description_of(command));
    for (const Parameter& parameter : command.parameters) {
      if (!parameter.is_global)
        text += ".TP\n.B " + roff_line(spelling_of(parameter)) + roff_line(help_of(parameter));
    }
  }
  return text +
         ".SH SEE ALSO\n.B deskhand docs\nprints the forms of targets and keys, the errors, the "
         "JSON, and the settings.\n";
}

std::string skill_file(const Table& table) {
  std::string text = skill_guide() +
                     "## Commands\n\n`deskhand help COMMAND` explains a command and its flags.\n\n";
  for (const Command& command : table.commands)
    text += formatted("- `{}`: {}\n", usage_of(command), command.summary);
  return text;
}

std::string document_of(const Table& table, const std::string& form) {
  if (form == "markdown") return reference(table);
  if (form == "json") return describe_api(table).dump(1);
  if (form == "man") return man_page(table);
  return form == "skill" ? skill_file(table) : completions_for(table, form);
}

}  // namespace

void add_docs_command(Table& table) {
  table.add({.name = "docs",
             .group = Group::System,
             .read_only = true,
             .traced = false,
             .returns = "Document",
             .summary = "Print the reference, a man page, an agent's skill file, the API as JSON, "
                        "or completions",
             .parameters = {{.name = "form",
                             .help = "What to print (default markdown)",
                             .usage = Usage::Optional,
                             .choices = {"markdown", "man", "skill", "json", "bash", "zsh", "fish",
                                         "powershell"}}},
             .prepare = [](const Arguments& arguments, const Table&) {
               return [form = arguments.text("form").value_or("markdown")](Invocation& invocation) {
                 return Result::of(Message{"text", document_of(invocation.table, form)});
               };
             }});
}

}  // namespace deskhand
