// The message reader. It reads standard controls by window message, so it needs no help from the
// program, and it also works while every other reader is blocked.
#pragma once

#include "platform/windows/accessibility/reader.hpp"

namespace deskhand::win {

/// This reader owns every node that no other reader owns, so it comes last.
std::unique_ptr<Reader> make_message_reader();

}  // namespace deskhand::win
