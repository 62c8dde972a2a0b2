// Text with objects embedded in it, as browsers and LibreOffice give it.
#pragma once

#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "platform/linux/atspi/program.hpp"
#include "platform/linux/atspi/read/raw_node.hpp"

namespace deskhand::atspi {

/// The runs of `content` before, between and after its objects.
std::vector<std::string> split_at_objects(std::string_view content);

/// A browser's paragraph, heading, cell or the like.
bool is_text_block(const RawNode& raw, Toolkit toolkit);

/// Fetches its `content`, and then calls `read_children` if any object is embedded in that.
void fetch_block(CallBatch& batch, RawNode& raw, std::function<void()> read_children);

/// Makes each block one text, or a run of texts and the controls between them.
void unfold_blocks(std::deque<RawNode>& raw_nodes, Toolkit toolkit);

}  // namespace deskhand::atspi
