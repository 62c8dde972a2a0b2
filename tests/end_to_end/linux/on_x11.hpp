// A test on a private desktop, with X11's own tools as witnesses.
#pragma once

#include "end_to_end/driver.hpp"

namespace deskhand::test {

/// "gtk3" is gtk3.py, "list_qt6" is list_qt.py with Qt 6, and "firefox" is browser.py with that.
inline Words fixture_command(const std::string& name) {
  const std::string folder = SOURCE_FOLDER "/tests/fixtures/";
  if (name == "swing") return {"java", folder + "Swing.java"};
  if (name == "chromium" || name == "firefox")
    return {"/usr/bin/python3", folder + "browser.py", "--browser", name};
  if (name.ends_with("qt5") || name.ends_with("qt6"))
    return {"/usr/bin/python3", folder + name.substr(0, name.size() - 1) + ".py", "--qt",
            name.substr(name.size() - 1)};
  return {"/usr/bin/python3", folder + name + ".py"};
}

class OnX11 : public OnDesktop {
 protected:
  /// What the program printed. It must succeed.
  std::string there(const Words& command) { return text(Words{"desktop", "run", "--"} + command); }

  /// For a program that opens no window of its own. Returns the path of its output.
  std::string in_background(const Words& command) {
    return json(Words{"launch", "--timeout", "0", "--"} + command).at("log");
  }

  /// Its log is `scratch / "log"`.
  Words fixture(const std::string& toolkit) const {
    return fixture_command(toolkit) + Words{scratch / "log"};
  }

  static bool comes_to_hold(const std::string& path, const std::string& part) {
    return eventually([&] { return content_of(path).find(part) != std::string::npos; });
  }
};

}  // namespace deskhand::test
