// Compares the views of a recorded window with their expected text.
#pragma once

#include <functional>
#include <string>

#include "golden/golden.hpp"
#include "platform/accessibility.hpp"
#include "support/support.hpp"

namespace deskhand::test {

/// Checks the tree that a snapshot reads, and what the widest request adds to it, against the file
/// expected/`name`.txt. `read` returns the window's tree for a request.
inline void expect_golden_views(const std::string& name,
                                const std::function<Tree(const ReadRequest&)>& read) {
  const Tree on_screen = read({});
  const Tree widest = read({.reach = Reach::ClosedMenus});
  std::string text = golden_text(on_screen, {.title = on_screen[0].name}) +
                     "== view with --all --offscreen\n" + view_text(widest, true) +
                     "== nodes that are off screen or in closed menus\n";
  for (const std::string& line : lines_of(tree_text(widest))) {
    if (line.find("offscreen") != std::string::npos) text += line + '\n';
  }
  expect_golden(SOURCE_FOLDER "/tests/golden/windows/expected/" + name + ".txt", text);
}

}  // namespace deskhand::test
