// The base class of tests that run on a private desktop and check their results with X11's own
// tools.
#pragma once

#include "end_to_end/driver.hpp"

namespace deskhand::test {

/// Returns the command that starts a fixture. For example, "gtk3" runs gtk3.py, "list_qt6" runs
/// list_qt.py with Qt 6, and "firefox" runs browser.py with Firefox.
inline Words fixture_command(const std::string& name) {
  const std::string folder = SOURCE_FOLDER "/tests/fixtures/";
  // These options almost halve the processor time that Java takes to compile and start the fixture.
  if (name == "swing")
    return {"java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", folder + "Swing.java"};
  if (name == "chromium" || name == "firefox")
    return {"/usr/bin/python3", folder + "browser.py", "--browser", name};
  if (name.ends_with("qt5") || name.ends_with("qt6"))
    return {"/usr/bin/python3", folder + name.substr(0, name.size() - 1) + ".py", "--qt",
            name.substr(name.size() - 1)};
  return {"/usr/bin/python3", folder + name + ".py"};
}

class OnX11 : public OnDesktop {
 protected:
  /// Runs a program that must succeed, and returns what it printed.
  std::string run_on_desktop(const Words& command) {
    return text(Words{"desktop", "run", "--"} + command);
  }

  /// Launches a program without waiting for a window. Returns the path of the program's output.
  std::string in_background(const Words& command) {
    return json(Words{"launch", "--timeout", "0", "--"} + command).at("log");
  }

  /// Returns the command for a fixture that logs to `scratch / "log"`.
  Words fixture(const std::string& toolkit) const {
    return fixture_command(toolkit) + Words{scratch / "log"};
  }

  [[nodiscard]] static bool file_eventually_has(const std::string& path, const std::string& part) {
    return eventually([&] { return content_of(path).find(part) != std::string::npos; });
  }
};

}  // namespace deskhand::test
