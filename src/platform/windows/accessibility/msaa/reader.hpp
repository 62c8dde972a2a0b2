// The reader for Microsoft Active Accessibility (MSAA), which WinForms, Delphi, VB6 and MFC
// programs implement. Its calls reach a program even while a modal dialog blocks UI Automation.
#pragma once

#include "platform/windows/accessibility/reader.hpp"

namespace deskhand::win {

std::unique_ptr<Reader> make_msaa_reader();

}  // namespace deskhand::win
