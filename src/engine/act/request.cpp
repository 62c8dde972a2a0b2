#include "engine/act/request.hpp"

#include <array>

namespace deskhand {

Verb ActionRequest::verb() const {
  return std::visit([]<typename Kind>(const Kind& /*kind*/) { return Kind::verb; }, action);
}

std::vector<Chord> ActionRequest::keys() const {
  if (const auto* type = std::get_if<action::Type>(&action)) return type->keys;
  if (const auto* press = std::get_if<action::Keys>(&action)) return press->keys;
  return {};
}

bool ActionRequest::has_text() const {
  const auto* select = std::get_if<action::SelectText>(&action);
  return verb() == Verb::Fill || verb() == Verb::Replace || !keys().empty() ||
         (select != nullptr && std::holds_alternative<action::Phrase>(select->part));
}

Purpose ActionRequest::purpose() const {
  return Flags<Verb>{Verb::Hover, Verb::Scroll, Verb::ScrollTo}.has(verb()) ? Purpose::Read
                                                                            : Purpose::Act;
}

std::string_view name_of(Verb verb) {
  constexpr auto words = std::to_array<std::string_view>(
      {"click",  "fill",      "clear",   "focus", "toggle", "check", "uncheck",
       "expand", "collapse",  "select",  "type",  "key",    "hover", "drag",
       "scroll", "scroll-to", "replace", "do",    "close",  "input"});
  static_assert(words.size() == static_cast<std::size_t>(Verb::Input) + 1);
  return words.at(static_cast<std::size_t>(verb));
}

}  // namespace deskhand
