#include "platform/windows/devices/clipboard.hpp"

#include <array>
#include <cstring>
#include <functional>

#include "os/codecs.hpp"
#include "os/windows/job.hpp"
#include "platform/platform.hpp"
#include "platform/windows/devices/bitmap.hpp"
#include "platform/windows/window_handle.hpp"

// After windows.h.
#include <shellapi.h>
#include <shlobj.h>

namespace deskhand::win {
namespace {

/// Browsers and Office exchange pictures in this format, which keeps transparency.
UINT png_format() { return RegisterClipboardFormatW(L"PNG"); }

/// This format marks content that deskhand has set. The owner cannot show that, because deskhand
/// destroys its owner window at once.
UINT own_format() { return RegisterClipboardFormatW(L"deskhand"); }

void destroy_window(HWND window) { DestroyWindow(window); }
void free_global(HGLOBAL memory) { GlobalFree(memory); }

class OpenedClipboard {
 public:
  /// The clipboard is opened with an owner window, because data cannot be set without an owner.
  explicit OpenedClipboard(Deadline deadline)
      : owner_(CreateWindowExW(0, L"Static", nullptr, 0, 0, 0, 0, 0, HWND_MESSAGE, nullptr, nullptr,
                               nullptr)) {
    // Opening is retried, because clipboard viewers hold the clipboard open for a moment after each
    // change.
    const Deadline wait_limit = deadline.within(unresponsive_after);
    while (OpenClipboard(owner_.get()) == FALSE) {
      if (wait_limit.passed())
        throw Error(Code::Blocked,
                    "another program keeps the clipboard open, or the desktop is locked",
                    "try again");
      wait_limit.sleep(Duration{10});
    }
  }
  OpenedClipboard(const OpenedClipboard&) = delete;
  OpenedClipboard& operator=(const OpenedClipboard&) = delete;
  ~OpenedClipboard() { CloseClipboard(); }

 private:
  Handle<HWND__, destroy_window> owner_;
};

void with_clipboard(Deadline deadline, std::function<void()> work) {
  Job job([work = std::move(work)](Heartbeat& heartbeat) {
    const OpenedClipboard opened(heartbeat.deadline());
    // The time is doubled, because the owner may have to encode a picture first.
    heartbeat.allow(unresponsive_after * 2);
    work();
  });
  if (!job.wait(deadline))
    throw Error(Code::Unresponsive, "the program that holds the clipboard is not responding",
                "try again once it has finished its work");
}

std::optional<std::string> clipboard_bytes(UINT format) {
  HANDLE memory = GetClipboardData(format);
  if (memory != nullptr && GlobalSize(memory) > max_clipboard_bytes * 2)
    throw clipboard_too_large();
  const auto* start = memory == nullptr ? nullptr : static_cast<const char*>(GlobalLock(memory));
  if (start == nullptr) return std::nullopt;
  std::string bytes(start, GlobalSize(memory));
  GlobalUnlock(memory);
  return bytes;
}

void put_bytes(UINT format, std::string_view bytes) {
  Handle<void, free_global> memory(GlobalAlloc(GMEM_MOVEABLE, bytes.size()));
  void* start = memory ? GlobalLock(memory.get()) : nullptr;
  if (start != nullptr) {
    std::memcpy(start, bytes.data(), bytes.size());
    GlobalUnlock(memory.get());
  }
  if (start == nullptr || SetClipboardData(format, memory.get()) == nullptr)
    throw system_error("fill the clipboard", GetLastError()).after_delivery();
  // Windows now owns the memory.
  std::ignore = memory.release();
}

template <typename Value>
std::string bytes_of(const Value* values, std::size_t count = 1) {
  return {reinterpret_cast<const char*>(values), count * sizeof(Value)};
}

std::optional<Clip> read_text_clip() {
  const std::optional<std::string> bytes = clipboard_bytes(CF_UNICODETEXT);
  if (!bytes) return std::nullopt;
  std::wstring units(bytes->size() / sizeof(wchar_t), L'\0');
  std::memcpy(units.data(), bytes->data(), units.size() * sizeof(wchar_t));
  return Clip{ClipFormat::Text, narrow(units.substr(0, units.find(L'\0')))};
}

std::optional<Clip> read_picture_clip() {
  if (std::optional<std::string> file = clipboard_bytes(png_format()); file && is_png(*file)) {
    // The memory block may be longer than the PNG file. The file ends with the name IEND and a
    // checksum of 4 bytes.
    if (const std::size_t last = file->rfind("IEND"); last != std::string::npos)
      file->resize(std::min(file->size(), last + 8));
    return Clip{ClipFormat::Image, *std::move(file)};
  }
  // Windows converts every other bitmap format to CF_BITMAP on request.
  auto* bitmap = static_cast<HBITMAP>(GetClipboardData(CF_BITMAP));
  return bitmap == nullptr
             ? std::nullopt
             : std::optional(Clip{ClipFormat::Image, encode_image(image_of(bitmap), {})});
}

std::optional<Clip> read_files_clip() {
  auto* drop = static_cast<HDROP>(GetClipboardData(CF_HDROP));
  Clip clip{.format = ClipFormat::Files};
  const UINT count = drop == nullptr ? 0 : DragQueryFileW(drop, 0xFFFFFFFF, nullptr, 0);
  for (UINT index = 0; index < count; ++index) {
    std::wstring path(DragQueryFileW(drop, index, nullptr, 0) + 1, L'\0');
    path.resize(DragQueryFileW(drop, index, path.data(), static_cast<UINT>(path.size())));
    clip.paths.push_back(narrow(path));
  }
  return count == 0 ? std::nullopt : std::optional(clip);
}

/// Returns a DIB that is opaque and has its bottom row first, because every program can read that
/// form.
std::string dib_of(Image image) {
  const BITMAPINFOHEADER header = bitmap_header(image.width, image.height);
  for (Pixel& pixel : image.pixels) pixel |= ~colour_bits;
  std::string dib = bytes_of(&header);
  for (int y = image.height; y-- > 0;)
    dib += bytes_of(image.row(y), static_cast<std::size_t>(image.width));
  return dib;
}

std::string drop_of(const std::vector<std::string>& paths) {
  const DROPFILES header{.pFiles = sizeof(DROPFILES), .fWide = TRUE};
  std::wstring names;
  for (const std::string& path : paths) names += full_path(path) + L'\0';
  return bytes_of(&header) + bytes_of(names.c_str(), names.size() + 1);
}

std::vector<std::pair<UINT, std::string>> forms_of(const Clip& clip) {
  if (clip.format == ClipFormat::Image)
    return {{png_format(), clip.bytes},
            {CF_DIB, dib_of(decode_image(clip.bytes).value_or(Image()))}};
  // Without this drop effect, Explorer may move the files instead of copying them when they are
  // pasted.
  const DWORD copy = DROPEFFECT_COPY;
  if (clip.format == ClipFormat::Files)
    return {{CF_HDROP, drop_of(clip.paths)},
            {RegisterClipboardFormatW(L"Preferred DropEffect"), bytes_of(&copy)}};
  const std::wstring units = wide(with_carriage_returns(clip.bytes));
  return {{CF_UNICODETEXT, bytes_of(units.c_str(), units.size() + 1)}};
}

class ClassicClipboard : public Clipboard {
 public:
  Flags<ClipFormat> offered(Deadline /*deadline*/) override {
    const auto has = [](UINT format) { return IsClipboardFormatAvailable(format) != FALSE; };
    Flags<ClipFormat> formats;
    formats.set(ClipFormat::Text, has(CF_UNICODETEXT));
    formats.set(ClipFormat::Image, has(png_format()) || has(CF_BITMAP));
    formats.set(ClipFormat::Files, has(CF_HDROP));
    return formats;
  }

  ClipOwner owner(Deadline /*deadline*/) override {
    return {process_of(GetClipboardOwner()), IsClipboardFormatAvailable(own_format()) != FALSE};
  }

  std::optional<Clip> get(ClipFormat format, Deadline deadline) override {
    constexpr std::array readers{read_text_clip, read_picture_clip, read_files_clip};
    const auto clip = std::make_shared<std::optional<Clip>>();
    with_clipboard(deadline, [clip, reader = readers.at(static_cast<std::size_t>(format))] {
      *clip = reader();
    });
    return std::move(*clip);
  }

  void set(const Clip& clip, Deadline deadline) override { replace(forms_of(clip), deadline); }
  void clear(Deadline deadline) override { replace({}, deadline); }

 private:
  static void replace(std::vector<std::pair<UINT, std::string>> forms, Deadline deadline) {
    with_clipboard(deadline, [forms = std::move(forms)] {
      if (EmptyClipboard() == FALSE) throw system_error("empty the clipboard", GetLastError());
      for (const auto& [format, bytes] : forms) put_bytes(format, bytes);
      if (!forms.empty()) put_bytes(own_format(), "1");
    });
  }
};

}  // namespace

std::unique_ptr<Clipboard> make_clipboard() { return std::make_unique<ClassicClipboard>(); }

}  // namespace deskhand::win
