// Runs the UI Automation reader on a recording, which in-process COM objects serve to it.
#pragma once

#include "golden/windows/recording.hpp"
#include "platform/accessibility.hpp"

namespace deskhand::test {

/// Returns the window's tree without the step that merges in the message reader, because that step
/// needs live controls. An element that has the field ChildrenError answers GetCachedChildren with
/// that HRESULT.
Tree read_uia_recording(const RecordedNode& root, const ReadRequest& request);

}  // namespace deskhand::test
