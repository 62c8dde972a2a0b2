#include "platform/windows/launching/scripts.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "os/files.hpp"
#include "os/windows/delay_load.hpp"

// After windows.h.
#include <shlwapi.h>

namespace deskhand::win {
namespace {

bool is_listed_in(std::string_view word, std::string_view list) {
  const std::vector<std::string_view> words = split(list, ' ');
  return std::ranges::find(words, word) != words.end();
}

std::string lower_file_name(const std::string& path) {
  const std::string name = lower_case(path.substr(path.find_last_of("/\\") + 1));
  // Windows ignores dots and spaces at the end of a name.
  return name.substr(0, name.find_last_not_of(". ") + 1);
}

/// Returns whether the program runs the text or the file that it is given.
bool runs_its_input(const std::string& program) {
  std::string name = lower_file_name(program);
  name.resize(name.size() - extension_of(name).size());
  name.resize(name.find_last_not_of("0123456789.") + 1);
  return is_script_file(program) ||
         is_listed_in(name,
                      "cmd powershell pwsh wscript cscript mshta msiexec conhost wt wsl bash sh "
                      "git-bash py pyw python pythonw java javaw node perl ruby rubyw php wish "
                      "tclsh autohotkey autohotkeyu autohotkeyux autoit");
}

/// Returns whether opening the file runs or installs it, whichever application is set to open it.
bool runs_when_opened(const Opening& document) {
  const std::string extension = extension_of(document.target);
  // The association of a type that runs by itself has the placeholder "%1" as its program.
  return is_script_file(document.target) || document.app.program.starts_with('%') ||
         is_listed_in(extension,
                      ".exe .com .scr .pif .cpl .msc .msi .msp .reg .inf .url .scf .application "
                      ".appref-ms .settingcontent-ms") ||
         DELAYED("shlwapi.dll", AssocIsDangerous)(wide(extension).c_str()) != FALSE;
}

bool would_run_script(const Opening& opening, bool has_arguments) {
  const std::string& program = opening.app.program;
  switch (opening.kind) {
    case Opening::Kind::App:
      return is_script_file(program) || (has_arguments && runs_its_input(program));
    case Opening::Kind::Shortcut:
      return extension_of(program) != ".exe" || runs_its_input(program) ||
             lower_file_name(program) == "rundll32.exe" ||
             lower_file_name(program) == "explorer.exe";
    case Opening::Kind::Document:
      return kind_of_file(opening.target) != FileKind::Folder &&
             (runs_when_opened(opening) || runs_its_input(program));
    case Opening::Kind::Uri: break;
  }
  return runs_its_input(program) || program.starts_with('%');
}

}  // namespace

std::string extension_of(const std::string& path) {
  const std::string name = lower_file_name(path);
  const std::size_t dot = name.rfind('.');
  return dot == std::string::npos ? "" : name.substr(dot);
}

bool is_script_file(const std::string& path) {
  return is_listed_in(extension_of(path),
                      ".bat .cmd .ps1 .vbs .vbe .js .jse .wsf .wsh .hta .py .pyw .pyz .pyc .pl .rb "
                      ".sh .jar .ahk");
}

void require_no_script(const Opening& opening, bool has_arguments) {
  if (!would_run_script(opening, has_arguments)) return;
  const std::string& name = opening.app.name.empty() ? opening.target : opening.app.name;
  throw Error(Code::BadArgument,
              formatted("to open {} could run a script or a command, and launch uses no shell",
                        quote(elide_middle(name, 200))),
              "name the program yourself: `launch notepad FILE` shows a script, and `launch cmd /c "
              "FILE` runs a script that you trust");
}

}  // namespace deskhand::win
