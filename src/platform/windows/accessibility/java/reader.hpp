// Reads and operates Swing and AWT programs through the Java Access Bridge.
#pragma once

#include <memory>

#include "platform/windows/accessibility/reader.hpp"

namespace deskhand::win {

std::unique_ptr<Reader> make_java_reader();

}  // namespace deskhand::win
