// FlaUI-MCP's `w1` handles and `w1e5` refs, and the snapshot text that issues them.
#pragma once

#include <deque>

#include "compat/translation.hpp"

namespace deskhand {

class FlauiRefs {
 public:
  std::string handle_of(const Window& window);
  /// These two throw `missing_ref`, in the original's words.
  WindowRef window_named(const std::string& handle) const;
  const Element& element_named(const std::string& ref) const;
  /// For `retold`.
  std::string rename(const std::string& own_ref) const;

  /// The refs of the window's earlier snapshots end with it.
  std::string snapshot_text(const WholeTree& tree);

 private:
  struct Handle {
    WindowRef window;
    /// The control that first stood at each place.
    std::vector<ElementRef> places;
    /// The numbers of controls that stand at another's place.
    std::map<std::uint64_t, std::size_t> spares;
    std::map<std::string, Element> current;
  };
  static void write(Handle& handle, const std::string& prefix, const Branch& branch,
                    std::string& text);

  std::deque<Handle> handles_;
};

inline constexpr std::size_t max_flaui_nodes = 5000;

}  // namespace deskhand
