#include "platform/windows/accessibility/win32/witnesses.hpp"

#include "model/refusals.hpp"
#include "platform/windows/accessibility/win32/controls.hpp"

namespace deskhand::win {

void collect_message_texts(const RawNode& root, MessageTexts& texts) {
  if (root.message_text) texts.emplace(root.node.native_id.key, *root.message_text);
  for (const RawNode& inner : root.children) collect_message_texts(inner, texts);
}

std::vector<NativeId> check_by_message(std::span<const NativeId> witnesses,
                                       const MessageTexts& texts, Deadline deadline) {
  std::vector<NativeId> others;
  for (const NativeId& witness : witnesses) {
    const auto known = texts.find(witness.key);
    if (known == texts.end()) {
      others.push_back(witness);
    } else if (text_by_message(parse_key(witness.key), deadline) != known->second) {
      throw changed_before_sending();
    }
  }
  return others;
}

}  // namespace deskhand::win
