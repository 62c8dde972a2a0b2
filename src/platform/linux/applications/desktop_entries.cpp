#include "platform/linux/applications/desktop_entries.hpp"

#include <gio/gdesktopappinfo.h>

#include <algorithm>
#include <span>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "os/handle.hpp"
#include "os/posix/delay_load.hpp"

namespace deskhand {
namespace {

// The functions of GLib and GObject are found through GIO, which depends on both.
constexpr const char* gio_library = "libgio-2.0.so.0";

DELAY_LOAD(gio_library, g_app_info_get_all);
DELAY_LOAD(gio_library, g_app_info_get_commandline);
DELAY_LOAD(gio_library, g_app_info_get_default_for_uri_scheme);
DELAY_LOAD(gio_library, g_app_info_get_id);
DELAY_LOAD(gio_library, g_app_info_get_name);
DELAY_LOAD(gio_library, g_app_info_should_show);
DELAY_LOAD(gio_library, g_desktop_app_info_get_boolean);
DELAY_LOAD(gio_library, g_desktop_app_info_get_string);
DELAY_LOAD(gio_library, g_file_new_for_path);
DELAY_LOAD(gio_library, g_file_query_default_handler);
DELAY_LOAD(gio_library, g_free);
DELAY_LOAD(gio_library, g_list_free);
DELAY_LOAD(gio_library, g_object_unref);
DELAY_LOAD(gio_library, g_shell_parse_argv);
DELAY_LOAD(gio_library, g_strfreev);

// The parentheses keep GLib's macro of the same name from being expanded.
void free_glib_text(char* text) { (g_free)(text); }
void release_app_info(GAppInfo* info) { g_object_unref(info); }
void release_gio_file(GFile* file) { g_object_unref(file); }
using AppInfo = Handle<GAppInfo, release_app_info>;

std::string text_or_empty(const char* text) { return text == nullptr ? "" : repair_utf8(text); }

std::vector<std::string> words_of_exec(const std::string& exec) {
  int count = 0;
  char** parsed = nullptr;
  if (g_shell_parse_argv(exec.c_str(), &count, &parsed, nullptr) == FALSE) return {};
  const std::span found(parsed, static_cast<std::size_t>(count));
  std::vector<std::string> words(found.begin(), found.end());
  g_strfreev(parsed);
  return words;
}

/// Many entries set variables with `env`, and the program follows those variables.
std::string program_of_exec(const std::vector<std::string>& words) {
  if (words.front() != "env" && words.front() != "/usr/bin/env") return words.front();
  const auto program = std::find_if(words.begin() + 1, words.end(), [](const std::string& word) {
    return word.find('=') == std::string::npos;
  });
  return program == words.end() || program->starts_with('-') ? words.front() : *program;
}

std::optional<App> app_of_entry(GAppInfo* info) {
  // On Linux every `GAppInfo` is a desktop entry.
  auto* entry = reinterpret_cast<GDesktopAppInfo*>(info);
  if (info == nullptr || g_desktop_app_info_get_boolean(entry, "Terminal") != FALSE)
    return std::nullopt;
  const std::string exec = text_or_empty(g_app_info_get_commandline(info));
  const std::vector<std::string> words = words_of_exec(exec);
  if (words.empty()) return std::nullopt;
  const Handle<char, free_glib_text> folder(g_desktop_app_info_get_string(entry, "Path"));
  return App{.name = text_or_empty(g_app_info_get_name(info)),
             .id = text_or_empty(g_app_info_get_id(info)),
             .program = program_of_exec(words),
             .location = formatted("{}\n{}", text_or_empty(folder.get()), exec)};
}

}  // namespace

std::vector<App> menu_entries() {
  std::vector<App> apps;
  GList* all = g_app_info_get_all();
  for (const GList* item = all; item != nullptr; item = item->next) {
    const AppInfo info(static_cast<GAppInfo*>(item->data));
    if (g_app_info_should_show(info.get()) == FALSE) continue;
    if (std::optional<App> app = app_of_entry(info.get())) apps.push_back(*std::move(app));
  }
  g_list_free(all);
  std::ranges::stable_sort(apps, {}, [](const App& app) { return fold_case(app.name); });
  return apps;
}

std::optional<App> default_entry(Opening::Kind kind, const std::string& target) {
  if (kind == Opening::Kind::Uri) {
    const std::string scheme = lower_case(target.substr(0, target.find(':')));
    return app_of_entry(AppInfo(g_app_info_get_default_for_uri_scheme(scheme.c_str())).get());
  }
  const Handle<GFile, release_gio_file> file(g_file_new_for_path(target.c_str()));
  return app_of_entry(AppInfo(g_file_query_default_handler(file.get(), nullptr, nullptr)).get());
}

// GIO expands the field codes only while it starts the program itself. deskhand must start the
// program, in order to switch its accessibility on and to follow its processes.
EntryCommand command_of_entry(const App& app, const std::vector<std::string>& arguments) {
  const std::size_t line_break = app.location.find('\n');
  EntryCommand command{.folder = app.location.substr(0, line_break)};
  bool has_placed = false;
  for (const std::string& word : words_of_exec(app.location.substr(line_break + 1))) {
    std::string expanded;
    bool is_code = false;
    for (std::size_t at = 0; at < word.size(); ++at) {
      const char code = word[at] == '%' && at + 1 < word.size() ? word[++at] : '\0';
      const bool takes_files = std::string_view("fFuU").find(code) != std::string_view::npos;
      is_code = code != '\0' && word.size() == 2;
      if (code == '\0' || code == '%') expanded += word[at];
      if (code == 'c') expanded += app.name;
      if (!takes_files) continue;
      // A word with spaces is probably a shell's command, in which a name would be run as code.
      if (!is_code && !arguments.empty() &&
          (arguments.size() > 1 || word.find(' ') != std::string::npos)) {
        throw Error(Code::BadArgument,
                    formatted("the entry of {} has no safe place for this", quote(app.name)),
                    "launch the program itself, with its arguments");
      }
      if (is_code) command.words.insert(command.words.end(), arguments.begin(), arguments.end());
      if (!is_code && !arguments.empty()) expanded += arguments.front();
      has_placed = true;
    }
    if (!is_code || !expanded.empty()) command.words.push_back(expanded);
  }
  if (!has_placed) command.words.insert(command.words.end(), arguments.begin(), arguments.end());
  return command;
}

}  // namespace deskhand
