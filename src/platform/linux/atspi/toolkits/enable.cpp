#include "platform/linux/atspi/toolkits/enable.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "os/files.hpp"
#include "os/posix/spawn.hpp"
#include "platform/chromium.hpp"

namespace deskhand {
namespace {

constexpr std::string_view java_option =
    "-Djavax.accessibility.assistive_technologies=org.GNOME.Accessibility.AtkWrapper";
constexpr std::string_view gtk2_modules = "gail:atk-bridge";
constexpr const char* java_bridge = "/usr/share/java/java-atk-wrapper.jar";

/// Returns an empty text if the file cannot be read or is larger than `limit`.
std::string content_if_small(const std::string& path, std::size_t limit) {
  try {
    return read_file(path, limit).value_or("");
  } catch (const Error&) {
    return {};
  }
}

class LoadedFiles {
 public:
  explicit LoadedFiles(const Window& window)
      : maps_(content_if_small(formatted("/proc/{}/maps", window.process.pid),
                               std::size_t{16} << 20U)) {}

  bool has(std::string_view part) const { return maps_.find(part) != std::string::npos; }
  bool is_chromium() const { return has("/resources.pak") || has("/chrome_100_percent.pak"); }

 private:
  std::string maps_;
};

namespace files = std::filesystem;

/// Returns an empty path if there is no such program.
files::path real_path(const std::string& program, const Environment& environment) {
  std::error_code ignored;
  return files::canonical(find_program(program, environment).value_or(""), ignored);
}

/// Looks for Chromium's resources in the program's folder and in the parent of that folder.
/// Debian's start script is elsewhere, and its resources are in `../lib/` under the script's name.
bool is_chromium_program(const files::path& program) {
  const files::path folder = program.parent_path();
  return !program.empty() &&
         std::ranges::any_of(std::array{folder, folder.parent_path(),
                                        folder.parent_path() / "lib" / program.filename()},
                             [](const files::path& place) {
                               std::error_code ignored;
                               return files::exists(place / "chrome_100_percent.pak", ignored);
                             });
}

/// A Java runtime fails to start if it is told to load a bridge that it lacks. This returns true
/// only for a runtime that has the bridge, and for the distribution's scripts that start such a
/// runtime.
bool has_java_bridge(const std::string& program, const Environment& environment) {
  std::error_code ignored;
  files::path java = real_path(program, environment);
  if (java.filename() != "java") {
    const bool is_packaged =
        java.string().starts_with("/usr/") && !java.string().starts_with("/usr/local/");
    const std::string script = is_packaged ? content_if_small(java, std::size_t{64} << 10U) : "";
    if (!script.starts_with("#!") || script.find("java") == std::string::npos ||
        script.find("soffice") != std::string::npos)
      return false;
    java = real_path("java", environment);
  }
  return files::exists(java.parent_path().parent_path() / "lib/libatk-wrapper.so", ignored) &&
         files::exists(java_bridge, ignored);
}

/// Returns whether both modules that give GTK 2 its accessibility are installed. A GTK 2 program
/// prints a warning if it is told to load a module that is missing.
bool has_gtk2_modules() {
  const auto are_in = [](const files::path& libraries) {
    std::error_code ignored;
    return files::exists(libraries / "gtk-2.0/modules/libgail.so", ignored) &&
           files::exists(libraries / "gtk-2.0/modules/libatk-bridge.so", ignored);
  };
  if (are_in("/usr/lib") || are_in("/usr/lib64")) return true;
  // Debian has a folder for each architecture, such as x86_64-linux-gnu.
  std::error_code error;
  for (files::directory_iterator entry("/usr/lib", error); !error && entry != end(entry);
       entry.increment(error)) {
    if (entry->path().filename().string().find("-linux-") != std::string::npos && are_in(*entry))
      return true;
  }
  return false;
}

std::string remedy_for(const LoadedFiles& loaded) {
  const std::string relaunch = "start it again with `launch`";
  if (loaded.is_chromium())
    return relaunch + ", or with ACCESSIBILITY_ENABLED=1 and --force-renderer-accessibility";
  if (loaded.has("/libxul.so")) return relaunch + ", or with GNOME_ACCESSIBILITY=1";
  if (loaded.has("/libsofficeapp.so") || loaded.has("/libmergedlo.so"))
    return "install libreoffice-gtk3, quit LibreOffice, and " + relaunch +
           " or with SAL_USE_VCLPLUGIN=gtk3";
  if (loaded.has("/libjvm.so"))
    return formatted("install libatk-wrapper-java-jni, and {} or with {}", relaunch, java_option);
  if (loaded.has("/libQt5Gui.so") || loaded.has("/libQt6Gui.so"))
    return relaunch + ", or with QT_LINUX_ACCESSIBILITY_ALWAYS_ON=1";
  if (loaded.has("/libgtk-4.so")) return relaunch + ", or without GTK_A11Y";
  if (loaded.has("/libgtk-3.so")) return relaunch + ", or without NO_AT_BRIDGE";
  if (loaded.has("/libgtk-x11-2.0.so")) {
    return formatted("{}{}, or with GTK2_MODULES={}",
                     has_gtk2_modules() ? "" : "install libgail-common and libatk-adaptor, and ",
                     relaunch, gtk2_modules);
  }
  return {};
}

}  // namespace

Environment with_accessibility(Environment environment, const std::string& program) {
  environment.erase("NO_AT_BRIDGE");
  environment.erase("GTK_A11Y");
  for (const char* name : {"ACCESSIBILITY_ENABLED", "GNOME_ACCESSIBILITY", "QT_ACCESSIBILITY",
                           "QT_LINUX_ACCESSIBILITY_ALWAYS_ON"}) {
    environment[name] = "1";
  }
  // LibreOffice's other front ends have no accessibility.
  environment["SAL_USE_VCLPLUGIN"] = "gtk3";
  // GTK 3 would read GTK_MODULES too, and would print a message about these modules.
  if (has_gtk2_modules() &&
      variable(environment, "GTK2_MODULES").find(gtk2_modules) == std::string::npos) {
    std::string& modules = environment["GTK2_MODULES"];
    modules += formatted("{}{}", modules.empty() ? "" : ":", gtk2_modules);
  }
  if (!program.empty() && has_java_bridge(program, environment))
    environment["JAVA_TOOL_OPTIONS"] +=
        formatted(" {} -Xbootclasspath/a:{}", java_option, java_bridge);
  return environment;
}

std::vector<std::string> with_accessibility_flags(std::vector<std::string> command,
                                                  const Environment& environment) {
  if (is_chromium_program(real_path(command.front(), environment))) insert_chromium_flags(command);
  return command;
}

std::string remedy_for_missing_tree(const Window& window) {
  return remedy_for(LoadedFiles(window));
}

std::string explain_missing_tree(const Window& window) {
  const std::string program = quote_if_needed(window.process_name);
  const LoadedFiles loaded(window);
  if (loaded.is_chromium() && window.kind == WindowKind::Dialog) {
    return formatted(
        "{} gives this dialog no tree, so it takes keys. A file picker takes `choose-file PATH "
        "--window {}`",
        program, window.ref.text());
  }
  const std::string remedy = remedy_for(loaded);
  if (remedy.empty())
    return formatted("{} has no accessibility that is known; `key` and `type` still reach it",
                     program);
  return formatted("{} has its accessibility switched off: {}. `key` and `type` still reach it",
                   program, remedy);
}

std::string remedy_for_empty_page(const Window& window) {
  return LoadedFiles(window).is_chromium()
             ? ". If its page stays empty, start it again with --force-renderer-accessibility"
             : "";
}

}  // namespace deskhand
