// Recognises the names that WPF and XAML give to rows from their objects' `ToString`.
#include <algorithm>

#include "base/text.hpp"
#include "platform/windows/accessibility/uia/frameworks/fixes.hpp"

namespace deskhand::win {

std::vector<std::string> shown_texts(const FetchedElement& row) {
  std::vector<std::string> texts;
  for (const FetchedElement& child : row.children) {
    const CachedProperties properties = child.properties();
    // The rows inside a tree's row are no part of its own text.
    if (row_roles.has(properties.role())) continue;
    std::string text = properties.text(UIA_ValueValuePropertyId);
    if (text.empty() && properties.role() == Role::Text) text = properties.text(UIA_NamePropertyId);
    if (!text.empty()) texts.push_back(std::move(text));
    std::ranges::move(shown_texts(child), std::back_inserter(texts));
  }
  return texts;
}

bool may_be_object_name(std::string_view name, const CachedProperties& container) {
  if (name.empty() ||
      !Flags<Framework>{Framework::Wpf, Framework::Xaml}.has(framework_of(container)))
    return false;
  // The forms are those of a class, a record or anonymous type, a key with its value, a generic
  // class, and a control that has content or items.
  return name.find(' ') == std::string_view::npos ||
         (name.ends_with(" }") && name.find(" = ") != std::string_view::npos) ||
         (name.starts_with('[') && name.ends_with(']')) ||
         name.find('`') != std::string_view::npos || name.starts_with("System.Windows.");
}

bool is_type_name(std::string_view name) {
  const std::vector<std::string_view> parts = split(name, '.');
  return parts.size() > 1 && std::ranges::all_of(parts, [](std::string_view part) {
           return part.size() > 1 && part[0] >= 'A' && part[0] <= 'Z' &&
                  std::ranges::any_of(part, [](char each) { return each >= 'a' && each <= 'z'; });
         });
}

bool has_filler_name(const FetchedElement& row) {
  const CachedProperties properties = row.properties();
  if (!row_roles.has(properties.role())) return false;
  const std::string name = properties.text(UIA_NamePropertyId);
  if (!may_be_object_name(name, properties)) return false;
  // The last row of a DataGrid, in which a person adds an item, shows nothing.
  if (name.ends_with("NewItemPlaceholder}")) return true;
  const std::vector<std::string> texts = shown_texts(row);
  if (texts.empty()) return properties.role() == Role::DataItem && is_type_name(name);
  return std::ranges::find(texts, name) == texts.end();
}

}  // namespace deskhand::win
