// A test of the macOS backend on the stand-in Mac.
#pragma once

#include "end_to_end/driver.hpp"

namespace deskhand::test {

/// Returns the command of a stand-in program in tests/macos/programs.
Words mac_program(const std::string& name);

class OnMac : public OnDesktop {
 protected:
  /// Launches a program that takes a log, and makes it the current window.
  void open(const std::string& program) {
    window = launch(mac_program(program) + Words{scratch / "log"}).at("ref");
  }

  /// Changes a setting of the Mac, such as "locked". tests/macos/frameworks reads the settings.
  void switch_on(const std::string& setting) { write_file(scratch / ("mac/" + setting), ""); }
  Words in_window(const Words& words) const { return words + Words{"--window", window}; }
  Json act(const Words& words) { return json(in_window(words)); }
  Words logged() const { return lines_of(content_of(scratch / "log")); }

  std::string window;
};

}  // namespace deskhand::test
