// The desktop's clipboard, for text, pictures and files.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/deadline.hpp"
#include "base/error.hpp"
#include "base/flags.hpp"

namespace deskhand {

inline constexpr std::size_t max_clipboard_bytes = std::size_t{64} << 20U;

inline Error clipboard_too_large() {
  return {Code::TooLarge, "deskhand moves at most 64 MiB through the clipboard"};
}

enum class ClipFormat : std::uint8_t { Text, Image, Files };

struct Clip {
  ClipFormat format = ClipFormat::Text;
  /// UTF-8 text, or a PNG file. A picture from `Clipboard::get` may be a JPEG file.
  std::string bytes;
  /// The absolute paths of `ClipFormat::Files`.
  std::vector<std::string> paths;
  /// The text is offered only in a form whose line ends no toolkit converts.
  bool keeps_line_ends = false;
};

struct ClipOwner {
  /// The process that filled the clipboard. It is 0 if the process is unknown or has ended.
  std::int64_t pid = 0;
  /// `Clipboard::set` filled the clipboard.
  bool is_deskhand = false;

  bool operator==(const ClipOwner&) const = default;
};

class Clipboard {
 public:
  virtual ~Clipboard() = default;
  virtual Flags<ClipFormat> offered(Deadline deadline) = 0;
  virtual ClipOwner owner(Deadline deadline) = 0;

  /// Returns nothing unless the clipboard holds this format.
  virtual std::optional<Clip> get(ClipFormat format, Deadline deadline) = 0;
  /// The content stays on the clipboard after this process has ended.
  virtual void set(const Clip& clip, Deadline deadline) = 0;
  virtual void clear(Deadline deadline) = 0;
};

}  // namespace deskhand
