// What the files of GTK 4's quirks share.
#pragma once

#include "platform/linux/atspi/toolkits/toolkit.hpp"

namespace deskhand::atspi::gtk4 {

/// The release that rewrote the Component interface (commit f30c3d8133).
inline constexpr Version new_geometry{4, 13, 7};

// Each of these is defined in the file that is named after its subject.
void add_list_quirks(Quirks& quirks, Version version);
void add_name_quirks(Quirks& quirks, Version version);
void add_password_quirks(Quirks& quirks);
void add_adwaita_quirks(Quirks& quirks, Version version);

/// Returns the labels that are shown inside `raw`, in the order of the tree. The labels in a
/// popover of `raw` do not count.
std::vector<const RawNode*> labels_in(const RawNode& raw);

/// Returns the open popover of a widget, or null.
const RawNode* popover_in(const RawNode& raw);

}  // namespace deskhand::atspi::gtk4
