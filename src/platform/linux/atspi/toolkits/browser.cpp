// The quirks that Chromium and Firefox share. They were measured on Chromium 156 and Firefox 153.

#include "base/text.hpp"
#include "platform/linux/atspi/program.hpp"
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

/// A virtual grid has only some of its rows in the page. `aria-rowcount` gives the whole number,
/// or -1 if the page does not know the number.
void count_unmade_rows(CallBatch& batch, RawNode& raw) {
  if (!raw.in_document || !is_one_of(raw.atspi_role, AtspiRole::Table, AtspiRole::TreeTable))
    return;
  batch.call(raw.object, accessible, "GetAttributes", [&batch, &raw](Reply& reply) {
    const auto claimed = parse_integer(read_attribute(reply, "rowcount").value_or(""));
    if (!claimed) return;
    batch.get(raw.object, table, "NRows", [&raw, total = *claimed](Reply& made) {
      const std::int64_t missing = total - made.integer();
      // A page may count a row of headers that is in another table.
      if (total < 0 || missing > 1)
        raw.unmade_rows = total < 0 ? 1 : static_cast<std::size_t>(missing);
    });
  });
}

/// No request reaches a row that the page has not made, so such a grid has no numbered rows.
void add_unmade_rows(const RawNode& raw, Node& node) {
  if (raw.unmade_rows == 0) return;
  node.unread += raw.unmade_rows;
  node.row_count = 0;
}

}  // namespace

Quirks make_quirks() {
  Quirks quirks;
  quirks.states_show_what_is_offscreen = true;
  quirks.names_include_labels = true;
  quirks.named_buttons_are_leaves = true;
  quirks.reads_target_alone = true;
  quirks.needs_action_name = may_be_clickable_element;
  quirks.visibility_rules = {place_closed_option};
  quirks.hit_test_is_approximate = true;
  quirks.fetch_own_details = {count_unmade_rows};
  quirks.node_fixes = {add_unmade_rows};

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
