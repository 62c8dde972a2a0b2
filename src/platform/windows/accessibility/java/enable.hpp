// Switches the Java Access Bridge on for a program that `launch` starts. No file or setting of the
// user's changes.
#pragma once

#include "os/process.hpp"

namespace deskhand::win {

inline constexpr std::string_view java_bridge_option =
    "-Djavax.accessibility.assistive_technologies=com.sun.java.accessibility.AccessBridge";

/// Changes the request if the program at `path` comes with a Java runtime that has the bridge. A
/// runtime that is told to load a bridge that it lacks cannot open any window.
void switch_on_java_bridge(const std::string& path, const Environment& inherited,
                           LaunchRequest& request);

}  // namespace deskhand::win
