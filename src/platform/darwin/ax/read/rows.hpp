// Chooses which rows of a table, an outline or a list are read, without counting through them.
#pragma once

#include <map>
#include <optional>
#include <span>

#include "platform/accessibility.hpp"
#include "platform/darwin/ax/element.hpp"

namespace deskhand::mac {

struct RowChoice {
  /// "AXRows", or "AXChildren" for a list.
  const char* attribute = "AXRows";
  /// The part of the container that is on screen.
  Rect shown;
  Reach reach = Reach::OnScreen;
  /// These rows are read in place of the rows on screen.
  std::optional<Span> asked;
  /// The read's target and its ancestors. The row among them is read too.
  std::span<const AxElement> lineage;
};

struct ChosenRows {
  std::int32_t total = 0;
  std::map<std::int32_t, AxElement> by_index;
};

ChosenRows choose_rows(const AxElement& container, const RowChoice& choice);

}  // namespace deskhand::mac
