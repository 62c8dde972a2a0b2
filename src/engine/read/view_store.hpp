// Keeps the latest views, so that a later one can be given as its changes. docs/refs.md has the
// format.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/session.hpp"
#include "model/element.hpp"

namespace deskhand {

struct StoredView {
  WindowRef window;
  /// Each has its ref, role, name, depth, focus and `content`, and no value.
  std::vector<Element> elements;
};

/// The same for two views of a window that show the same.
std::string view_id(const Window& window, const std::vector<Element>& elements);
bool is_view_id(std::string_view text);

/// Returns the view's id.
std::string store_view(Session& session, const Window& window,
                       const std::vector<Element>& elements);

/// Nothing once it is too old to be kept.
std::optional<StoredView> load_view(Session& session, const std::string& id);

}  // namespace deskhand
