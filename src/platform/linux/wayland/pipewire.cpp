#include "platform/linux/wayland/pipewire.hpp"

#include <fcntl.h>
#include <pipewire/pipewire.h>
#include <spa/param/video/format-utils.h>

#include <array>
#include <mutex>

#include "base/text.hpp"
#include "os/handle.hpp"
#include "os/posix/delay_load.hpp"
#include "platform/linux/wayland/pixels.hpp"
#include "platform/platform.hpp"

namespace deskhand::wayland {

inline constexpr const char* pipewire_library = "libpipewire-0.3.so.0";

namespace {

DELAY_LOAD(pipewire_library, pw_context_connect_fd);
DELAY_LOAD(pipewire_library, pw_context_destroy);
DELAY_LOAD(pipewire_library, pw_context_new);
DELAY_LOAD(pipewire_library, pw_core_disconnect);
DELAY_LOAD(pipewire_library, pw_init);
DELAY_LOAD(pipewire_library, pw_loop_destroy);
DELAY_LOAD(pipewire_library, pw_loop_new);
DELAY_LOAD(pipewire_library, pw_properties_new_string);
DELAY_LOAD(pipewire_library, pw_stream_add_listener);
DELAY_LOAD(pipewire_library, pw_stream_connect);
DELAY_LOAD(pipewire_library, pw_stream_dequeue_buffer);
DELAY_LOAD(pipewire_library, pw_stream_destroy);
DELAY_LOAD(pipewire_library, pw_stream_new);
DELAY_LOAD(pipewire_library, pw_stream_queue_buffer);
DELAY_LOAD(pipewire_library, pw_stream_set_active);
DELAY_LOAD(pipewire_library, pw_stream_update_params);

/// Builds the parameters of a stream. They stay valid while this object lives.
class Parameters {
 public:
  Parameters() { spa_pod_builder_init(&builder_, bytes_.data(), sizeof bytes_); }
  Parameters(const Parameters&) = delete;
  Parameters& operator=(const Parameters&) = delete;

  void add_video_format() {
    begin(SPA_TYPE_OBJECT_Format, SPA_PARAM_EnumFormat);
    add_id(SPA_FORMAT_mediaType, SPA_MEDIA_TYPE_video);
    add_id(SPA_FORMAT_mediaSubtype, SPA_MEDIA_SUBTYPE_raw);
    // The first value of a choice is its default.
    add_choice(SPA_FORMAT_VIDEO_format, SPA_CHOICE_Enum, spa_pod_builder_id,
               {SPA_VIDEO_FORMAT_BGRA, SPA_VIDEO_FORMAT_BGRA, SPA_VIDEO_FORMAT_BGRx,
                SPA_VIDEO_FORMAT_RGBA, SPA_VIDEO_FORMAT_RGBx});
    end();
  }

  void add_metadata(spa_meta_type type, std::size_t min_size, std::size_t max_size) {
    begin(SPA_TYPE_OBJECT_ParamMeta, SPA_PARAM_Meta);
    add_id(SPA_PARAM_META_type, type);
    const auto min = static_cast<std::int32_t>(min_size);
    const auto max = static_cast<std::int32_t>(max_size);
    add_choice(SPA_PARAM_META_size, SPA_CHOICE_Range, spa_pod_builder_int, {max, min, max});
    end();
  }

  const spa_pod** data() { return pods_.data(); }
  std::uint32_t size() const { return static_cast<std::uint32_t>(pods_.size()); }

 private:
  void begin(std::uint32_t type, std::uint32_t id) {
    spa_pod_builder_push_object(&builder_, &object_, type, id);
  }
  void end() { pods_.push_back(static_cast<spa_pod*>(spa_pod_builder_pop(&builder_, &object_))); }

  void add_id(std::uint32_t key, std::uint32_t id) {
    spa_pod_builder_prop(&builder_, key, 0);
    spa_pod_builder_id(&builder_, id);
  }

  template <typename Value>
  void add_choice(std::uint32_t key, std::uint32_t kind, int (*add)(spa_pod_builder*, Value),
                  std::initializer_list<std::type_identity_t<Value>> values) {
    spa_pod_frame choice{};
    spa_pod_builder_prop(&builder_, key, 0);
    spa_pod_builder_push_choice(&builder_, &choice, kind, 0);
    for (const Value value : values) add(&builder_, value);
    spa_pod_builder_pop(&builder_, &choice);
  }

  std::array<std::uint64_t, 128> bytes_{};
  spa_pod_builder builder_{};
  spa_pod_frame object_{};
  std::vector<const spa_pod*> pods_;
};

Error no_frame(const std::string& reason) {
  return {Code::Unsupported, "PipeWire delivers no picture: " + reason,
          "check that pipewire and a session manager such as wireplumber are running"};
}

}  // namespace

struct VideoStream::State {
  // The stream calls its listeners while it is destroyed, so their data must outlive it.
  pw_stream_events events{};
  spa_hook hook{};
  std::string error;
  spa_video_info_raw format{};
  Handle<pw_loop, pw_loop_destroy> loop;
  Handle<pw_context, pw_context_destroy> context;
  Handle<pw_core, pw_core_disconnect> core;
  Handle<pw_stream, pw_stream_destroy> stream;
  std::optional<Image> image;
  Rect content;
  std::optional<Point> pointer;

  void on_format(const spa_pod* chosen) {
    constexpr std::size_t max_cursor_side = 512;
    if (spa_format_video_raw_parse(chosen, &format) < 0) return;
    Parameters wanted;
    wanted.add_metadata(SPA_META_VideoCrop, sizeof(spa_meta_region), sizeof(spa_meta_region));
    wanted.add_metadata(SPA_META_Cursor, sizeof(spa_meta_cursor),
                        sizeof(spa_meta_cursor) + sizeof(spa_meta_bitmap) +
                            (max_cursor_side * max_cursor_side * sizeof(Pixel)));
    pw_stream_update_params(stream.get(), wanted.data(), wanted.size());
  }

  void read(const spa_buffer& buffer) {
    const auto* cursor = static_cast<spa_meta_cursor*>(
        spa_buffer_find_meta_data(&buffer, SPA_META_Cursor, sizeof(spa_meta_cursor)));
    if (cursor != nullptr && cursor->id != 0) pointer = {cursor->position.x, cursor->position.y};
    if (image || buffer.n_datas == 0) return;
    const spa_data& data = buffer.datas[0];
    // A buffer without pixels only tells that the pointer has moved.
    if (data.data == nullptr || data.chunk->size == 0 || data.chunk->offset > data.maxsize ||
        (static_cast<unsigned>(data.chunk->flags) & SPA_CHUNK_FLAG_CORRUPTED) != 0)
      return;
    const bool is_red_first =
        format.format == SPA_VIDEO_FORMAT_RGBA || format.format == SPA_VIDEO_FORMAT_RGBx;
    content = {0, 0, static_cast<int>(format.size.width), static_cast<int>(format.size.height)};
    image = image_from(
        std::string_view(static_cast<char*>(data.data), data.maxsize).substr(data.chunk->offset),
        content.width, content.height, static_cast<std::size_t>(data.chunk->stride),
        is_red_first ? ChannelOrder::RedFirst : ChannelOrder::BlueFirst);
    const auto* crop = static_cast<spa_meta_region*>(
        spa_buffer_find_meta_data(&buffer, SPA_META_VideoCrop, sizeof(spa_meta_region)));
    if (crop == nullptr || crop->region.size.width == 0) return;
    content = {crop->region.position.x, crop->region.position.y,
               static_cast<int>(crop->region.size.width),
               static_cast<int>(crop->region.size.height)};
  }

  /// Runs the loop until `is_done` returns true, and returns false at the deadline.
  bool run_until(const std::function<bool()>& is_done, Deadline deadline) {
    const auto& control =
        *static_cast<const spa_loop_control_methods*>(loop->control->iface.cb.funcs);
    void* self = loop->control->iface.cb.data;
    while (!is_done() && !deadline.passed()) {
      deadline.throw_if_cancelled();
      if (!error.empty()) throw no_frame(quote(error));
      control.enter(self);
      control.iterate(self, 10);
      control.leave(self);
      while (pw_buffer* buffer = pw_stream_dequeue_buffer(stream.get())) {
        read(*buffer->buffer);
        pw_stream_queue_buffer(stream.get(), buffer);
      }
    }
    return is_done();
  }
};

VideoStream::VideoStream(Descriptor socket, std::uint32_t node)
    : state_(std::make_unique<State>()) {
  static std::once_flag initialised;
  std::call_once(initialised, [] { pw_init(nullptr, nullptr); });
  State& state = *state_;
  state.loop.reset(pw_loop_new(nullptr));
  if (state.loop) state.context.reset(pw_context_new(state.loop.get(), nullptr, 0));
  if (state.context && socket) {
    state.core.reset(pw_context_connect_fd(state.context.get(),
                                           fcntl(socket.get(), F_DUPFD_CLOEXEC, 3), nullptr, 0));
  }
  if (!state.core) throw no_frame("it cannot be reached");
  state.stream.reset(pw_stream_new(
      state.core.get(), "deskhand",
      pw_properties_new_string("media.type=Video media.category=Capture media.role=Screen "
                               "node.dont-reconnect=true node.dont-fallback=true")));
  if (!state.stream) throw no_frame("it refuses a stream");
  state.events.state_changed = [](void* self, pw_stream_state, pw_stream_state, const char* error) {
    if (error != nullptr) static_cast<State*>(self)->error = error;
  };
  state.events.param_changed = [](void* self, std::uint32_t id, const spa_pod* parameter) {
    if (id == SPA_PARAM_Format && parameter != nullptr)
      static_cast<State*>(self)->on_format(parameter);
  };
  pw_stream_add_listener(state.stream.get(), &state.hook, &state.events, &state);
  Parameters formats;
  formats.add_video_format();
  // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): the values are flags.
  const auto flags =
      static_cast<pw_stream_flags>(PW_STREAM_FLAG_AUTOCONNECT | PW_STREAM_FLAG_MAP_BUFFERS);
  pw_stream_connect(state.stream.get(), SPA_DIRECTION_INPUT, node, flags, formats.data(),
                    formats.size());
}

VideoStream::~VideoStream() = default;

const Image& VideoStream::frame(Deadline deadline) {
  const auto has_frame = [&] { return state_->image.has_value(); };
  for (const Deadline patience = deadline.within(unresponsive_after * 3); !patience.passed();) {
    if (state_->run_until(has_frame, patience.within(Duration{600}))) return *state_->image;
    // mutter 43 may lose the frame that it sends when the stream starts, and sends no other frame
    // while nothing moves. So the stream is started again.
    pw_stream_set_active(state_->stream.get(), false);
    state_->run_until(has_frame, patience.within(Duration{30}));
    pw_stream_set_active(state_->stream.get(), true);
  }
  deadline.check();
  throw no_frame("no frame came");
}

Rect VideoStream::content() const { return state_->content; }

std::optional<Point> VideoStream::pointer(std::optional<Point> earlier, Deadline deadline) {
  const auto has_moved = [&] { return state_->pointer && state_->pointer != earlier; };
  return state_->run_until(has_moved, deadline) ? state_->pointer : std::nullopt;
}

}  // namespace deskhand::wayland
