#include "platform/linux/atspi/read/details.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/format.hpp"
#include "model/node.hpp"
#include "base/text.hpp"
#include "platform/linux/atspi/read/hypertext.hpp"

namespace deskhand::atspi {
namespace {

bool is_pressable(Kind kind) {
  return is_one_of(kind, Kind::PushButton, Kind::ToggleButton, Kind::CheckBox, Kind::RadioButton,
                   Kind::MenuItem, Kind::CheckMenuItem, Kind::RadioMenuItem, Kind::Link,
                   Kind::PushButtonMenu, Kind::Switch);
}

bool has_number(Kind kind) {
  return is_one_of(kind, Kind::Slider, Kind::SpinButton, Kind::Dial, Kind::ProgressBar,
                   Kind::LevelBar);
}

void fetch_content(Conversation& talk, Item& item) {
  talk.get(item.object, text, "CharacterCount", [&talk, &item](Reply& reply) {
    if (reply.failed()) return;
    const std::int32_t length = std::max(0, reply.integer());
    item.content = "";
    item.content_length = static_cast<std::size_t>(length);
    // GTK 4.8 takes an end of -1 for an empty range, so the end is always given.
    const auto append = [&](std::int32_t begin, std::int32_t end) {
      talk.call(
          item.object, text, "GetText",
          [&item](Reply& part) { item.content = item.content.value_or("") + read_text(part); },
          "ii", begin, end);
    };
    constexpr auto half = static_cast<std::int32_t>(longest_node_value / 2);
    if (item.content_length > longest_node_value) {
      append(0, half);
      append(length - half, length);
    } else if (length > 0) {
      append(0, length);
    }
  });
}

/// Chromium 156 can keep a number field's old text until the focus leaves it. This attribute is
/// current, where there is one.
void fetch_value_text(Conversation& talk, Item& item) {
  talk.call(item.object, accessible, "GetAttributes", [&talk, &item](Reply& reply) {
    std::optional<std::string> shown = read_attribute(reply, "valuetext");
    if (shown && shown->size() <= longest_node_value) {
      item.content = std::move(shown);
    } else if (item.interfaces.has(Interface::Text)) {
      fetch_content(talk, item);
    }
  });
}

void fetch_relations(Conversation& talk, Item& item) {
  talk.call(item.object, accessible, "GetRelationSet", [&talk, &item](Reply& reply) {
    if (!reply.enter('a')) return;
    while (reply.enter('r')) {
      const std::uint32_t relation = reply.natural();
      std::vector<Object> others = reply.objects();
      reply.leave();
      if (relation == static_cast<std::uint32_t>(Relation::ControllerFor)) {
        item.controlled = std::move(others);
      } else if (relation == static_cast<std::uint32_t>(Relation::LabelledBy) && !others.empty()) {
        talk.get(others.front(), accessible, "Name", into(item.label));
      }
    }
  });
}

void fetch_choice(Conversation& talk, Item& item, const Object& list) {
  talk.call(
      list, selection, "GetSelectedChild",
      [&talk, &item](Reply& reply) {
        talk.get(reply.object(), accessible, "Name", [&item](Reply& name) {
          if (!name.failed()) item.content = name.text();
        });
      },
      "i", 0);
}

/// ATK gives "access key;path of access keys;accelerator", the last as in <Primary><Shift>s.
std::string spell_accelerator(std::string_view binding) {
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

/// Elsewhere the kind of object says what its actions are.
bool needs_action_name(const Item& item, Toolkit toolkit) {
  if (!item.interfaces.has(Interface::Action)) return false;
  switch (toolkit) {
    case Toolkit::Gtk4: return is_pressable(item.kind);
    case Toolkit::Gtk3:
    case Toolkit::Office:
      return item.kind == Kind::TableCell && !item.interfaces.has(Interface::Text);
    case Toolkit::Qt:
    case Toolkit::Java: return false;
    case Toolkit::Chromium:
    case Toolkit::Gecko:
      if (!item.in_document) return false;
      break;
    case Toolkit::Other: break;
  }
  return !is_pressable(item.kind) && !is_text_field(item) &&
         !is_one_of(item.kind, Kind::Static, Kind::Label, Kind::Paragraph, Kind::TableCell,
                    Kind::Table, Kind::List);
}

}  // namespace

bool is_text_field(const Basics& item) {
  if (is_one_of(item.kind, Kind::Paragraph, Kind::Section)) return item.bits.has(Bit::Editable);
  // Firefox's field with suggestions.
  if (item.kind == Kind::ComboBox)
    return item.bits.has(Bit::Editable) && item.bits.has(Bit::SingleLine) &&
           item.interfaces.has(Interface::Text);
  return is_one_of(item.kind, Kind::Text, Kind::Entry, Kind::PasswordText, Kind::EditBar,
                   Kind::SpinButton, Kind::Terminal);
}

bool has_class_for_name(const Item& item, Toolkit toolkit) {
  if (toolkit != Toolkit::Gtk4 || item.parent == nullptr) return false;
  const std::string& name = item.name;
  if (item.kind == Kind::Label) return name == "GtkLabel";
  const auto is_capital = [](char c) { return c >= 'A' && c <= 'Z'; };
  const auto is_small = [](char c) { return c >= 'a' && c <= 'z'; };
  const auto fits_identifier = [&](char c) {
    return is_capital(c) || is_small(c) || (c >= '0' && c <= '9') || c == '_' || c == '+';
  };
  // A real name of this form, such as "PowerPoint", is found again in the widget's label.
  return std::ranges::all_of(name, fits_identifier) && std::ranges::any_of(name, is_small) &&
         std::ranges::count_if(name, is_capital) >= 2 && is_capital(name.front());
}

void fetch_details(Conversation& talk, Item& item) {
  const Toolkit toolkit = talk.program.toolkit;
  const bool is_unnamed = item.name.empty() || has_class_for_name(item, toolkit);
  const bool is_field = is_text_field(item) || has_number(item.kind) || item.kind == Kind::ComboBox;
  const bool is_control = is_field || is_pressable(item.kind);
  const bool is_prose = is_one_of(item.kind, Kind::Label, Kind::Static, Kind::Paragraph,
                                  Kind::Heading, Kind::Caption, Kind::Section, Kind::TableCell);
  if (toolkit == Toolkit::Chromium && item.kind == Kind::SpinButton) {
    fetch_value_text(talk, item);
  } else if (item.interfaces.has(Interface::Text) && item.kind != Kind::PasswordText &&
             (is_text_field(item) ||
              (is_prose && item.name.empty() && !is_text_block(item, toolkit)))) {
    fetch_content(talk, item);
  }
  if (has_number(item.kind) && item.interfaces.has(Interface::Value)) {
    talk.get(item.object, value, "CurrentValue", [&item](Reply& reply) {
      if (!reply.failed()) item.number = reply.real();
    });
  }
  if (item.kind == Kind::ComboBox && item.interfaces.has(Interface::Selection) &&
      toolkit != Toolkit::Gtk4) {
    fetch_choice(talk, item, item.object);
  } else if (item.kind == Kind::ComboBox && is_browser(toolkit) && !is_text_field(item)) {
    talk.call(
        item.object, accessible, "GetChildAtIndex",
        [&talk, &item](Reply& reply) { fetch_choice(talk, item, reply.object()); }, "i", 0);
  }
  const bool is_idle_tab = item.kind == Kind::PageTab && !item.bits.has(Bit::Selected);
  const bool may_have_label = is_field || is_one_of(item.kind, Kind::CheckBox, Kind::ToggleButton);
  // A browser has worked out each name already.
  if ((!is_browser(toolkit) && ((may_have_label && is_unnamed) || item.kind == Kind::ComboBox)) ||
      (is_idle_tab && toolkit == Toolkit::Gtk4)) {
    fetch_relations(talk, item);
  }
  if (needs_action_name(item, toolkit)) {
    talk.call(item.object, action, "GetName", into(item.first_action), "i", 0);
  }
  if (toolkit == Toolkit::Qt && is_control && is_unnamed) {
    talk.get(item.object, accessible, "Description", into(item.description));
  }
  // Qt 5 has no ids, and logs a warning each time that it is asked for one.
  const bool has_ids = toolkit != Toolkit::Qt || talk.program.major_version >= 6;
  const bool is_label = item.kind == Kind::Label && !item.in_button && !item.in_row;
  if (has_ids && !item.knows_id && !is_foreign(toolkit) && (is_control || is_label)) {
    talk.get(item.object, accessible, "AccessibleId", into(item.id));
  }
}

void fetch_shortcut(Conversation& talk, Item& item) {
  const bool is_item =
      is_one_of(item.kind, Kind::MenuItem, Kind::CheckMenuItem, Kind::RadioMenuItem);
  if (!is_item || item.child_count > 0 || !item.interfaces.has(Interface::Action)) return;
  const bool is_qt = talk.program.toolkit == Toolkit::Qt;
  talk.call(
      item.object, action, "GetKeyBinding",
      [&item, is_qt](Reply& reply) {
        item.shortcut = is_qt ? reply.text() : spell_accelerator(reply.text());
      },
      "i", 0);
}

std::optional<std::int32_t> find_action(Conversation& talk, const Object& object,
                                        ActionNames wanted) {
  constexpr std::int32_t most_actions = 16;
  std::int32_t count = 0;
  talk.get(object, action, "NActions", into(count));
  talk.wait();
  std::vector<std::string> names(static_cast<std::size_t>(std::clamp(count, 0, most_actions)));
  for (std::size_t index = 0; index < names.size(); ++index) {
    talk.call(object, action, "GetName", into(names[index]), "i", static_cast<int>(index));
  }
  talk.wait();
  for (const std::string_view name : wanted) {
    const auto found = std::ranges::find(names, name, fold_case);
    if (found != names.end()) return static_cast<std::int32_t>(found - names.begin());
  }
  return std::nullopt;
}

std::string fetch_text(Conversation& talk, const Object& object) {
  constexpr std::int32_t longest_text = 16 << 20;
  std::int32_t length = -1;
  talk.get(object, text, "CharacterCount", into(length));
  talk.wait();
  if (length < 0) throw Error(Code::Failed, "the control did not give its text", "try again");
  if (length > longest_text) {
    throw Error(Code::TooLarge,
                formatted("the text has {} characters, and the limit is {}", length, longest_text),
                "save it from the program, and read the file");
  }
  std::string content;
  if (length > 0)
    talk.call(
        object, text, "GetText", [&](Reply& reply) { content = read_text(reply); }, "ii", 0,
        length);
  talk.wait();
  return content;
}

}  // namespace deskhand::atspi
