// The clipboard.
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
  /// UTF-8 text, or a PNG file. A picture that was got may be a JPEG.
  std::string bytes;
  /// Absolute.
  std::vector<std::string> paths;
};

struct ClipOwner {
  /// 0 where that is not known, or has ended.
  std::int64_t pid = 0;
  /// `Clipboard::set` filled it.
  bool is_deskhand = false;

  bool operator==(const ClipOwner&) const = default;
};

class Clipboard {
 public:
  virtual ~Clipboard() = default;
  virtual Flags<ClipFormat> offered(Deadline deadline) = 0;
  virtual ClipOwner owner(Deadline deadline) = 0;

  /// Nothing unless it holds that format.
  virtual std::optional<Clip> get(ClipFormat format, Deadline deadline) = 0;
  /// What is set stays after this process has ended.
  virtual void set(const Clip& clip, Deadline deadline) = 0;
  virtual void clear(Deadline deadline) = 0;
};

}  // namespace deskhand
