// Application bundles: which are installed, and which of them opens a document or a URI.
#pragma once

#include <string>
#include <vector>

#include "model/app.hpp"
#include "model/context.hpp"

namespace deskhand::mac {

/// Turns "/Applications/Safari.app" into "Safari".
std::string name_of_bundle(const std::string& bundle);

/// Returns the applications in the folders that Finder shows as "Applications", sorted by name.
std::vector<App> installed_bundles(const Environment& environment);

/// See `Processes::opening_of`.
Opening default_opening(Opening::Kind kind, const std::string& target);

/// Returns whether the program lies in a bundle of Electron or of a browser like Chrome.
bool is_built_on_chromium(const std::string& program);

}  // namespace deskhand::mac
