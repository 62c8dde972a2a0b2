// Recognises the standard dialogs that open or save a file, and finds their parts. The structure
// and the ids decide, so the dialog's language matters only where a function says so.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "view/naming.hpp"

namespace deskhand {

/// What the program will do with the path. A dialog that asks for a folder counts as reading.
enum class FileUse : std::uint8_t { Reads, Writes, Unknown };

struct FileDialog {
  enum class Layout : std::uint8_t {
    /// See `Trait::FileChooserWithLocationBar`.
    LocationBar,
    /// See `Trait::FileChooserWithNameField`.
    NameField,
    /// The controls have the ids of Windows' common dialogs.
    CommonIds,
    /// See `Trait::FileChooserWithGoToSheet`. The field takes only a name, and only for saving.
    GoToSheet,
  };

  Layout layout = Layout::NameField;
  FileUse use = FileUse::Unknown;
  /// The node that has the trait of the layout, or else the window.
  NodeIndex chooser = 0;
  /// The field that takes a path, the button that accepts the path, and the list of the files. Each
  /// is `no_node` if the dialog does not show it, or if it cannot be told from the other controls.
  NodeIndex field = no_node;
  NodeIndex accept = no_node;
  NodeIndex files = no_node;
  /// The first press may only enter the folder that the field names, and a second press accepts it.
  bool may_need_second_press = false;
  /// If the path is no folder, the dialog takes the folder that is selected, and does not complain.
  bool ignores_file_path = false;
};

std::optional<FileDialog> recognise_file_dialog(const NamedTree& named);

/// Returns whether the text has the word "Open", in one of the languages that deskhand knows.
bool says_open(std::string_view text);

/// Returns the texts of a message box as one line.
std::string message_in(const NamedTree& named);

/// Returns the button that agrees, in the question that a file dialog of this layout asks before it
/// replaces a file. Returns `no_node` if the window is no such question.
NodeIndex replace_button(const NamedTree& question, FileDialog::Layout layout);

}  // namespace deskhand
