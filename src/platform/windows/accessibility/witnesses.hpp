// The last check before an action is sent: the few nodes that identify the control must still have
// the texts that the latest read gave them.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <unordered_map>

#include "platform/windows/accessibility/uia/reader.hpp"

namespace deskhand::win {

/// Maps a node's key to its `RawNode::message_text`.
using MessageTexts = std::unordered_map<std::string, std::string>;

void collect_message_texts(const RawNode& root, MessageTexts& texts);

/// Throws `changed_before_sending` if a witness has another text or has gone. `uia` is null if the
/// window was read by message.
void check_witnesses(std::span<const NativeId> witnesses, const MessageTexts& texts,
                     const std::shared_ptr<UiaTree>& uia,
                     const std::shared_ptr<Automation>& automation, Deadline deadline);

}  // namespace deskhand::win
