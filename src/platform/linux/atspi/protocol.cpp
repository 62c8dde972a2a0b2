#include "platform/linux/atspi/protocol.hpp"

#include <array>
#include <limits>

namespace deskhand::atspi {

std::vector<Object> read_related(Reply& reply, Relation relation) {
  if (!reply.enter('a')) return {};
  for (; reply.enter('r'); reply.leave()) {
    if (reply.natural() == static_cast<std::uint32_t>(relation)) return reply.objects();
  }
  return {};
}

std::optional<std::string> read_attribute(Reply& reply, std::string_view name) {
  if (!reply.enter('a')) return std::nullopt;
  for (; reply.enter('e'); reply.leave()) {
    if (reply.text() == name) return reply.text();
  }
  return std::nullopt;
}

std::string read_text(Reply& reply) {
  constexpr std::string_view padding = "\xEF\xBB\xBF";
  constexpr std::size_t max_character_bytes = 4;
  std::string content = reply.text();
  for (std::size_t at = content.find(padding, max_character_bytes); at != std::string::npos;
       at = content.find(padding, at + 1)) {
    if (static_cast<unsigned char>(content[at - max_character_bytes]) >= 0xF0)
      content.erase(at, padding.size());
  }
  return content;
}

bool is_popup_layer(Reply& reply) {
  constexpr std::uint32_t popup_layer = 5;
  return reply.natural() == popup_layer;
}

AtspiRole read_role(Reply& reply) {
  const std::uint32_t number = reply.natural();
  return number > std::numeric_limits<std::uint8_t>::max() ? AtspiRole::Invalid
                                                           : static_cast<AtspiRole>(number);
}

AtspiStates read_states(Reply& reply) {
  if (!reply.enter('a')) return {AtspiState::Defunct};
  const std::uint64_t low = reply.natural();
  const std::uint64_t high = reply.natural();
  reply.leave();
  return AtspiStates::from_bits(low | (high << 32U));
}

Interfaces read_interfaces(Reply& reply) {
  constexpr std::array names{action, component, editable_text, selection, table, text, value};
  Interfaces interfaces;
  for (const std::string& name : reply.texts()) {
    for (std::size_t index = 0; index < names.size(); ++index) {
      if (name == names.at(index)) interfaces.set(static_cast<Interface>(index));
    }
  }
  return interfaces;
}

}  // namespace deskhand::atspi
