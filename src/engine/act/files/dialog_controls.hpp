// Operates the controls of one file dialog. choose_file.hpp decides what may be entered, and judges
// the result.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/act/action.hpp"
#include "view/file_dialog.hpp"

namespace deskhand {

class FileDialogControls {
 public:
  /// `parts` is empty for a window that `is_file_chooser` and has no tree. Such a dialog is worked
  /// with real input alone.
  FileDialogControls(Session& session, WindowSnapshot snapshot, std::optional<FileDialog> parts);

  const Window& window() const { return snapshot_.window; }
  /// Returns the route of the steps so far. Real input outweighs accessibility.
  Via via() const { return via_; }
  FileUse use() const;
  bool has_tree() const { return parts_.has_value(); }
  bool ignores_file_path() const { return parts_ && parts_->ignores_file_path; }
  /// Returns whether the dialog disables its button for a file that does not exist. That shows that
  /// the dialog saves nothing. `existing` is a file that does exist.
  bool refuses_new_files(const std::string& existing);

  /// Enters one path, or several paths in one folder, and checks that the dialog holds them.
  void enter(const std::vector<std::string>& paths);
  void accept();
  /// Presses the button again, if the first press may only have entered a folder or closed a list.
  /// Returns whether it did.
  bool accept_again(const std::string& path);
  /// Agrees to the dialog's question whether to replace the file `name`. Returns false, and sends
  /// nothing, if `question` asks something else.
  bool agree_to_replace(const Window& question, const std::string& name);
  /// Returns whether the program has disabled the dialog, as some do while they write the file.
  bool is_disabled();

 private:
  const FileDialog& parts() const;
  const Node& node_at(NodeIndex index) const { return snapshot_.tree()[index]; }
  bool has_layout(FileDialog::Layout layout) const { return parts_ && parts_->layout == layout; }
  void read();
  bool can_accept() const;
  void show_field();
  void set_text(const std::string& text);
  void enter_through_sheet(const std::string& path);
  void go_to(const std::string& path);
  void select_rows(const std::vector<std::string>& paths);
  void click_corner();

  TargetQuery query_for(const WindowSnapshot& snapshot, NodeIndex node);
  void run(InputPolicy policy, ActionRequest request);
  void click(const WindowSnapshot& snapshot, NodeIndex button);
  bool try_invoke(NodeIndex node);
  void press(const Window& receiver, std::vector<Chord> keys);
  void require_real_input_for(std::string_view reason) const;

  Session& session_;
  WindowSnapshot snapshot_;
  std::optional<FileDialog> parts_;
  bool may_use_real_input_;
  bool showed_completions_ = false;
  Via via_ = Via::Invoke;
};

}  // namespace deskhand
