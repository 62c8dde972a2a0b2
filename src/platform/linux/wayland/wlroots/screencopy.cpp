// The pixels of a monitor, through the screencopy protocol.

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

#include "base/format.hpp"
#include "platform/linux/wayland/pixels.hpp"
#include "platform/linux/wayland/wlroots/wlroots.hpp"

namespace deskhand::wayland::wlroots {
namespace {

ChannelOrder order_of(std::uint32_t format) {
  // The first two formats are ARGB8888 and XRGB8888. The others have four letters as their codes.
  constexpr std::uint32_t abgr8888 = 0x34324241;
  constexpr std::uint32_t xbgr8888 = 0x34324258;
  if (format <= 1) return ChannelOrder::BlueFirst;
  if (format == abgr8888 || format == xbgr8888) return ChannelOrder::RedFirst;
  throw Error(
      Code::Unsupported,
      formatted("pictures need 8 bits for each colour, and this monitor has the format {:#x}",
                format));
}

/// Undoes the turning and mirroring with which the compositor has drawn for the monitor.
Image upright(Image image, int transform, bool is_upside_down) {
  if (transform == 0 && !is_upside_down) return image;
  const int turns = transform % 4;
  Image result =
      turns % 2 == 0 ? Image(image.width, image.height) : Image(image.height, image.width);
  for (int y = 0; y < result.height; ++y) {
    for (int x = 0; x < result.width; ++x) {
      Point from{transform >= 4 ? result.width - 1 - x : x, y};
      for (int turn = 0, width = result.width, height = result.height; turn < turns; ++turn) {
        from = {from.y, width - 1 - from.x};
        std::swap(width, height);
      }
      result.row(y)[x] = image.row(is_upside_down ? image.height - 1 - from.y : from.y)[from.x];
    }
  }
  return result;
}

class Screencopy : public PixelSource {
 public:
  Screencopy(Compositor& compositor, Deadline deadline)
      : compositor_(compositor),
        connection_(compositor.connection(deadline)),
        manager_(connection_.bind("zwlr_screencopy_manager_v1")),
        memory_(connection_.bind("wl_shm")) {}

  Image grab(const Display& monitor, Deadline deadline) override {
    const Output& output =
        compositor_.outputs(deadline).at(static_cast<std::size_t>(monitor.id - 1));
    std::uint32_t format = 0;
    Rect size;
    std::int32_t stride = 0;
    bool is_upside_down = false;
    std::string outcome;
    const Proxy frame = manager_.send("capture_output", {{}, {.i = 0}, output.proxy.argument()});
    frame.on_event([&](std::string_view event, const wl_argument* values) {
      if (event == "buffer") {
        format = values[0].u;
        size = {0, 0, values[1].i, values[2].i};
        stride = values[3].i;
      } else if (event == "flags") {
        is_upside_down = (values[0].u & 1U) != 0;
      } else {
        outcome = event;
      }
    });
    const auto require_no_failure = [&] {
      if (outcome == "failed")
        throw Error(Code::Unsupported, "the compositor gives no picture of this monitor",
                    "the monitor may be switched off");
    };
    connection_.await([&] { return stride > 0 || !outcome.empty(); }, deadline);
    require_no_failure();
    const ChannelOrder order = order_of(format);
    std::string bytes(static_cast<std::size_t>(stride) * static_cast<std::size_t>(size.height),
                      '\0');
    const auto length = static_cast<std::int32_t>(bytes.size());
    const Descriptor file(memfd_create("picture", MFD_CLOEXEC));
    if (!file || ftruncate(file.get(), length) != 0)
      throw system_error("make room for a picture", errno);
    const Proxy pool = memory_.send("create_pool", {{}, {.h = file.get()}, {.i = length}});
    const Proxy buffer = pool.send(
        "create_buffer",
        {{}, {.i = 0}, {.i = size.width}, {.i = size.height}, {.i = stride}, {.u = format}});
    frame.send("copy", {buffer.argument()});
    connection_.await([&] { return !outcome.empty(); }, deadline);
    require_no_failure();
    if (pread(file.get(), bytes.data(), bytes.size(), 0) != length)
      throw system_error("read the picture", errno);
    return upright(
        image_from(bytes, size.width, size.height, static_cast<std::size_t>(stride), order),
        output.transform, is_upside_down);
  }

 private:
  Compositor& compositor_;
  Connection& connection_;
  Proxy manager_;
  Proxy memory_;
};

}  // namespace

std::unique_ptr<PixelSource> make_pixel_source(Compositor& compositor, Deadline deadline) {
  return std::make_unique<Screencopy>(compositor, deadline);
}

}  // namespace deskhand::wayland::wlroots
