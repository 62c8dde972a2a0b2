// Keeps FlaUI-MCP's window handles (`w1`) and refs (`w1e5`), and writes the snapshot that issues
// them.
#pragma once

#include <deque>

#include "compat/translation.hpp"

namespace deskhand {

class FlauiRefs {
 public:
  std::string handle_of(const Window& window);
  /// These two functions throw `missing_ref` with the original's message.
  WindowRef window_named(const std::string& handle) const;
  const Element& element_named(const std::string& ref) const;
  /// Implements a `Renamer`.
  std::string rename(const std::string& own_ref) const;

  /// Returns the snapshot, and invalidates the refs of the window's earlier snapshots.
  std::string snapshot_text(const WholeTree& tree);

 private:
  struct Handle {
    WindowRef window;
    /// A ref's number is its control's position in the snapshot. This list holds the first control
    /// that was seen at each position, and that control keeps the number.
    std::vector<ElementRef> places;
    /// A later control at the same position gets a spare number, so that an old ref cannot reach
    /// it. This maps deskhand's ref number to the spare number.
    std::map<std::uint64_t, std::size_t> spares;
    std::map<std::string, Element> current;
  };
  static void write(Handle& handle, const std::string& prefix, const Branch& branch,
                    std::string& text);

  std::deque<Handle> handles_;
};

inline constexpr std::size_t max_flaui_nodes = 5000;

}  // namespace deskhand
