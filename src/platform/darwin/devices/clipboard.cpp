#include "platform/darwin/devices/clipboard.hpp"

#include <algorithm>
#include <mutex>

#include "base/format.hpp"
#include "base/text.hpp"
#include "os/codecs.hpp"
#include "os/darwin/frameworks/application_services.hpp"
#include "os/darwin/value.hpp"

namespace deskhand::mac {
namespace {

constexpr std::string_view text_flavor = "public.utf8-plain-text";
constexpr std::string_view png_flavor = "public.png";
constexpr std::string_view tiff_flavor = "public.tiff";
constexpr std::string_view file_flavor = "public.file-url";
/// The system tells no owner, so deskhand marks what it has copied. The next copy removes the mark.
constexpr std::string_view own_flavor = "org.deskhand.copied";

/// The pasteboard's functions are not safe on several threads, so only one such object lives at a
/// time.
class OpenPasteboard {
 public:
  OpenPasteboard() {
    require_done(
        PasteboardCreate(Value::of_text("com.apple.pasteboard.clipboard").get(), board_.receive()));
    PasteboardSynchronize(board_.get());
  }

  /// Returns the items that have the flavor.
  std::vector<void*> items_with(std::string_view flavor) const {
    unsigned long count = 0;
    require_done(PasteboardGetItemCount(board_.get(), &count));
    std::vector<void*> items;
    for (CFIndex number = 1; number <= static_cast<CFIndex>(count); ++number) {
      void* item = nullptr;
      Value flavors;
      require_done(PasteboardGetItemIdentifier(board_.get(), number, &item));
      require_done(PasteboardCopyItemFlavors(board_.get(), item, flavors.receive()));
      if (std::ranges::any_of(flavors.items(),
                              [&](const Value& name) { return name.text() == flavor; }))
        items.push_back(item);
    }
    return items;
  }

  bool has(std::string_view flavor) const { return !items_with(flavor).empty(); }

  std::vector<std::string> contents(std::string_view flavor) const {
    std::vector<std::string> all;
    for (void* item : items_with(flavor)) {
      Value data;
      require_done(PasteboardCopyItemFlavorData(board_.get(), item, Value::of_text(flavor).get(),
                                                data.receive()));
      const std::string_view bytes = data.bytes().value_or("");
      if (bytes.size() > max_clipboard_bytes) throw clipboard_too_large();
      all.emplace_back(bytes);
    }
    return all;
  }

  void clear() const { require_done(PasteboardClear(board_.get())); }

  /// An item's id is any address that no other item has.
  void put(void* item, std::string_view flavor, std::string_view bytes) const {
    require_done(PasteboardPutItemFlavor(board_.get(), item, Value::of_text(flavor).get(),
                                         Value::of_bytes(bytes).get(), 0));
  }

 private:
  static void require_done(OSStatus status) {
    if (status != 0) {
      throw Error(Code::Failed, formatted("the pasteboard answered with the error {}", status),
                  "another program may just have changed it, or the user may have refused the "
                  "paste; try again");
    }
  }

  static inline std::mutex mutex;
  std::scoped_lock<std::mutex> lock_{mutex};
  Value board_;
};

class MacClipboard : public Clipboard {
 public:
  Flags<ClipFormat> offered(Deadline /*deadline*/) override {
    const OpenPasteboard board;
    Flags<ClipFormat> formats;
    formats.set(ClipFormat::Text, board.has(text_flavor));
    formats.set(ClipFormat::Files, board.has(file_flavor));
    // Finder copies a file together with its icon.
    formats.set(ClipFormat::Image, !formats.has(ClipFormat::Files) &&
                                       (board.has(png_flavor) || board.has(tiff_flavor)));
    return formats;
  }

  ClipOwner owner(Deadline /*deadline*/) override {
    return {.is_deskhand = OpenPasteboard().has(own_flavor)};
  }

  std::optional<Clip> get(ClipFormat format, Deadline deadline) override {
    if (!offered(deadline).has(format)) return std::nullopt;
    const OpenPasteboard board;
    Clip clip{.format = format};
    if (format == ClipFormat::Text)
      clip.bytes = repair_utf8(join(board.contents(text_flavor), "\n"));
    if (format == ClipFormat::Image) clip.bytes = picture_on(board);
    for (const std::string& address :
         format == ClipFormat::Files ? board.contents(file_flavor) : std::vector<std::string>()) {
      if (const auto path =
              Value::adopt(CFURLCreateWithString(nullptr, Value::of_text(address).get(), nullptr))
                  .path())
        clip.paths.push_back(repair_utf8(*path));
    }
    return clip;
  }

  void set(const Clip& clip, Deadline /*deadline*/) override {
    std::vector<char> ids(std::max<std::size_t>(1, clip.paths.size()));
    const OpenPasteboard board;
    board.clear();
    if (clip.format != ClipFormat::Files)
      board.put(ids.data(), clip.format == ClipFormat::Text ? text_flavor : png_flavor, clip.bytes);
    for (std::size_t index = 0; index < clip.paths.size(); ++index)
      board.put(&ids[index], file_flavor, Value::of_path(clip.paths[index]).text().value_or(""));
    board.put(ids.data(), own_flavor, "1");
  }

  void clear(Deadline /*deadline*/) override { OpenPasteboard().clear(); }

 private:
  static std::string picture_on(const OpenPasteboard& board) {
    for (std::string& png : board.contents(png_flavor)) return std::move(png);
    for (const std::string& tiff : board.contents(tiff_flavor)) {
      if (const std::optional<Image> image = decode_image(tiff)) return encode_image(*image, {});
    }
    throw Error(Code::Failed, "the picture on the clipboard cannot be read", "copy it again");
  }
};

}  // namespace

std::unique_ptr<Clipboard> make_clipboard() { return std::make_unique<MacClipboard>(); }

}  // namespace deskhand::mac
