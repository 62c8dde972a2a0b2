// The quirks of Chromium and Electron, in addition to those in browser.cpp. They were measured on
// Chromium 156, and no later fix is known.

#include <algorithm>

#include "base/text.hpp"
#include "platform/linux/atspi/read/hypertext.hpp"
#include "platform/linux/atspi/toolkits/toolkit.hpp"

namespace deskhand::atspi::chromium {
namespace {

/// Sets `raw.label` to the text of a `<label>` or `<legend>`, unless that has more than text and
/// the control itself.
void fetch_label_text(CallBatch& batch, RawNode& raw, const Object& label) {
  const auto keep_text = [&raw, label](Reply& reply) {
    const std::vector<std::string> runs = split_at_objects(read_text(reply));
    const std::size_t own_objects = raw.parent->object == label ? 1 : 0;
    if (runs.size() == own_objects + 1) raw.label = trim(join(runs, ""));
  };
  batch.call(label, accessible, "GetRole", [&batch, label, keep_text](Reply& reply) {
    if (read_role(reply) == AtspiRole::Label)
      batch.call(label, text, "GetText", keep_text, "ii", 0, -1);
  });
}

void fetch_label(CallBatch& batch, RawNode& raw) {
  if (!raw.in_document || raw.name.empty() ||
      !is_one_of(raw.atspi_role, AtspiRole::Panel, AtspiRole::CheckBox, AtspiRole::RadioButton,
                 AtspiRole::Entry, AtspiRole::PasswordText, AtspiRole::SpinButton,
                 AtspiRole::Slider, AtspiRole::ComboBox))
    return;
  batch.call(raw.object, accessible, "GetRelationSet", [&batch, &raw](Reply& reply) {
    if (!reply.enter('a')) return;
    while (reply.enter('r')) {
      const bool is_label = reply.natural() == static_cast<std::uint32_t>(Relation::LabelledBy);
      const std::vector<Object> others = reply.objects();
      reply.leave();
      if (is_label && others.size() == 1) fetch_label_text(batch, raw, others.front());
    }
  });
}

/// A control keeps its old name when a script replaces the text of its `<label>`. So does a
/// `<fieldset>` with its `<legend>`.
void rename_after_labels(std::deque<RawNode>& raw_nodes) {
  const auto letters_of = [](const std::string& name) {
    std::string letters = fold_case(name);
    std::erase_if(letters, [](char byte) { return byte == ' ' || byte == '\n'; });
    return letters;
  };
  for (RawNode& raw : raw_nodes) {
    if (!raw.label.empty() && letters_of(raw.label) != letters_of(raw.name)) raw.name = raw.label;
  }
}

/// A `<span>` that has an id or a style has the role of a `<div>`, although it is a part of the
/// sentence around it.
void find_inline_section(CallBatch& batch, RawNode& raw) {
  if (raw.atspi_role != AtspiRole::Section || !raw.name.empty() || raw.child_count == 0 ||
      !raw.parent->is_block ||
      raw.atspi_states.has_any({AtspiState::Editable, AtspiState::Focusable}))
    return;
  const std::vector<std::string> runs = split_at_objects(raw.parent->content.value_or(""));
  if (std::ranges::all_of(runs, &std::string::empty)) return;
  batch.call(raw.object, accessible, "GetAttributes", [&raw](Reply& reply) {
    if (read_attribute(reply, "display").value_or("").starts_with("inline"))
      raw.atspi_role = AtspiRole::Static;
  });
}

/// A read-only field lacks ENABLED, as a disabled field does. A disabled field is not FOCUSABLE.
void enable_read_only_field(const RawNode& raw, Node& node) {
  if (node.role != Role::Edit || !raw.atspi_states.has(AtspiState::ReadOnly) ||
      !raw.atspi_states.has(AtspiState::Focusable))
    return;
  node.states.set(State::Disabled, false);
  node.states.set(State::ReadOnly);
}

}  // namespace

Quirks make_quirks() {
  Quirks quirks = browser::make_quirks();
  // The cache holds thousands of objects that are out of sight, and only a search needs them.
  quirks.cache_use = CacheUse::ForSearches;
  quirks.lists_text_runs_as_children = true;
  // A number field can keep its old text until the focus leaves it.
  quirks.prefers_value_text = true;
  quirks.scrolls_by_actions = true;
  quirks.fetch_own_details.push_back(fetch_label);
  quirks.fetch_own_details.push_back(find_inline_section);
  quirks.node_fixes.push_back(enable_read_only_field);
  quirks.walk_fixes = {rename_after_labels};
  // The caret shows whether a release still does this.
  quirks.converts_selection_twice = true;
  quirks.selects_by_toggling = true;
  return quirks;
}

}  // namespace deskhand::atspi::chromium
