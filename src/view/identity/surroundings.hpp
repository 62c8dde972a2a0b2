// Finds what a control that is in no row belongs to: the text beside it, and the page that it is
// on.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <unordered_map>

#include "view/identity/layout.hpp"

namespace deskhand {

/// The nearest heading above a control, and the heading of its whole page. Either may be `no_node`.
using Headings = std::array<NodeIndex, 2>;

class Surroundings {
 public:
  /// `has_plain_records` says that the window shows a list of plain boxes.
  Surroundings(const Layout& layout, bool has_plain_records);

  /// Returns whether the control acts on whatever is shown around it. The controls in bars do not,
  /// and neither does a button such as Next.
  bool applies_to(NodeIndex control) const;
  /// Returns the texts on the control's line, and in a small box around the control.
  NodeList texts_beside(NodeIndex control) const;
  Headings headings_of(NodeIndex control) const;
  /// Returns the title of the group box around the control. For a field, the result also has the
  /// current tab of a tab strip whose tabs share one page.
  std::string container_of(NodeIndex control) const;

  /// Returns the first field of the control's form, apart from the control itself. A form is a box
  /// with several fields and few other controls. Returns `no_node` if there is no such field.
  NodeIndex key_field_of(NodeIndex control) const;

  /// A text such as "Slide 2 of 5" that tells which page the window's controls are on.
  NodeIndex page_indicator() const { return page_indicator_; }
  /// The page numbers in the window's bars.
  const std::string& pages_in_bars() const { return pages_in_bars_; }
  /// The selected rows, of which the window's fields may show the details.
  const NodeList& selected_rows() const { return selected_rows_; }

 private:
  bool is_whole_page(NodeIndex box) const;
  NodeIndex first_text_in(NodeIndex box) const;
  void add_texts(NodeIndex box, NodeIndex control, NodeList& texts) const;

  const Layout& layout_;
  const Tree& tree_;
  NodeIndex page_indicator_ = no_node;
  std::string pages_in_bars_;
  NodeList selected_rows_;
  NodeList questions_;
  mutable std::unordered_map<NodeIndex, NodeIndex> first_texts_;
};

/// Returns whether a button of this name steps through pages or values, or is a calculator's key.
/// Such a button is meant to be pressed again after the text around it has changed.
bool is_stepping_button(std::string_view name);

/// Returns the name of the selected tab in `container`. Where the pages of a tab control are
/// siblings of its tab list, this name identifies the current page.
std::string selected_tab(const NamedTree& named, NodeIndex container);

/// Returns the nearest text on each side of a control, because a label may be on either side.
std::string neighbouring_labels(const NamedTree& named, NodeIndex index);

}  // namespace deskhand
