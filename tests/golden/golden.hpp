// What the golden tests of all systems share: the text of a tree, and its comparison with a file.
#pragma once

#include <string>

#include "model/node.hpp"
#include "model/window.hpp"

namespace deskhand::test {

/// Fails the test, and prints the lines that differ, unless the file holds exactly `actual`.
/// With DESKHAND_REGENERATE_GOLDEN=1 in the environment, it writes `actual` to the file instead.
void expect_golden(const std::string& path, const std::string& actual);

/// Returns the lines of `snapshot` for the tree, without refs and without a budget. With
/// `everything`, it returns the lines of `snapshot --all --offscreen`.
std::string view_text(const Tree& tree, bool everything = false);

/// Returns a line for every node, with each field that a backend fills in.
std::string tree_text(const Tree& tree);

/// Returns the window's line, the default view and the whole tree, each under a heading.
std::string golden_text(const Tree& tree, const Window& window);

}  // namespace deskhand::test
