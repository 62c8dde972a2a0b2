#include "platform/darwin/ax/native_id.hpp"

#include <charconv>

#include "base/format.hpp"
#include "base/text.hpp"

namespace deskhand::mac {
namespace {

AxElement follow_step(const AxElement& from, std::string_view step) {
  if (step == "m") return AxElement::application(from.pid(), from.deadline()).element("AXMenuBar");
  const AxElement owner = step.starts_with('h') ? from.element("AXHeader") : from;
  const char* list = step.starts_with('r') ? "AXRows" : "AXChildren";
  if (step.starts_with('h') || step.starts_with('r')) step.remove_prefix(1);
  const std::vector<AxElement> found =
      owner.elements(list, static_cast<std::int32_t>(parse_integer(step).value_or(0)), 1);
  return found.empty() ? AxElement() : found.front();
}

}  // namespace

std::string token_of(const AxElement& element) {
  if (!element || token_function() == nullptr || element_of_token_function() == nullptr) return {};
  const Value token = Value::adopt(token_function()(element.value().get()));
  std::string digits;
  for (const char byte : token.bytes().value_or(""))
    digits += formatted("{:02x}", static_cast<unsigned char>(byte));
  return digits;
}

AxElement element_of_token(std::string_view token, const AxElement& like) {
  // A token starts with three numbers of four bytes.
  constexpr std::size_t min_bytes = 12;
  std::string bytes;
  for (std::size_t at = 0; at + 2 <= token.size(); at += 2) {
    const char* digits = &token[at];
    unsigned char byte = 0;
    if (std::from_chars(digits, digits + 2, byte, 16).ptr != digits + 2) break;
    bytes += static_cast<char>(byte);
  }
  if (bytes.size() < min_bytes || element_of_token_function() == nullptr) return {};
  return like.sibling(Value::adopt(element_of_token_function()(Value::of_bytes(bytes).get())));
}

NativeId native_id_for(const AxElement& element, const Window& window, const std::string& path,
                       std::string_view role) {
  const std::string token = token_of(element);
  if (token.empty()) return {formatted("{}{}:{}", window.native_id.key, path, role), path};
  return {path.starts_with("/m") ? formatted("{}@{}", token, window.native_id.key) : token, {}};
}

AxElement locate(const NativeId& native_id, const AxElement& root) {
  if (native_id.route.empty()) return element_of_token(native_id.key, root);
  AxElement found = root;
  for (const std::string_view step : split(std::string_view(native_id.route).substr(1), '/'))
    found = follow_step(found, step);
  const std::string_view key = split(native_id.key, custom_action_mark).front();
  return key.ends_with(":" + found.role()) ? found : AxElement();
}

}  // namespace deskhand::mac
