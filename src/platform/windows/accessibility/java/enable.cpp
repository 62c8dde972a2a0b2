#include "platform/windows/accessibility/java/enable.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "os/files.hpp"

namespace deskhand::win {
namespace {

/// Looks in the program's own folder, and in the folders in which jpackage, install4j, Launch4j and
/// JetBrains' products keep their runtime. The first runtime that is found decides.
bool comes_with_java_bridge(const std::string& folder) {
  for (const char* runtime :
       {"", R"(runtime\bin\)", R"(jre\bin\)", R"(..\jre\bin\)", R"(..\jbr\bin\)"}) {
    const auto has = [&](const char* name) {
      return kind_of_file(folder + runtime + name) == FileKind::File;
    };
    // Java 8 names the bridge's library after the size of an address.
    if (has("java.dll")) {
      return has("javaaccessbridge.dll") || has("JavaAccessBridge-64.dll") ||
             has("JavaAccessBridge-32.dll");
    }
  }
  return false;
}

/// Returns whether the options choose assistive technologies or modules, which then stay as chosen.
bool overrules_java_bridge(std::string_view options) {
  return options.find("assistive_technologies") != std::string_view::npos ||
         options.find("--limit-modules") != std::string_view::npos;
}

}  // namespace

void switch_on_java_bridge(const std::string& path, const Environment& inherited,
                           LaunchRequest& request) {
  const std::string folder = path.substr(0, path.find_last_of("\\/") + 1);
  if (folder.empty() || !comes_with_java_bridge(folder)) return;
  const auto setting = [&](const std::string& name) {
    const auto given = std::ranges::find_if(request.variables, [&](const auto& entry) {
      return lower_case(entry.first) == lower_case(name);
    });
    return given == request.variables.end() ? variable(inherited, name) : given->second;
  };
  const std::string tool_options = setting("JAVA_TOOL_OPTIONS");
  if (overrules_java_bridge(tool_options + setting("JDK_JAVA_OPTIONS") +
                            join(request.arguments, " ")))
    return;
  // An argument is better than a variable, which other runtimes that the program starts inherit.
  // The shell would put the argument after those of a shortcut, where Java does not read it.
  if (const std::string name = lower_case(path.substr(folder.size()));
      !request.opening && (name == "java.exe" || name == "javaw.exe")) {
    request.arguments.emplace(request.arguments.begin(), java_bridge_option);
    return;
  }
  std::erase_if(request.variables,
                [](const auto& entry) { return lower_case(entry.first) == "java_tool_options"; });
  request.variables["JAVA_TOOL_OPTIONS"] =
      trim(formatted("{} {}", tool_options, java_bridge_option));
}

}  // namespace deskhand::win
