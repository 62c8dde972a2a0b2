#include "platform/linux/atspi_details.hpp"

#include <algorithm>

#include "model/error.hpp"
#include "model/format.hpp"
#include "model/node.hpp"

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
          [&item](Reply& part) { item.content = item.content.value_or("") + part.text(); }, "ii",
          begin, end);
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

void fetch_choice(Conversation& talk, Item& item) {
  talk.call(
      item.object, selection, "GetSelectedChild",
      [&talk, &item](Reply& reply) {
        talk.get(reply.object(), accessible, "Name", [&item](Reply& name) {
          if (!name.failed()) item.content = name.text();
        });
      },
      "i", 0);
}

/// Elsewhere the kind of object says what its actions are.
bool needs_action_name(const Item& item, Toolkit toolkit) {
  if (!item.interfaces.has(Interface::Action)) return false;
  switch (toolkit) {
    case Toolkit::Gtk4: return is_pressable(item.kind);
    case Toolkit::Gtk3:
      return item.kind == Kind::TableCell && !item.interfaces.has(Interface::Text);
    case Toolkit::Qt: return false;
    case Toolkit::Other: break;
  }
  return !is_pressable(item.kind) && !is_text_field(item) &&
         !is_one_of(item.kind, Kind::Static, Kind::Label, Kind::Paragraph, Kind::TableCell);
}

}  // namespace

bool is_text_field(const Basics& item) {
  if (is_one_of(item.kind, Kind::Paragraph, Kind::Section)) return item.bits.has(Bit::Editable);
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
  if (item.interfaces.has(Interface::Text) && item.kind != Kind::PasswordText &&
      (is_text_field(item) || (is_prose && item.name.empty()))) {
    fetch_content(talk, item);
  }
  if (has_number(item.kind) && item.interfaces.has(Interface::Value)) {
    talk.get(item.object, value, "CurrentValue", [&item](Reply& reply) {
      if (!reply.failed()) item.number = reply.real();
    });
  }
  if (item.kind == Kind::ComboBox && item.interfaces.has(Interface::Selection) &&
      toolkit != Toolkit::Gtk4) {
    fetch_choice(talk, item);
  }
  const bool is_idle_tab = item.kind == Kind::PageTab && !item.bits.has(Bit::Selected);
  const bool may_have_label = is_field || is_one_of(item.kind, Kind::CheckBox, Kind::ToggleButton);
  if ((may_have_label && is_unnamed) || item.kind == Kind::ComboBox ||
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
  if (has_ids && item.id.empty() && toolkit != Toolkit::Other && (is_control || is_label)) {
    talk.get(item.object, accessible, "AccessibleId", into(item.id));
  }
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
  if (length > 0) talk.call(object, text, "GetText", into(content), "ii", 0, length);
  talk.wait();
  return content;
}

}  // namespace deskhand::atspi
