// Chromium exposes no object for a <span>, even if the span is a flex item or a block. It then
// joins "12" and "34" into the text "1234". Only the positions of the two runs show that they stand
// apart.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "platform/linux/atspi/program.hpp"

namespace deskhand::atspi {

/// This is U+FFFC, which marks the position of each object in a text.
inline constexpr std::string_view embedded_mark = "\xEF\xBF\xBC";

struct RunSeparators {
  std::string_view on_one_line;
  std::string_view between_lines;
};

/// Puts a separator between any two children of `block` that touch in `content` but not on screen.
/// Calls `done` with the result, or with `content` itself if the children do not add up to it.
void separate_runs(CallBatch& batch, const Object& block, std::string content,
                   RunSeparators separators, std::function<void(std::string)> done);

}  // namespace deskhand::atspi
