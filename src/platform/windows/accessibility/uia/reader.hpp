// The reader for UI Automation. It runs each call in a `Job`, and keeps the elements of each read.
#pragma once

#include "model/context.hpp"
#include "platform/windows/accessibility/reader.hpp"

namespace deskhand::win {

std::unique_ptr<Reader> make_uia_reader(const Context& context);

}  // namespace deskhand::win
