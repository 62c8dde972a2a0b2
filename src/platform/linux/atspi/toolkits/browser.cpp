// The quirks that Chromium and Firefox share. They were measured on Chromium 156 and Firefox 153.

#include "platform/linux/atspi/read/visibility.hpp"
#include "platform/linux/atspi/toolkits/toolkit.hpp"

namespace deskhand::atspi::browser {
namespace {

/// The options of a closed `<select>` lack VISIBLE.
std::optional<Visibility> place_closed_option(const RawNode& raw) {
  if (is_option_not_showing(raw)) return Visibility::InClosedMenu;
  return std::nullopt;
}

/// A page can make any element clickable. The browser's own controls have fitting roles.
bool may_be_clickable_element(const RawNode& raw) {
  return raw.in_document && may_have_custom_action(raw);
}

}  // namespace

Quirks make_quirks() {
  Quirks quirks;
  quirks.states_show_what_is_offscreen = true;
  quirks.names_include_labels = true;
  quirks.named_buttons_are_leaves = true;
  quirks.needs_action_name = may_be_clickable_element;
  quirks.visibility_rules = {place_closed_option};
  quirks.hit_test_is_approximate = true;

  quirks.has_hypertext_documents = true;
  quirks.has_text_blocks = true;
  quirks.combo_box_list_reports_choice = true;
  quirks.ignores_set_number = true;
  quirks.main_window_shows_a_page = true;

  // Chromium updates its tree every 150 ms, and every 350 ms while a page loads.
  quirks.tree_lag = Duration{350};
  quirks.selects_by_action = true;
  return quirks;
}

}  // namespace deskhand::atspi::browser
