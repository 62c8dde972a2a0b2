// The clipboard, through the classic Win32 functions. Reads and writes run in a `Job`, because they
// can block on the clipboard's owner: Windows may ask the owner to render the content, or notify
// the owner that it has lost the clipboard.
#pragma once

#include <memory>

#include "platform/clipboard.hpp"

namespace deskhand::win {

std::unique_ptr<Clipboard> make_clipboard();

}  // namespace deskhand::win
