// The applications that a person starts from the system's menu, and what the system opens with
// them.
#pragma once

#include <cstdint>
#include <string>

namespace deskhand {

struct App {
  /// The name that the system's menu shows. Several applications may have the same name.
  std::string name;
  /// The system's id of the application. It is empty if the system does not tell.
  std::string id;
  /// The path of the file that runs. It is empty if the system does not tell, as for a Store app.
  std::string program;
  /// What the system opens in order to start the application. Only the backend looks inside it.
  std::string location;
};

/// Something that the system opens as it would for a person's double click.
struct Opening {
  enum class Kind : std::uint8_t {
    /// An entry of the system's menu.
    App,
    /// A file that names a program, and that the caller chose. It may name any program.
    Shortcut,
    /// A file or a folder.
    Document,
    Uri,
  };

  Kind kind = Kind::App;
  /// An application's `location`, an absolute path, or a URI.
  std::string target;
  /// The application that the system will start.
  App app;

  /// Returns whether the application is to show something, and not only to start.
  bool has_content() const { return kind == Kind::Document || kind == Kind::Uri; }
};

}  // namespace deskhand
