// Finds the records of a list that is made of plain boxes, a grid or frames. No node says that it
// is a row there. A control that is repeated shows the list, and the texts around each of its
// occurrences are the records.
#pragma once

#include <vector>

#include "view/identity/layout.hpp"

namespace deskhand {

struct PlainRecord {
  NodeIndex control = no_node;
  /// The nodes that tell the control from its twins, without the control itself.
  NodeList nodes;
  /// The labels may come before or after their controls, so `nodes` has the labels of both sides.
  bool has_both_sides = false;
  /// The record is only push buttons or distant texts, which need not belong to the control.
  bool is_doubtful = false;
};

/// Each inner list has the records of one repeated control.
std::vector<std::vector<PlainRecord>> find_plain_records(const Layout& layout);

}  // namespace deskhand
