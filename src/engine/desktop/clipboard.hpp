// Puts text, a picture or files on the clipboard, and reads them back.
#pragma once

#include <optional>
#include <string>

#include "engine/session.hpp"
#include "platform/clipboard.hpp"

namespace deskhand {

/// With no format: files, else text, else a picture. A picture comes as a PNG file.
std::optional<Clip> read_clipboard(Session& session, std::optional<ClipFormat> format);

/// From a PNG or JPEG file.
Clip clip_of_picture(const Context& context, const std::string& path);

/// Each must exist.
Clip clip_of_files(const Context& context, const std::vector<std::string>& paths);

/// With no clip, empties it. Throws `failed` unless it then reads back so.
void write_clipboard(Session& session, const std::optional<Clip>& clip);

}  // namespace deskhand
