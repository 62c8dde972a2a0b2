// Reads which part of an object's text is selected.
#pragma once

#include <functional>

#include "platform/linux/atspi/program.hpp"

namespace deskhand::atspi {

struct NativeSelection {
  /// These count in the object's own unit. `begin` equals `end` if nothing is selected.
  std::int32_t begin = 0;
  std::int32_t end = 0;
  /// This is negative if the object has no caret.
  std::int32_t caret = -1;
  /// See `RichText::hides_selection`.
  bool is_hidden = false;
};

/// Queues the calls, and then calls `done`.
void fetch_selection(CallBatch& batch, const Object& object,
                     std::function<void(NativeSelection)> done);

}  // namespace deskhand::atspi
