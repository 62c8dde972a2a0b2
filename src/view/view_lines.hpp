// The lines of a view as digests, so that two readings of a window can be compared line by line.
// A line is known by its place among its siblings, because a toolkit may rebuild a text whenever
// the text changes. A line that counts something, such as "report.pdf 12 MB", has a second entry
// without the count. New words in the line then show even while the count is running.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "base/hash.hpp"
#include "model/window.hpp"
#include "view/naming.hpp"

namespace deskhand {

struct ViewLine {
  Digest content = 0;
  /// This is 0 for the window's title, and `no_node` for a line that counts another line's
  /// children.
  NodeIndex node = no_node;
};

/// Maps the digest of each place to its line.
using ViewLines = std::map<Digest, ViewLine>;

enum class ViewPart : std::uint8_t { OnScreen, ScrolledAway };

ViewLines lines_of(const NamedTree& named, const Window& window, ViewPart part);

/// Returns what the line shows, without the focus.
std::string text_of_line(const NamedTree& named, const Window& window, NodeIndex node);

}  // namespace deskhand
