// Answers a dialog that opens or saves a file, or that asks for a folder.
#pragma once

#include <string>
#include <vector>

#include "engine/act/action.hpp"
#include "engine/policy/user_files.hpp"

namespace deskhand {

struct FileRequest {
  /// The dialog, or a window that owns the dialog.
  WindowTarget window;
  std::vector<std::string> paths;
  Existing existing = Existing::Keep;
  /// How long to wait for the dialog to appear.
  Duration timeout{5000};
  Report report = Report::View;
  std::size_t budget = default_budget;
};

struct FileChoice {
  /// The absolute paths that the dialog was given.
  std::vector<std::string> paths;
  /// The files that the program has written so far. A program may have added an extension.
  std::vector<std::string> written;
  /// Its window is the dialog, and it has no target.
  Outcome outcome;
};

/// Returns once the dialog has taken the paths. Throws if the dialog stays open, and before
/// anything is accepted if a file could be replaced without `Existing::Overwrite`.
FileChoice choose_file(Session& session, const FileRequest& request);

}  // namespace deskhand
