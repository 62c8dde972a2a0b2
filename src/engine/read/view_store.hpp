// Keeps the latest views on disk, so that a later view can be given as the changes since an earlier
// view. docs/reference/stored-formats.md gives the format.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/session.hpp"
#include "model/element.hpp"

namespace deskhand {

struct StoredView {
  WindowRef window;
  /// Each element has only its ref, role, name, depth, states and `content`. Values are not stored.
  std::vector<Element> elements;
  /// Earlier releases stored the focus, and no other state.
  bool has_states = false;
};

/// Returns an id that is the same for two views of a window that show the same content.
std::string view_id(const Window& window, const std::vector<Element>& elements);
bool is_view_id(std::string_view text);

/// Stores the view, and returns its id.
std::string store_view(Session& session, const Window& window,
                       const std::vector<Element>& elements);

/// Returns nothing if the view is unknown, is damaged or is no longer kept.
std::optional<StoredView> load_view(Session& session, const std::string& id);

}  // namespace deskhand
