// Text blocks: paragraphs, headings and cells whose text has a mark for each embedded object, such
// as a link or a button.
#pragma once

#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "platform/linux/atspi/program.hpp"

namespace deskhand::atspi {

/// In a block's `content`, this character stands between two runs that are apart on screen.
inline constexpr std::string_view run_break = "\x1F";

/// Returns the runs of text before, between and after the marks in `content`.
std::vector<std::string> split_at_objects(std::string_view content);

bool is_text_block(const RawNode& raw, const Quirks& quirks);

/// Fetches the block's `content`, and then calls `read_children` if an object is embedded in it.
void fetch_block(CallBatch& batch, RawNode& raw, std::function<void()> read_children);

/// Turns each block into one text, or into a series of texts with the controls between them.
void unfold_blocks(std::deque<RawNode>& raw_nodes, const Quirks& quirks);

}  // namespace deskhand::atspi
