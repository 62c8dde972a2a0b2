#include "platform/linux/atspi/read/details.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "model/node.hpp"
#include "platform/linux/atspi/read/hypertext.hpp"
#include "platform/linux/atspi/text/selection.hpp"
#include "platform/native_action_name.hpp"

namespace deskhand::atspi {
namespace {

bool has_number(AtspiRole atspi_role) {
  return is_one_of(atspi_role, AtspiRole::Slider, AtspiRole::SpinButton, AtspiRole::Dial,
                   AtspiRole::ProgressBar, AtspiRole::LevelBar);
}

void fetch_content(CallBatch& batch, RawNode& raw) {
  batch.get(raw.object, text, "CharacterCount", [&batch, &raw](Reply& reply) {
    if (reply.failed()) return;
    const std::int32_t length = std::max(0, reply.integer());
    raw.content = "";
    raw.content_length = static_cast<std::size_t>(length);
    // The end is always explicit, because an end of -1 gives an empty text in GTK 4.8.
    const auto append = [&](std::int32_t begin, std::int32_t end) {
      fetch_range(batch, raw.object, begin, end, [&raw, begin](const std::string& part) {
        raw.content =
            begin == 0 ? part + raw.content.value_or("") : raw.content.value_or("") + part;
      });
    };
    constexpr auto half = static_cast<std::int32_t>(max_node_value_length / 2);
    if (raw.content_length > max_node_value_length) {
      append(0, half);
      append(length - half, length);
    } else if (length > 0) {
      append(0, length);
    }
  });
}

/// Uses the "valuetext" attribute if the object has it, and the object's text otherwise.
void fetch_value_text(CallBatch& batch, RawNode& raw) {
  batch.call(raw.object, accessible, "GetAttributes", [&batch, &raw](Reply& reply) {
    std::optional<std::string> shown = read_attribute(reply, "valuetext");
    if (shown && shown->size() <= max_node_value_length) {
      raw.content = std::move(shown);
    } else if (raw.interfaces.has(Interface::Text)) {
      fetch_content(batch, raw);
    }
  });
}

void fetch_relations(CallBatch& batch, RawNode& raw) {
  batch.call(raw.object, accessible, "GetRelationSet", [&batch, &raw](Reply& reply) {
    if (!reply.enter('a')) return;
    while (reply.enter('r')) {
      const std::uint32_t relation = reply.natural();
      std::vector<Object> others = reply.objects();
      reply.leave();
      if (relation == static_cast<std::uint32_t>(Relation::ControllerFor)) {
        raw.controlled = std::move(others);
      } else if (relation == static_cast<std::uint32_t>(Relation::LabelledBy) && !others.empty()) {
        batch.get(others.front(), accessible, "Name", into(raw.label));
      }
    }
  });
}

void fetch_selected_name(CallBatch& batch, RawNode& raw, const Object& list) {
  batch.call(
      list, selection, "GetSelectedChild",
      [&batch, &raw](Reply& reply) {
        batch.get(reply.object(), accessible, "Name", [&raw](Reply& name) {
          if (!name.failed()) raw.content = name.text();
        });
      },
      "i", 0);
}

void fetch_combo_box_choice(CallBatch& batch, RawNode& raw) {
  if (raw.interfaces.has(Interface::Selection) && batch.quirks.combo_box_reports_choice) {
    fetch_selected_name(batch, raw, raw.object);
  } else if (batch.quirks.combo_box_list_reports_choice && !is_text_field(raw)) {
    batch.call(
        raw.object, accessible, "GetChildAtIndex",
        [&batch, &raw](Reply& reply) { fetch_selected_name(batch, raw, reply.object()); }, "i", 0);
  }
}

std::vector<std::string> written_action_names(CallBatch& batch, const Object& object,
                                              std::int32_t max_actions) {
  std::int32_t count = 0;
  batch.get(object, action, "NActions", into(count));
  batch.wait();
  // `GetActions` would need only one call, but it gives translated names.
  std::vector<std::string> names(static_cast<std::size_t>(std::clamp(count, 0, max_actions)));
  for (std::size_t index = 0; index < names.size(); ++index) {
    batch.call(object, action, "GetName", into(names[index]), "i", static_cast<int>(index));
  }
  batch.wait();
  return names;
}

/// The names of a date's parts are translated, but their ranges tell them apart.
void fetch_date_part(CallBatch& batch, RawNode& raw) {
  if (raw.atspi_role != AtspiRole::SpinButton || !raw.has_ancestor(AtspiRole::DateEditor, 4))
    return;
  batch.get(raw.object, value, "MaximumValue", [&raw](Reply& reply) {
    const double maximum = reply.real();
    if (maximum > 1000) raw.date_part = DatePart::Year;
    if (maximum == 31) raw.date_part = DatePart::Day;
    if (maximum == 12) raw.date_part = DatePart::Month;
    if (maximum == 23) raw.date_part = DatePart::Hour;
    if (maximum == 59) raw.date_part = DatePart::MinuteOrSecond;
    if (maximum == 2) raw.date_part = DatePart::HalfOfDay;
  });
}

void fetch_selected_text(CallBatch& batch, RawNode& raw) {
  if (!raw.atspi_states.has(AtspiState::Focused) || !raw.interfaces.has(Interface::Text) ||
      raw.atspi_role == AtspiRole::PasswordText ||
      (!is_text_field(raw) && raw.atspi_role != AtspiRole::Heading))
    return;
  fetch_selection(batch, raw.object, [&batch, &raw](NativeSelection selected) {
    const std::int32_t length =
        std::min<std::int32_t>(selected.end - selected.begin, max_selected_length);
    if (length == 0) return;
    fetch_range(
        batch, raw.object, selected.begin, selected.begin + length,
        [&raw](const std::string& part) { raw.selected_text = join(split_at_objects(part), ""); });
  });
}

/// A key binding has the form "access key;path of access keys;accelerator". This function turns an
/// accelerator such as "<Primary><Shift>s" into "Ctrl+Shift+S".
std::string format_accelerator(std::string_view binding) {
  const std::vector<std::string_view> parts = split(binding, ';');
  std::string_view rest = parts.size() >= 3 ? parts[2] : "";
  std::string keys;
  while (rest.starts_with('<') && rest.find('>') != std::string_view::npos) {
    const std::string_view modifier = rest.substr(1, rest.find('>') - 1);
    keys += formatted("{}+", modifier == "Primary" || modifier == "Control" ? "Ctrl" : modifier);
    rest.remove_prefix(modifier.size() + 2);
  }
  std::string key(rest);
  std::erase(key, '_');
  if (!key.empty() && key.front() >= 'a' && key.front() <= 'z')
    key.front() = static_cast<char>(key.front() - 'a' + 'A');
  return key.empty() ? "" : keys + key;
}

}  // namespace

bool is_text_field(const CachedItem& raw) {
  if (is_one_of(raw.atspi_role, AtspiRole::Paragraph, AtspiRole::Section))
    return raw.atspi_states.has(AtspiState::Editable);
  // A text field with suggestions can have the role of a combo box.
  if (raw.atspi_role == AtspiRole::ComboBox)
    return raw.atspi_states.has(AtspiState::Editable) &&
           raw.atspi_states.has(AtspiState::SingleLine) && raw.interfaces.has(Interface::Text);
  return is_one_of(raw.atspi_role, AtspiRole::Text, AtspiRole::Entry, AtspiRole::PasswordText,
                   AtspiRole::EditBar, AtspiRole::SpinButton, AtspiRole::Terminal);
}

bool is_pressable(AtspiRole atspi_role) {
  return is_one_of(atspi_role, AtspiRole::PushButton, AtspiRole::ToggleButton, AtspiRole::CheckBox,
                   AtspiRole::RadioButton, AtspiRole::MenuItem, AtspiRole::CheckMenuItem,
                   AtspiRole::RadioMenuItem, AtspiRole::Link, AtspiRole::PushButtonMenu,
                   AtspiRole::Switch);
}

bool is_icon_view(const CachedItem& raw) {
  return raw.atspi_role == AtspiRole::LayeredPane && raw.interfaces.has(Interface::Selection);
}

bool may_have_custom_action(const RawNode& raw) {
  return !is_pressable(raw.atspi_role) && !is_text_field(raw) &&
         !is_one_of(raw.atspi_role, AtspiRole::Static, AtspiRole::Label, AtspiRole::Paragraph,
                    AtspiRole::TableCell, AtspiRole::Table, AtspiRole::List);
}

void fetch_details(CallBatch& batch, RawNode& raw) {
  const Quirks& quirks = batch.quirks;
  const bool is_unnamed = raw.name.empty() || quirks.has_placeholder_name(raw);
  const bool is_field =
      is_text_field(raw) || has_number(raw.atspi_role) || raw.atspi_role == AtspiRole::ComboBox;
  const bool is_control = is_field || is_pressable(raw.atspi_role);
  const bool is_prose = is_one_of(raw.atspi_role, AtspiRole::Label, AtspiRole::Static,
                                  AtspiRole::Paragraph, AtspiRole::Heading, AtspiRole::Caption,
                                  AtspiRole::Section, AtspiRole::TableCell, AtspiRole::Icon);
  if (quirks.prefers_value_text && raw.atspi_role == AtspiRole::SpinButton) {
    fetch_value_text(batch, raw);
  } else if (raw.interfaces.has(Interface::Text) && raw.atspi_role != AtspiRole::PasswordText &&
             (is_text_field(raw) ||
              (is_prose && raw.name.empty() && !is_text_block(raw, quirks)))) {
    fetch_content(batch, raw);
  }
  fetch_selected_text(batch, raw);
  if (raw.atspi_role == AtspiRole::PasswordText && raw.interfaces.has(Interface::Text)) {
    batch.get(raw.object, text, "CharacterCount", [&raw](Reply& reply) {
      if (!reply.failed())
        raw.content_length = static_cast<std::size_t>(std::max(0, reply.integer()));
    });
  }
  if (has_number(raw.atspi_role) && raw.interfaces.has(Interface::Value)) {
    batch.get(raw.object, value, "CurrentValue", [&raw](Reply& reply) {
      if (!reply.failed()) raw.number = reply.real();
    });
  }
  fetch_date_part(batch, raw);
  if (raw.atspi_role == AtspiRole::ComboBox) fetch_combo_box_choice(batch, raw);
  const bool may_have_label =
      is_field || is_one_of(raw.atspi_role, AtspiRole::CheckBox, AtspiRole::ToggleButton);
  const bool needs_label = (may_have_label && is_unnamed) || raw.atspi_role == AtspiRole::ComboBox;
  if ((needs_label && !quirks.names_include_labels) || quirks.needs_relations(raw))
    fetch_relations(batch, raw);
  if (raw.interfaces.has(Interface::Action) && quirks.needs_action_name(raw)) {
    batch.call(raw.object, action, "GetName", into(raw.first_action), "i", 0);
  }
  for (const auto fetch : quirks.fetch_own_details) fetch(batch, raw);
  // Without `GetAll`, a description costs a call, so only a control without a name gets that call.
  if (!quirks.supports_get_all && is_control && is_unnamed) {
    batch.get(raw.object, accessible, "Description", into(raw.description));
  }
  const bool is_label = raw.atspi_role == AtspiRole::Label && !raw.in_button && !raw.in_row;
  if (quirks.has_ids && !raw.knows_id && (is_control || is_label)) {
    batch.get(raw.object, accessible, "AccessibleId", into(raw.id));
  }
}

void fetch_shortcut(CallBatch& batch, RawNode& raw) {
  const bool is_item = is_one_of(raw.atspi_role, AtspiRole::MenuItem, AtspiRole::CheckMenuItem,
                                 AtspiRole::RadioMenuItem);
  if (is_item && batch.quirks.shortcut_in_attributes != nullptr) {
    batch.call(raw.object, accessible, "GetAttributes", [&batch, &raw](Reply& reply) {
      raw.shortcut = batch.quirks.shortcut_in_attributes(reply);
    });
    return;
  }
  if (!is_item || raw.child_count > 0 || !raw.interfaces.has(Interface::Action)) return;
  const bool is_plain = batch.quirks.has_plain_key_bindings;
  batch.call(
      raw.object, action, "GetKeyBinding",
      [&raw, is_plain](Reply& reply) {
        raw.shortcut = is_plain ? reply.text() : format_accelerator(reply.text());
      },
      "i", 0);
}

std::vector<std::string> fetch_action_names(CallBatch& batch, const Object& object) {
  std::vector<std::string> names = written_action_names(batch, object, 16);
  for (std::string& name : names) name = lower_case(name);
  return names;
}

std::vector<std::string> native_action_names(CallBatch& batch, const Object& object) {
  std::vector<std::string> names = written_action_names(batch, object, 200);
  for (std::string& name : names) name = native_action_name(name);
  return names;
}

std::optional<std::int32_t> find_action(const std::vector<std::string>& names, ActionNames wanted) {
  for (const std::string_view name : wanted) {
    const auto found = std::ranges::find(names, name);
    if (found != names.end()) return static_cast<std::int32_t>(found - names.begin());
  }
  return std::nullopt;
}

void fetch_range(CallBatch& batch, const Object& object, std::int32_t begin, std::int32_t end,
                 std::function<void(std::string)> done) {
  const auto on_text = [&batch, object, begin, end, done = std::move(done)](Reply& reply) {
    std::string content = read_text(reply);
    if (!content.empty() || begin >= end || reply.failed() ||
        !batch.quirks.garbles_astral_characters) {
      done(std::move(content));
      return;
    }
    // Such a toolkit gives nothing for a text with an emoji, but gives each UTF-16 unit.
    const auto units = std::make_shared<std::u16string>();
    for (std::int32_t offset = begin; offset < end; ++offset) {
      batch.call(
          object, text, "GetCharacterAtOffset",
          [units, done, is_last = offset + 1 == end](Reply& unit) {
            *units += static_cast<char16_t>(unit.integer());
            if (is_last) done(utf16_to_utf8(*units));
          },
          "i", offset);
    }
  };
  batch.call(object, text, "GetText", on_text, "ii", begin, end);
}

std::string fetch_text(CallBatch& batch, const Object& object) {
  constexpr std::int32_t max_text_length = 16 << 20;
  std::int32_t length = -1;
  batch.get(object, text, "CharacterCount", into(length));
  batch.wait();
  if (length < 0) throw Error(Code::Failed, "the control did not give its text", "try again");
  if (length > max_text_length) {
    throw Error(
        Code::TooLarge,
        formatted("the text has {} characters, and the limit is {}", length, max_text_length),
        "save it from the program, and read the file");
  }
  std::string content;
  if (length > 0)
    fetch_range(batch, object, 0, length, [&](std::string whole) { content = std::move(whole); });
  batch.wait();
  return content;
}

}  // namespace deskhand::atspi
