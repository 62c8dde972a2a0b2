#include "engine/desktop/clipboard.hpp"

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/policy/user_files.hpp"
#include "model/secrets.hpp"
#include "os/codecs.hpp"
#include "os/files.hpp"

namespace deskhand {
namespace {

/// Converts an image file to PNG, or returns nothing if it cannot be decoded. A PNG file is
/// returned unchanged, which preserves its transparency.
std::optional<std::string> as_png(std::string file) {
  const std::optional<Image> image = decode_image(file);
  if (!image) return std::nullopt;
  return is_png(file) ? std::move(file) : encode_image(*image, {});
}

std::string without_returns(std::string text) {
  std::erase(text, '\r');
  return text;
}

}  // namespace

std::optional<Clip> read_clipboard(Session& session, std::optional<ClipFormat> format) {
  Clipboard& clipboard = session.platform().clipboard();
  for (const ClipFormat tried :
       format ? std::vector{*format}
              : std::vector{ClipFormat::Files, ClipFormat::Text, ClipFormat::Image}) {
    std::optional<Clip> clip = clipboard.get(tried, session.deadline);
    if (!clip) continue;
    if (tried != ClipFormat::Image) return clip;
    std::optional<std::string> png = as_png(std::move(clip->bytes));
    if (!png) throw Error(Code::Failed, "the picture on the clipboard is damaged", "copy it again");
    return Clip{tried, *std::move(png)};
  }
  return std::nullopt;
}

Clip clip_of_picture(const Context& context, const std::string& path) {
  const std::string whole = callers_path(context, path);
  if (kind_of_file(whole) != FileKind::File)
    throw Error(Code::BadArgument, formatted("there is no file {}", quote(whole)));
  std::optional<std::string> png = as_png(read_file(whole, max_clipboard_bytes).value_or(""));
  if (!png)
    throw Error(Code::BadArgument, formatted("{} is not a whole PNG or JPEG file", quote(whole)),
                "convert it, or put the file itself there with --files");
  return {ClipFormat::Image, *std::move(png)};
}

Clip clip_of_files(const Context& context, const std::vector<std::string>& paths) {
  Clip clip{.format = ClipFormat::Files};
  for (const std::string& path : paths) {
    const std::string& whole = clip.paths.emplace_back(callers_path(context, path));
    if (kind_of_file(whole) == FileKind::Missing)
      throw Error(Code::BadArgument, formatted("there is no file {}", quote(whole)));
  }
  return clip;
}

void write_clipboard(Session& session, const std::optional<Clip>& clip) {
  Clipboard& clipboard = session.platform().clipboard();
  if (clip && clip->bytes.size() > max_clipboard_bytes) throw clipboard_too_large();
  if (clip) {
    clipboard.set(*clip, session.deadline);
  } else {
    clipboard.clear(session.deadline);
  }
  const auto holds_it = [&] {
    if (!clip) return clipboard.offered(session.deadline).empty();
    // The system may rewrite paths and line breaks, so paths are only counted and carriage returns
    // are ignored.
    const std::optional<Clip> now = clipboard.get(clip->format, session.deadline);
    return now &&
           without_returns(now->bytes) == without_returns(clip->format == ClipFormat::Text
                                                              ? masked(session.context, clip->bytes)
                                                              : clip->bytes) &&
           now->paths.size() == clip->paths.size();
  };
  if (poll_until(session, holds_it)) return;
  throw Error(Code::Failed, "the clipboard holds something else again",
              "a clipboard manager may have put that back; see it with `clipboard get`");
}

void with_borrowed_clipboard(Session& session, const std::function<void()>& use) {
  const bool is_ours = session.platform().clipboard().owner(session.deadline).is_deskhand;
  const std::optional<Clip> earlier = read_clipboard(session, std::nullopt);
  const auto put_back = [&] {
    try {
      write_clipboard(session, earlier);
      if (earlier && !is_ours)
        session.notes.emplace_back("the clipboard has its content back, but without formatting");
    } catch (const Error&) {
      session.notes.emplace_back("the clipboard's earlier content could not be put back");
    }
  };
  try {
    use();
  } catch (const Error&) {
    put_back();
    throw;
  }
  put_back();
}

}  // namespace deskhand
