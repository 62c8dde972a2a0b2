// The general pasteboard.
#pragma once

#include <memory>

#include "platform/clipboard.hpp"

namespace deskhand::mac {

std::unique_ptr<Clipboard> make_clipboard();

}  // namespace deskhand::mac
