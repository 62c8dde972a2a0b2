#include "platform/darwin/ax/read/node.hpp"

#include <algorithm>
#include <array>
#include <ctime>

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/trait.hpp"
#include "platform/darwin/ax/roles.hpp"
#include "platform/darwin/devices/keyboard_layout.hpp"

namespace deskhand::mac {
namespace {

bool is_secure(const Attributes& about) {
  return about.text("AXRole") == "AXSecureTextField" ||
         about.text("AXSubrole") == "AXSecureTextField";
}

std::size_t announced_length(const Attributes& about) {
  return static_cast<std::size_t>(
      std::clamp(about["AXNumberOfCharacters"].number().value_or(0), 0.0, 1e9));
}

/// The value of a label or a field in a row can say which record the row stands for.
bool has_identifying_value(const Attributes& about) {
  return is_any(about.text("AXRole"), {"AXStaticText", "AXTextField"}) && !is_secure(about) &&
         announced_length(about) <= max_node_value_length && !about.is_true("AXFocused");
}

std::string local_time_of(const Value& date) {
  // CoreFoundation counts seconds from the year 2001.
  constexpr double seconds_since_1970 = 978'307'200;
  const auto seconds = static_cast<std::time_t>(
      std::clamp(CFDateGetAbsoluteTime(date.get()) + seconds_since_1970, -1e11, 1e11));
  std::tm parts{};
  std::array<char, 64> text{};
  return {text.data(), localtime_r(&seconds, &parts) == nullptr
                           ? 0
                           : std::strftime(text.data(), text.size(), "%Y-%m-%d %H:%M", &parts)};
}

std::optional<std::string> value_as_text(const Value& value) {
  if (const std::optional<double> number = value.number()) return formatted("{:.10g}", *number);
  return value.is(CFDateGetTypeID()) ? local_time_of(value) : value.text();
}

void read_value(const AxElement& element, const Attributes& about, Node& node) {
  constexpr auto half = static_cast<CFIndex>(max_node_value_length / 2);
  const std::size_t length = announced_length(about);
  if (length > max_node_value_length) {
    const auto part = [&](CFIndex start) {
      return element.attribute_for("AXStringForRange", boxed_range({start, half})).text();
    };
    const std::optional<std::string> start = part(0);
    const std::optional<std::string> end = part(static_cast<CFIndex>(length) - half);
    node.value = start && end ? *start + *end : element.attribute("AXValue").text();
  } else {
    node.value = value_as_text(about["AXValue"]);
  }
  // An empty field may have no value at all.
  if (!node.value && node.role == Role::Edit) node.value = "";
  if (!node.value) return;
  const std::size_t count = character_count(*node.value);
  node.value_length = length > max_node_value_length ? length : count;
  if (count > max_node_value_length)
    node.value =
        formatted("{}{}", slice(*node.value, 0, half), slice(*node.value, count - half, count));
}

std::string shortcut_of(const Attributes& item) {
  const std::optional<double> code = item["AXMenuItemCmdVirtualKey"].number();
  const std::optional<Key> named =
      code && *code > 0 && *code < 128 ? key_with_code(static_cast<KeyCode>(*code)) : std::nullopt;
  const std::u32string characters = decode_utf8(item.text("AXMenuItemCmdChar"));
  if (!named && (characters.size() != 1 || characters.front() < U' ')) return {};
  const auto modifiers = static_cast<std::uint32_t>(
      std::clamp(item["AXMenuItemCmdModifiers"].number().value_or(0), 0.0, 255.0));
  const auto prefix = [&](std::uint32_t flag, const char* name) {
    return (modifiers & flag) != 0 ? name : "";
  };
  return formatted("{}{}{}{}{}", prefix(kAXMenuItemModifierControl, "Ctrl+"),
                   prefix(kAXMenuItemModifierOption, "Option+"),
                   prefix(kAXMenuItemModifierShift, "Shift+"),
                   (modifiers & kAXMenuItemModifierNoCommand) != 0 ? "" : "Cmd+",
                   to_string(Chord{{}, named ? *named : Key(characters.front())}));
}

class NodeMaker {
 public:
  NodeMaker(const AxElement& element, const Attributes& about, const Surroundings& around)
      : element_(element),
        about_(about),
        around_(around),
        role_(about.text("AXRole")),
        subrole_(about.text("AXSubrole")) {}

  Node make() && {
    node_.role = role_for(role_, subrole_, around_.owner_role);
    node_.bounds = about_.bounds();
    // In a row, a field that nobody edits is the row's text, such as a file's name. The field of a
    // form that is built from rows has a label or a placeholder.
    if (role_ == "AXTextField" && around_.in_native_row && has_identifying_value(about_) &&
        !about_.text("AXValue").empty() && about_.text("AXPlaceholderValue").empty() &&
        !element_.sibling(about_["AXTitleUIElement"]))
      node_.role = Role::Text;
    const bool has_children = !about_["AXChildren"].items().empty();
    if (!has_children && role_ == "AXCell") node_.role = Role::DataItem;
    if (!has_children && role_ == "AXHeading") node_.role = Role::Text;
    set_names();
    node_.states.set(State::Focused, about_.is_true("AXFocused"));
    node_.states.set(State::Required, about_.is_true("AXRequired"));
    node_.states.set(State::Invalid, !is_any(about_.text("AXInvalid"), {"", "false"}));
    node_.states.set(State::Modal, node_.role == Role::Window &&
                                       (about_.is_true("AXModal") || role_ == "AXSheet"));
    node_.traits.set(Trait::Floating, is_any(role_, {"AXPopover", "AXDrawer"}));
    node_.traits.set(
        Trait::Notification,
        is_any(subrole_, {"AXNotificationCenterBanner", "AXNotificationCenterAlert",
                          "AXNotificationCenterBannerStack", "AXNotificationCenterAlertStack"}));
    node_.traits.set(Trait::OwnLine, role_ == "AXHeading" || around_.owner_role == "AXHeading");
    set_by_role(has_children);
    node_.states.set(State::Disabled, about_["AXEnabled"].flag() == false && is_control(node_));
    return std::move(node_);
  }

 private:
  void set_names() {
    const bool is_named_by_value =
        Roles{Role::Text, Role::ListItem, Role::MenuItem}.has(node_.role);
    if (is_named_by_value && role_ != "AXHeading" && !is_secure(about_))
      node_.name = role_ == "AXStaticText" ? value_as_text(about_["AXValue"]).value_or("")
                                           : about_.text("AXValue");
    if (node_.name.empty() || (node_.role == Role::MenuItem && !about_.text("AXTitle").empty()))
      node_.name = about_.text("AXTitle");
    if (node_.name.empty()) node_.name = about_.text("AXDescription");
    // The text of a heading is its child.
    if (role_ == "AXHeading" && node_.role == Role::Pane) node_.name.clear();
    node_.description = about_.text("AXHelp");
    node_.id = about_.text(around_.in_page ? "AXDOMIdentifier" : "AXIdentifier");
    // AppKit numbers the views of a nib file itself.
    if (node_.id.starts_with("_NS:")) node_.id.clear();
    // These are the ids by which the engine knows the parts of a notification.
    if (around_.in_notification && node_.id == "header") node_.id = "SenderName";
    if (around_.in_notification && node_.id == "title") node_.id = "Title";
    if (!node_.name.empty() || !(field_roles.has(node_.role) || button_roles.has(node_.role)))
      return;
    const Attributes label =
        element_.sibling(about_["AXTitleUIElement"]).attributes({"AXValue", "AXTitle"});
    node_.label = label.text("AXValue").empty() ? label.text("AXTitle") : label.text("AXValue");
    // A label beside the control is a better name than these, so they count as its tooltip.
    if (node_.description.empty()) node_.description = about_.text("AXPlaceholderValue");
    if (node_.description.empty() && !is_secure(about_) &&
        (!subrole_.empty() || role_ == "AXDisclosureTriangle"))
      node_.description = about_.text("AXRoleDescription");
  }

  void set_by_role(bool has_children) {
    const double number = about_["AXValue"].number().value_or(0);
    switch (node_.role) {
      case Role::Button:
      case Role::Hyperlink:
      case Role::HeaderItem: set_button(number); break;
      case Role::CheckBox:
        node_.actions = {Action::Toggle};
        node_.states.set(State::Checked, number == 1);
        node_.states.set(State::Mixed, number == 2);
        break;
      case Role::RadioButton:
      case Role::TabItem:
        node_.actions = {Action::Select};
        node_.states.set(
            node_.role == Role::TabItem ? State::Selected : State::Checked,
            number == 1 || (node_.role == Role::TabItem && about_.is_true("AXSelected")));
        break;
      case Role::Edit:
      case Role::ComboBox:
      case Role::Slider:
      case Role::Spinner: set_field(); break;
      case Role::ProgressBar: read_value(element_, about_, node_); break;
      case Role::MenuItem: set_menu_item(has_children); break;
      case Role::ListItem:
      case Role::TreeItem:
      case Role::DataItem: set_item(); break;
      case Role::Group:
      case Role::Image:
      case Role::Custom:
        // Every element of a page lists some actions, so only this action means that it is
        // clickable.
        node_.actions.set(Action::Invoke, element_.lists_action("AXPress"));
        break;
      default: node_.actions.set(Action::Scroll, role_ == "AXScrollArea"); break;
    }
  }

  void set_expansion(bool is_expanded) {
    node_.actions.set(Action::Expand);
    node_.states.set(is_expanded ? State::Expanded : State::Collapsed);
  }

  void set_reported_expansion() {
    const std::optional<bool> is_expanded = about_["AXExpanded"].flag();
    if (is_expanded && (*is_expanded || element_.lists_attribute("AXExpanded")))
      set_expansion(*is_expanded);
  }

  void set_button(double number) {
    node_.actions = {Action::Invoke};
    if (role_ == "AXDisclosureTriangle") {
      set_expansion(number == 1 || about_.is_true("AXExpanded"));
    } else if (node_.role == Role::Button) {
      set_reported_expansion();
    }
  }

  void set_field() {
    node_.states.set(State::Password, is_secure(about_));
    if (!is_secure(about_)) read_value(element_, about_, node_);
    if (node_.role == Role::ComboBox) {
      node_.actions.set(Action::Expand);
      node_.states.set(State::Expanded, about_.is_true("AXExpanded"));
      // A pop-up button is often named after its choice.
      node_.traits.set(Trait::FillerName, node_.value == node_.name);
    }
    const bool is_date = is_any(role_, {"AXDateField", "AXTimeField", "AXDateTimeArea"});
    if (role_ == "AXPopUpButton" || is_date) return;
    const bool is_text = node_.role == Role::Edit || node_.role == Role::ComboBox;
    const bool takes_value =
        element_.can_set("AXValue") || (!is_text && element_.lists_action("AXIncrement"));
    node_.actions.set(Action::Fill, takes_value);
    node_.states.set(State::ReadOnly, !takes_value && node_.role == Role::Edit &&
                                          about_["AXEnabled"].flag() != false);
    node_.traits.set(Trait::Multiline, role_ == "AXTextArea");
    node_.traits.set(Trait::Formatted, role_ == "AXTextArea");
    // A page's field can show a value that was set, although the page has not seen it.
    node_.traits.set(Trait::NeedsTyping, around_.in_page && node_.role != Role::Slider);
    // A binding of AppKit takes a field's value when an edit ends, and only typing starts an edit
    // (https://github.com/trycua/cua/issues/3852).
    const bool is_native_line = is_text && !around_.in_page && role_ != "AXTextArea";
    node_.traits.set(Trait::CommitsOnFocusLoss, is_native_line);
    node_.traits.set(Trait::EchoesSetValue, is_native_line);
    if (is_text && !is_secure(about_))
      node_.selected_text = slice(about_.text("AXSelectedText"), 0, max_selected_length);
  }

  void set_menu_item(bool has_children) {
    const std::string mark = about_.text("AXMenuItemMarkChar");
    const bool has_menu = (has_children && !around_.in_page) || role_ == "AXMenuBarItem";
    node_.actions = {has_menu ? Action::Expand : Action::Invoke};
    node_.actions.set(Action::Select, around_.in_combo_box && !has_menu);
    node_.states.set(State::Mixed, mark == "-");
    node_.states.set(State::Checked,
                     (!mark.empty() && mark != "-") || about_["AXValue"].number() == 1.0);
    // A status menu's item shows a value such as the time, and its press opens a panel.
    if (role_ == "AXMenuBarItem" && !has_children) node_.actions = {Action::Invoke};
    if (around_.with_shortcuts) node_.shortcut = shortcut_of(about_);
  }

  void set_item() {
    if (role_ == "AXCell") {
      read_value(element_, about_, node_);
      node_.actions.set(Action::Fill, node_.value && element_.can_set("AXValue"));
      return;
    }
    std::optional<bool> is_selected = about_["AXSelected"].flag();
    // In Qt only the container tells its selection.
    if (!is_selected && !around_.in_page) {
      const char* selection = role_ == "AXRow" ? "AXSelectedRows" : "AXSelectedChildren";
      is_selected = std::ranges::count(around_.container.elements(selection), element_) > 0;
    }
    node_.states.set(State::Selected, is_selected == true);
    const bool is_option = role_ != "AXGroup" && role_ != "AXRow";
    node_.actions.set(Action::Select,
                      is_option || !around_.in_page || element_.can_set("AXSelected"));
    if (node_.role != Role::TreeItem || !around_.in_page) return;
    set_reported_expansion();
    // A row of a page's tree can have a check box.
    node_.states.set(State::Checked, about_["AXValue"].number() == 1.0);
    node_.states.set(State::Mixed, about_["AXValue"].number() == 2.0);
  }

  const AxElement& element_;
  const Attributes& about_;
  const Surroundings& around_;
  std::string role_;
  std::string subrole_;
  Node node_;
};

}  // namespace

Attributes basic_attributes(const AxElement& element) {
  return element.attributes({"AXRole", "AXSubrole", "AXTitle", "AXDescription", "AXPosition",
                             "AXSize", "AXEnabled", "AXFocused", "AXSelected",
                             "AXNumberOfCharacters"});
}

Attributes further_attributes(const AxElement& element, const Attributes& basics,
                              const Surroundings& around) {
  const std::string role = basics.text("AXRole");
  std::vector<const char*> names{around.in_page ? "AXDOMIdentifier" : "AXIdentifier", "AXHelp"};
  const auto add = [&](bool is_needed, std::initializer_list<const char*> more) {
    if (is_needed) names.insert(names.end(), more);
  };
  const Role kind = role_for(role, basics.text("AXSubrole"), around.owner_role);
  add(!collection_roles.has(kind), {"AXChildren"});
  add(!is_secure(basics) &&
          (announced_length(basics) <= max_node_value_length || role == "AXStaticText") &&
          kind != Role::Document,
      {"AXValue"});
  add(field_roles.has(kind) || button_roles.has(kind), {"AXTitleUIElement", "AXRoleDescription"});
  add(field_roles.has(kind), {"AXPlaceholderValue", "AXRequired", "AXInvalid"});
  add(field_roles.has(kind) && basics.is_true("AXFocused") && !is_secure(basics),
      {"AXSelectedText"});
  add(Roles{Role::Button, Role::ComboBox, Role::TreeItem}.has(kind), {"AXExpanded"});
  add(kind == Role::MenuItem, {"AXMenuItemMarkChar"});
  add(kind == Role::MenuItem && around.with_shortcuts,
      {"AXMenuItemCmdChar", "AXMenuItemCmdVirtualKey", "AXMenuItemCmdModifiers"});
  add(kind == Role::Window, {"AXModal", "AXDefaultButton"});
  add(kind == Role::Document, {"AXLoaded"});
  add(role == "AXCell", {"AXColumnIndexRange"});
  return element.attributes(names);
}

Node node_from(const AxElement& element, const Attributes& about, const Surroundings& around) {
  return NodeMaker(element, about, around).make();
}

std::string identifying_text(const Attributes& about) {
  return formatted(
      "{}\n{}\n{}\n{}", about.text("AXRole"), about.text("AXTitle"), about.text("AXDescription"),
      about.text("AXRole") == "AXStaticText" || has_identifying_value(about) ? about.text("AXValue")
                                                                             : "");
}

std::string identifying_text_now(const AxElement& element) {
  Attributes about = basic_attributes(element);
  if (about.text("AXRole") == "AXStaticText" || has_identifying_value(about))
    about.merge(element.attributes({"AXValue"}));
  return identifying_text(about);
}

}  // namespace deskhand::mac
