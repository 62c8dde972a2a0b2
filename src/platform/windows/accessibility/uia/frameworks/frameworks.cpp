#include "model/trait.hpp"
#include "platform/windows/accessibility/native_text.hpp"
#include "platform/windows/accessibility/uia/frameworks/fixes.hpp"
#include "platform/windows/accessibility/winforms.hpp"

namespace deskhand::win {
namespace {

/// The class of Word's document window, which Outlook also uses for the body of a mail. In any
/// other editor, Enter may send a message.
constexpr std::string_view word_document_class = "_WwG";

/// Word's pages and text boxes are fields inside the document.
void mark_as_word_processor(RawNode& raw) {
  if (Roles{Role::Document, Role::Edit}.has(raw.node.role))
    raw.node.traits.set(Trait::EnterStartsParagraph);
  for (RawNode& inner : raw.children) mark_as_word_processor(inner);
}

}  // namespace

Framework framework_of(const CachedProperties& properties) {
  const std::string id = properties.text(UIA_FrameworkIdPropertyId);
  if (id == "WPF") return Framework::Wpf;
  // Some WinForms controls leave it to the system to name their framework.
  if (id == "WinForm" || (id.empty() && is_winforms(properties.handle())))
    return Framework::WinForms;
  if (id == "XAML") return Framework::Xaml;
  if (id == "Chrome") return Framework::Chromium;
  if (id == "Gecko") return Framework::Gecko;
  return id == "Qt" ? Framework::Qt : Framework::Other;
}

bool is_checkable_button(const Node& node) {
  constexpr Roles roles{Role::Button, Role::SplitButton, Role::CheckBox, Role::MenuItem};
  return (roles.has(node.role) && node.actions.has(Action::Toggle)) ||
         (node.role == Role::RadioButton && node.actions.has_any({Action::Select, Action::Toggle}));
}

void fix_node(RawNode& raw, const FetchedElement& fetched) {
  const CachedProperties properties = fetched.properties();
  const Framework framework = framework_of(properties);
  if (framework == Framework::Wpf) fix_wpf_node(raw, properties);
  if (framework == Framework::WinForms) fix_winforms_node(raw, properties);
  if (framework == Framework::Xaml) fix_xaml_node(raw, properties);
  if (framework == Framework::Qt) fix_qt_node(raw);
  Node& node = raw.node;
  if (has_filler_name(fetched)) node.name.clear();
  // A click selects a row. Invoking the row starts an edit or opens it, as a double click does.
  // XAML and the browsers offer Invoke only where a single click acts.
  if (row_roles.has(node.role) && node.actions.has(Action::Select) &&
      !Flags<Framework>{Framework::Xaml, Framework::Chromium, Framework::Gecko}.has(framework))
    node.actions.set(Action::Invoke, false);
}

void fix_subtree(RawNode& raw, const CachedProperties& properties) {
  const Framework framework = framework_of(properties);
  if (framework == Framework::Wpf) fix_wpf_subtree(raw);
  if (framework == Framework::WinForms) fix_winforms_subtree(raw);
  if (framework == Framework::Chromium) fix_chromium_subtree(raw);
  if (raw.class_name == word_document_class) mark_as_word_processor(raw);
}

bool ignores_scrolling(const CachedProperties& properties) {
  return Flags<Framework>{Framework::Wpf, Framework::WinForms}.has(framework_of(properties));
}

bool shows_context_menus(const CachedProperties& properties) {
  return Flags<Framework>{Framework::Xaml, Framework::Chromium}.has(framework_of(properties));
}

std::string text_color(std::uint32_t number, bool is_background,
                       const CachedProperties& properties) {
  const unsigned low = GetRValue(number);
  const unsigned high = GetBValue(number);
  if (framework_of(properties) != Framework::Wpf) return color_text(low, GetGValue(number), high);
  // WPF's TextRangeAdaptor has red where a COLORREF has blue, and gives black for no brush.
  return is_background && number == 0 ? "" : color_text(high, GetGValue(number), low);
}

bool toggles_by_invoking(const Node& node, const CachedProperties& properties) {
  return Flags<Framework>{Framework::Wpf, Framework::WinForms, Framework::Qt}.has(
             framework_of(properties)) &&
         is_checkable_button(node) && node.actions.has(Action::Invoke);
}

}  // namespace deskhand::win
