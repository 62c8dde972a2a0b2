// Reads the runs of a text, and turns each toolkit's text attributes into a `TextFormat`.
#pragma once

#include "platform/linux/atspi/program.hpp"
#include "platform/linux/atspi/text/text_map.hpp"

namespace deskhand::atspi {

/// Returns the runs that overlap `span`, with their links.
std::vector<TextRun> read_runs(CallBatch& batch, const TextMap& map, TextSpan span);

}  // namespace deskhand::atspi
