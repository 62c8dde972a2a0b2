// A test on a private desktop, with X11's own tools as witnesses.
#pragma once

#include "end_to_end/driver.hpp"

namespace deskhand::test {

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
    return {"/usr/bin/python3", SOURCE_FOLDER "/tests/fixtures/" + toolkit + ".py",
            scratch / "log"};
  }

  static bool comes_to_hold(const std::string& path, const std::string& part) {
    return eventually([&] { return content_of(path).find(part) != std::string::npos; });
  }
};

}  // namespace deskhand::test
