// The ways in which each framework's provider differs from what a person sees and does. Only the
// files in this folder know which framework an element comes from. The facts come from the
// frameworks' source code.
#pragma once

#include "platform/windows/accessibility/raw_node.hpp"
#include "platform/windows/accessibility/uia/fetch/fetcher.hpp"

namespace deskhand::win {

/// Adjusts a node whose patterns have been read, before its children are converted.
void fix_node(RawNode& raw, const FetchedElement& fetched);
/// Adjusts a node and its children, after the children have been converted.
void fix_subtree(RawNode& raw, const CachedProperties& properties);

/// Returns whether the framework's `IsOffscreen` misses the controls that are scrolled away.
bool ignores_scrolling(const CachedProperties& properties);

/// Returns whether a check box, radio button or checkable item must be toggled or selected through
/// its Invoke action, because its other patterns set the state without running the click handler.
bool toggles_by_invoking(const Node& node, const CachedProperties& properties);

/// Returns how long a press takes to run its handler after the pattern call has returned.
Duration press_delay(const Node& node, Operation operation, const CachedProperties& properties);

/// Returns whether the framework implements ShowContextMenu for its elements.
bool shows_context_menus(const CachedProperties& properties);

/// Returns the colour that a text attribute stands for, or an empty text if it stands for none.
std::string text_color(std::uint32_t number, bool is_background,
                       const CachedProperties& properties);

/// Returns whether the element is a cell of a WinForms DataGridView.
bool is_data_grid_view_cell(const CachedProperties& properties);

// WPF and XAML name a row by its object's `ToString`, which is usually the name of a class.

/// Returns the texts that the row shows.
std::vector<std::string> shown_texts(const FetchedElement& row);
/// Returns whether `name`, the name of an item of `container`, has the form of such a name.
bool may_be_object_name(std::string_view name, const CachedProperties& container);
/// Returns whether `name` is almost surely such a name, as "Shop.Models.Customer" is.
bool is_type_name(std::string_view name);
/// Returns whether the row has such a name, and shows other texts.
bool has_filler_name(const FetchedElement& row);

}  // namespace deskhand::win
