// The last look before an action. A read takes tens of milliseconds, in which a program can give a
// row to another record. The few texts that identify the target are therefore asked for once more,
// in one round trip, and the action is the next message that the program gets.
#pragma once

#include <deque>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "platform/linux/atspi/native_id.hpp"
#include "platform/linux/atspi/program.hpp"

namespace deskhand::atspi {

/// What an object said in a read, before the tree builder or a quirk changed it.
struct SeenObject {
  Object object;
  std::string name;
  /// This is set for a text whose content is not its name. A field's value is never kept.
  std::optional<std::string> content;
  /// This is 0 if the program was not asked for the length.
  std::size_t content_length = 0;
  /// This is set for a cell that an action reaches by its position.
  std::optional<CellPosition> position;
  /// For a run of text inside a block, this is the block.
  Object block;
};

std::vector<SeenObject> seen_in(const std::deque<RawNode>& raw_nodes);

/// Returns the entries of `seen` from which the nodes with these ids got their texts.
std::vector<SeenObject> seen_of(const std::vector<SeenObject>& seen,
                                std::span<const NativeId> native_ids);

/// Throws `stale_ref` unless each object still says what it said.
void require_unchanged(CallBatch& batch, std::span<const SeenObject> witnesses);

}  // namespace deskhand::atspi
