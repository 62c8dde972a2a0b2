#include "view/render.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/trait.hpp"

namespace deskhand {
namespace {

constexpr std::size_t max_text_length = 400;
constexpr std::size_t max_name_length = 120;
constexpr std::size_t max_indent_levels = 24;

std::string value_part(const Element& element) {
  const Node& node = element.node;
  if (element.redacted) {
    return node.states.has(State::Password) ? "" : formatted(" = ({} chars)", node.value_length);
  }
  if (!element.value) return {};
  const bool elided = node.value && *node.value != *element.value;
  return " = " +
         quote(element.change ? element.change->value_part.value_or(*element.value)
                              : *element.value) +
         (elided ? formatted(" ({} chars)", node.value_length) : "");
}

/// Returns a text such as ` (now enabled, was "3")`.
std::string change_part(const Element& element, const ElementChange& change) {
  std::vector<std::string> parts;
  if (const std::vector<std::string> states = new_state_names(element); !states.empty())
    parts.push_back("now " + join(states, " and "));
  if (change.old_name && change.old_value) {
    parts.push_back(formatted("was {} = {}", quote(*change.old_name), quote(*change.old_value)));
  } else if (change.old_name) {
    parts.push_back(formatted("was {}{}", element.value ? "named " : "", quote(*change.old_name)));
  } else if (change.old_value) {
    parts.push_back("was " + quote(*change.old_value));
  }
  if (change.value_part && element.node.traits.has(Trait::Terminal))
    parts.emplace_back("new lines");
  return parts.empty() ? "" : formatted(" ({})", join(parts, ", "));
}

}  // namespace

std::vector<std::string> new_state_names(const Element& element) {
  const States changed = element.change ? element.change->states : States();
  const States now = element.node.states;
  std::vector<std::string> names = names_of(States::from_bits(changed.bits() & now.bits()));
  States lost = changed.without(now);
  if (lost.has(State::Disabled)) names.emplace_back("enabled");
  if (lost.has(State::Offscreen)) names.emplace_back("visible");
  lost = lost.without({State::Disabled, State::Offscreen});
  // The states of each of these pairs exclude each other.
  for (const States pair :
       {States{State::Expanded, State::Collapsed}, States{State::Checked, State::Mixed}}) {
    if (now.has_any(pair)) lost = lost.without(pair);
  }
  for (const std::string& name : names_of(lost)) names.push_back("not-" + name);
  return names;
}

std::string shown_name(const Element& element) {
  return elide_middle(element.name,
                      element.node.role == Role::Text ? max_text_length : max_name_length);
}

std::string element_line(const Element& element, bool with_bounds) {
  const Node& node = element.node;
  std::string line = element.ref ? formatted("@{} ", element.ref.text()) : "";
  line += formatted("[{}]", name_of(node.role));
  if (!element.name.empty())
    line += " " + quote(element.change && element.change->name_part ? *element.change->name_part
                                                                    : shown_name(element));
  line += value_part(element);
  if (!node.id.empty()) line += " #" + quote_if_needed(elide_middle(node.id, max_name_length));
  for (const std::string& state : names_of(node.states)) line += " [" + state + "]";
  if (element.follows_unseen_column)
    line += formatted(" (column {})", column_name(node.column.value_or(0)));
  if (!node.selected_text.empty()) {
    line += node.selected_text == node.value
                ? " (all selected)"
                : formatted(" (selected: {})", quote(elide_middle(node.selected_text, 60)));
  }
  if (node.unread > 0) line += formatted(" ({} more not shown)", node.unread);
  if (element.rows)
    line += formatted(" (rows {}-{} of {})", element.rows->begin + 1, element.rows->end,
                      node.row_count);
  if (element.inside > 0) {
    std::vector<std::string> names;
    names.reserve(element.sample.size());
    for (const std::string& name : element.sample) names.push_back(quote(name));
    line +=
        formatted(" ({} inside{}{})", element.inside, names.empty() ? "" : ": ", join(names, ", "));
  }
  if (element.change) line += change_part(element, *element.change);
  if (with_bounds && node.bounds) line += " at " + to_string(*node.bounds);
  return line;
}

std::string indented_line(const Element& element, bool with_bounds) {
  return std::string(2 * std::min(element.depth, max_indent_levels), ' ') +
         element_line(element, with_bounds);
}

std::string short_label(const Element& element) {
  const std::string what = element.name.empty()
                               ? formatted("[{}]", name_of(element.node.role))
                               : quote(elide_middle(element.name, max_name_length));
  return element.ref ? formatted("@{} {}", element.ref.text(), what) : what;
}

std::string short_label(const Window& window) {
  if (!window.ref) return "the desktop";
  return formatted("@{} {} ({})", window.ref.text(),
                   quote(elide_middle(window.title, max_name_length)),
                   quote_if_needed(window.process_name));
}

std::string window_line(const Window& window) {
  std::string line = short_label(window);
  if (window.focused) line += " [focused]";
  if (window.modal) line += " [modal]";
  if (window.kind == WindowKind::Popup) line += " [popup]";
  if (window.state == WindowState::Minimized)
    line += window.may_be_on_other_workspace ? " [minimized or other workspace]" : " [minimized]";
  if (window.on_other_workspace) line += " [other workspace]";
  if (window.unresponsive) line += " [unresponsive]";
  if (window.is_caller) line += " [caller]";
  return line;
}

std::string placed_window_line(const Window& window) {
  if (!window.rect || is_put_away(window)) return window_line(window);
  return formatted("{}{} at {}", window_line(window),
                   window.state == WindowState::Maximized ? " [maximized]" : "",
                   to_string(*window.rect));
}

std::string to_string(const Rect& rect) {
  return formatted("{},{} {}x{}", rect.x, rect.y, rect.width, rect.height);
}

Truncation fit_to_budget(std::vector<Element>& elements, std::size_t& budget, bool with_bounds) {
  Truncation truncation;
  for (const Element& element : elements) {
    // The 3 bytes are for the line break, and for the mark that a diff or a search puts in front.
    const std::size_t size = indented_line(element, with_bounds).size() + 3;
    truncation.needed += size;
    if (truncation.omitted > 0 || size > budget) {
      ++truncation.omitted;
    } else {
      budget -= size;
    }
  }
  elements.resize(elements.size() - truncation.omitted);
  return truncation;
}

}  // namespace deskhand
