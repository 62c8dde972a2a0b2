// The clipboard, by its classic functions. Each use runs in a `Job`, since its owner may be asked
// to produce the content, or told that it has lost it.
#pragma once

#include <memory>

#include "platform/clipboard.hpp"

namespace deskhand::win {

std::unique_ptr<Clipboard> make_clipboard();

}  // namespace deskhand::win
