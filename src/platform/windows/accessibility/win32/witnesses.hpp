// The last check before an action, for the nodes whose text a message can read.
#pragma once

#include <unordered_map>

#include "platform/windows/accessibility/raw_node.hpp"

namespace deskhand::win {

/// Maps a node's key to its `RawNode::message_text`.
using MessageTexts = std::unordered_map<std::string, std::string>;

void collect_message_texts(const RawNode& root, MessageTexts& texts);

/// Throws `changed_before_sending` if a witness has another text now. Returns the witnesses that
/// `texts` does not have.
std::vector<NativeId> check_by_message(std::span<const NativeId> witnesses,
                                       const MessageTexts& texts, Deadline deadline);

}  // namespace deskhand::win
