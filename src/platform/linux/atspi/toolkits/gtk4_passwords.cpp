// Finds the masked entries of GTK 4. Only a `GtkPasswordEntry` has the role of a password field.
// Any other masked entry has the role of a plain entry, and most give their clear text (4.18).

#include <algorithm>

#include "base/text.hpp"
#include "model/trait.hpp"
#include "platform/linux/atspi/program.hpp"
#include "platform/linux/atspi/toolkits/gtk4.hpp"

namespace deskhand::atspi::gtk4 {
namespace {

bool is_one_line_entry(const RawNode& raw) {
  return is_one_of(raw.atspi_role, AtspiRole::Text, AtspiRole::Entry) &&
         raw.interfaces.has(Interface::Text) && !raw.atspi_states.has(AtspiState::MultiLine);
}

/// `GetStringAtOffset` answers from what the entry draws. It crashes a program's own editable
/// widget that has no `GtkText` inside, and such a widget lacks the action of GTK's entries.
void fetch_drawn_character(CallBatch& batch, RawNode& raw) {
  if (!is_one_line_entry(raw)) return;
  batch.call(
      raw.object, action, "GetName",
      [&batch, &raw](Reply& name) {
        if (name.text() != "activate") return;
        constexpr std::uint32_t by_character = 0;
        batch.call(raw.object, text, "GetStringAtOffset", into(raw.first_drawn_character), "iu", 0,
                   by_character);
      },
      "i", 0);
}

/// The `GtkText` of an `AdwPasswordEntryRow` gives what it draws as its text.
bool is_masked(const RawNode& raw) {
  const std::string content = raw.content.value_or("");
  if (content.empty()) return false;
  const auto is_bullet = [](char32_t c) { return c == U'●' || c == U'•' || c == U'∗'; };
  return !content.starts_with(raw.first_drawn_character) ||
         std::ranges::all_of(decode_utf8(content), is_bullet);
}

void give_masked_entries_their_role(std::deque<RawNode>& raw_nodes) {
  for (RawNode& raw : raw_nodes) {
    if (!is_one_line_entry(raw) || !is_masked(raw)) continue;
    raw.atspi_role = AtspiRole::PasswordText;
    raw.content.reset();
  }
}

/// An empty entry gives no sign of whether it would mask its text.
void treat_entries_as_possible_passwords(const RawNode& raw, Node& node) {
  if (node.role == Role::Edit && !raw.atspi_states.has(AtspiState::MultiLine))
    node.traits.set(Trait::MaybeMasked);
}

}  // namespace

void add_password_quirks(Quirks& quirks) {
  quirks.fetch_own_details.push_back(fetch_drawn_character);
  quirks.walk_fixes.push_back(give_masked_entries_their_role);
  quirks.node_fixes.push_back(treat_entries_as_possible_passwords);
}

}  // namespace deskhand::atspi::gtk4
