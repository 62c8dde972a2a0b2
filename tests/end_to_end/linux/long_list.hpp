// The base of the tests of long lists. Its parameter names the toolkit.
#pragma once

#include "end_to_end/linux/on_x11.hpp"

namespace deskhand::test {

class LongList : public OnX11, public testing::WithParamInterface<std::string> {
 protected:
  void SetUp() override {
    OnX11::SetUp();
    window = launch(fixture("list_" + GetParam()) + Words{"--rows", "100000"})["ref"];
    list =
        json({"get", GetParam() == "gtk4" ? "list:" : "table:", "role", "--window", window})["ref"];
  }

  bool can_share_desktop() const override { return true; }

  static bool is_qt() { return GetParam().starts_with("qt"); }
  /// In Qt, only the pointer can scroll a list or click a cell.
  static Words pointer_options() {
    return is_qt() ? Words{"--headed", "--deadline", "240"} : Words{};
  }
  Words logged() { return lines_of(content_of(scratch / "log")); }

  std::string window;
  std::string list;
};

}  // namespace deskhand::test
