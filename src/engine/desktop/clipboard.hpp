// Puts text, a picture or files on the clipboard, and reads them back.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "engine/session.hpp"
#include "platform/clipboard.hpp"

namespace deskhand {

/// Reads the clipboard. Without a format, tries files, then text, then a picture. A picture is
/// returned in PNG format.
std::optional<Clip> read_clipboard(Session& session, std::optional<ClipFormat> format);

/// Makes a clip from a PNG or JPEG file.
Clip clip_of_picture(const Context& context, const std::string& path);

/// Makes a clip that lists the files. Throws `bad_argument` if a file does not exist.
Clip clip_of_files(const Context& context, const std::vector<std::string>& paths);

/// Puts the clip on the clipboard, or empties the clipboard if there is no clip. Throws `failed`
/// unless reading the clipboard back confirms the change.
void write_clipboard(Session& session, const std::optional<Clip>& clip);

/// Runs `use`, and then puts the clipboard's text, picture or files back, even after an error. A
/// note says what could not be put back.
void with_borrowed_clipboard(Session& session, const std::function<void()>& use);

}  // namespace deskhand
