// The quirks of Firefox, in addition to those in browser.cpp. They were measured on Firefox 153,
// and no later fix is known.

#include "platform/linux/atspi/toolkits/toolkit.hpp"

namespace deskhand::atspi::gecko {
namespace {

/// The list of a closed combo box claims to be showing.
std::optional<Visibility> place_closed_list(const RawNode& raw) {
  if (raw.parent->atspi_role == AtspiRole::ComboBox &&
      !raw.parent->atspi_states.has(AtspiState::Expanded))
    return Visibility::InClosedMenu;
  return std::nullopt;
}

/// The action of an option shows that option as chosen, but the page gets no event.
void remove_option_actions(const RawNode& raw, Node& node) {
  if (raw.in_document && node.role == Role::MenuItem && raw.has_ancestor(AtspiRole::ComboBox, 2))
    node.actions = {};
}

/// The parts of a date have no ranges, so only their English names tell them apart.
void find_date_part(const RawNode& raw, Node& node) {
  if (!raw.has_ancestor(AtspiRole::DateEditor, 4)) return;
  for (const auto& [name, part] : {std::pair{"Year", DatePart::Year},
                                   {"Month", DatePart::Month},
                                   {"Day", DatePart::Day},
                                   {"Hours", DatePart::Hour},
                                   {"Minutes", DatePart::MinuteOrSecond},
                                   {"Seconds", DatePart::MinuteOrSecond},
                                   {"AM/PM", DatePart::HalfOfDay}}) {
    if (raw.name == name) node.date_part = part;
  }
}

}  // namespace

Quirks make_quirks(std::string_view program_name) {
  Quirks quirks = browser::make_quirks();
  quirks.visibility_rules.push_back(place_closed_list);
  quirks.node_fixes.push_back(remove_option_actions);
  quirks.ignores_set_text = true;
  quirks.node_fixes.push_back(find_date_part);
  // This is an element with `display: contents`, such as Thunderbird's form for a contact.
  quirks.boxless_containers_lack_showing = true;
  // Thunderbird shows its calendar and its dialogs without a page.
  quirks.main_window_shows_a_page = program_name != "Thunderbird";
  return quirks;
}

}  // namespace deskhand::atspi::gecko
