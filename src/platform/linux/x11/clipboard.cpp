#include "platform/linux/x11/clipboard.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <span>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "os/linux/proc.hpp"
#include "os/posix/posix.hpp"
#include "os/posix/spawn.hpp"
#include "platform/linux/x11/clipboard_keeper.hpp"
#include "platform/linux/x11/selection.hpp"
#include "platform/linux/x11/windows.hpp"
#include "platform/platform.hpp"

namespace deskhand::x11 {
namespace {

/// Asks the clipboard's owner for its content.
class Requester {
 public:
  Requester(Connection& x, Deadline deadline)
      : x_(x),
        deadline_(deadline),
        transfer_window_(make_transfer_window(x)),
        clipboard_(x.intern("CLIPBOARD", deadline)) {}
  Requester(const Requester&) = delete;
  Requester& operator=(const Requester&) = delete;
  ~Requester() { xcb_destroy_window(x_.get(), transfer_window_); }

  /// Returns the first target in `wanted` that the owner offers, or an empty text.
  std::string choose(std::initializer_list<const char*> wanted) {
    if (!targets_) targets_ = fetch("TARGETS").value_or("");
    std::vector<xcb_atom_t> offered(targets_->size() / sizeof(xcb_atom_t));
    std::copy_n(targets_->data(), offered.size() * sizeof(xcb_atom_t),
                reinterpret_cast<char*>(offered.data()));
    for (const char* name : wanted) {
      if (std::ranges::find(offered, x_.intern(name, deadline_)) != offered.end()) return name;
    }
    return {};
  }

  std::optional<std::string> fetch(const std::string& target) {
    if (target.empty()) return std::nullopt;
    // The selection's atom also names the property that receives the answer.
    xcb_convert_selection(x_.get(), transfer_window_, clipboard_, x_.intern(target, deadline_),
                          clipboard_, XCB_CURRENT_TIME);
    const auto answer = await<xcb_selection_notify_event_t>(
        XCB_SELECTION_NOTIFY,
        [&](const auto& event) { return event.requestor == transfer_window_; });
    if (answer.property == XCB_NONE) return std::nullopt;
    std::string content;
    if (take_property(content) != x_.intern("INCR", deadline_)) return content;
    // Long content arrives in parts. The owner sends each part after the previous part was deleted,
    // and ends with an empty part.
    content.clear();
    for (;;) {
      await<xcb_property_notify_event_t>(XCB_PROPERTY_NOTIFY, [&](const auto& event) {
        return event.window == transfer_window_ && event.state == XCB_PROPERTY_NEW_VALUE;
      });
      const std::size_t had = content.size();
      take_property(content);
      if (had == content.size()) return content;
    }
  }

 private:
  template <typename Event, typename Test>
  Event await(unsigned type, Test is_ours) {
    // An owner may have to encode a picture first.
    const Deadline silence(unresponsive_after * 2);
    while (!silence.passed()) {
      deadline_.check();
      const Answer<xcb_generic_event_t> event =
          x_.next_event(silence.within(Deadline::max_block_time));
      if (!event || (event->response_type & 0x7FU) != type) continue;
      if (const auto& typed = *reinterpret_cast<const Event*>(event.get()); is_ours(typed))
        return typed;
    }
    throw Error(Code::Unresponsive, "the program that holds the clipboard is not responding",
                "try again once it has finished its work");
  }

  /// Appends the property's data to `content`, deletes the property, and returns its type.
  xcb_atom_t take_property(std::string& content) {
    const auto reply = x_.await<xcb_get_property_reply_t>(
        xcb_get_property(x_.get(), 1, transfer_window_, clipboard_, XCB_GET_PROPERTY_TYPE_ANY, 0,
                         (max_clipboard_bytes / 4) + 1),
        deadline_);
    if (!reply) return XCB_NONE;
    content.append(static_cast<const char*>(xcb_get_property_value(reply.get())),
                   static_cast<std::size_t>(xcb_get_property_value_length(reply.get())));
    if (content.size() > max_clipboard_bytes) throw clipboard_too_large();
    return reply->type;
  }

  Connection& x_;
  Deadline deadline_;
  xcb_window_t transfer_window_;
  xcb_atom_t clipboard_;
  std::optional<std::string> targets_;
};

std::string target_for(Requester& requester, ClipFormat format) {
  if (format == ClipFormat::Files) return requester.choose({files_target});
  if (format == ClipFormat::Image) return requester.choose({png_target, "image/jpeg"});
  return requester.choose({text_target, "text/plain;charset=utf-8", "STRING", "text/plain"});
}

class X11Clipboard : public Clipboard {
 public:
  X11Clipboard(Connection* x, const Environment& environment, bool is_embedded)
      : x_(x), environment_(environment), is_embedded_(is_embedded) {}

  Flags<ClipFormat> offered(Deadline deadline) override {
    Requester requester(server(), deadline);
    Flags<ClipFormat> formats;
    for (const ClipFormat format : {ClipFormat::Text, ClipFormat::Image, ClipFormat::Files})
      formats.set(format, !target_for(requester, format).empty());
    return formats;
  }

  ClipOwner owner(Deadline deadline) override {
    Connection& x = server();
    const xcb_window_t window = x.owner_of(x.intern("CLIPBOARD", deadline), deadline);
    const std::int64_t pid = window == XCB_NONE ? 0 : client_pid(x, window, deadline);
    const std::optional<ProcessInfo> process = process_info(pid);
    return {pid, (process && process->command == keeper_name) ||
                     (pid == getpid() && keeps_clipboard_here())};
  }

  std::optional<Clip> get(ClipFormat format, Deadline deadline) override {
    Requester requester(server(), deadline);
    const std::string target = target_for(requester, format);
    std::optional<std::string> bytes = requester.fetch(target);
    if (!bytes) return std::nullopt;
    if (format == ClipFormat::Image) return Clip{format, *std::move(bytes)};
    if (format == ClipFormat::Text)
      return Clip{format, text_of_property(*bytes, target == "STRING")};
    const std::vector<std::string> paths = paths_in(*bytes);
    return paths.empty() ? std::nullopt : std::optional(Clip{.format = format, .paths = paths});
  }

  void set(const Clip& clip, Deadline deadline) override {
    Connection& x = server();
    const xcb_atom_t clipboard = x.intern("CLIPBOARD", deadline);
    const xcb_window_t earlier = x.owner_of(clipboard, deadline);
    const std::string bytes =
        clip.format == ClipFormat::Files ? uri_list_of(clip.paths) : clip.bytes;
    constexpr std::array targets{text_target, png_target, files_target};
    static_assert(targets.size() == static_cast<std::size_t>(ClipFormat::Files) + 1);
    const std::string target = targets.at(static_cast<std::size_t>(clip.format));
    std::optional<Spawned> keeper;
    if (is_embedded_) {
      keep_clipboard_here(environment_, target, bytes);
    } else {
      const Descriptor content(memfd_create("clipboard", MFD_CLOEXEC));
      if (!content || !write_all(content.get(), bytes) || lseek(content.get(), 0, SEEK_SET) != 0)
        throw system_error("hand the content over", errno);
      keeper.emplace(SpawnRequest{.command = {"/proc/self/exe", keeper_flag, target},
                                  .environment = environment_,
                                  .log_path = "/dev/null",
                                  .third_descriptor = content.get()});
    }
    for (xcb_window_t owner = earlier; owner == earlier || owner == XCB_NONE;
         owner = x.owner_of(clipboard, deadline)) {
      if (keeper && keeper->exit_code().value_or(0) != 0)
        throw Error(Code::Failed, "the process that was to keep the clipboard has ended",
                    "run `doctor`");
      deadline.check();
      deadline.sleep(Duration{2});
    }
  }

  void clear(Deadline deadline) override {
    Connection& x = server();
    xcb_set_selection_owner(x.get(), XCB_NONE, x.intern("CLIPBOARD", deadline), XCB_CURRENT_TIME);
    x.sync(deadline);
  }

 private:
  Connection& server() const {
    // XWayland shares the clipboard only while one of its own windows has the focus.
    if (x_ != nullptr) return *x_;
    throw Error(Code::Unsupported, "the clipboard needs an X11 desktop",
                "use `read` and `fill`, or a private desktop (`desktop start`)");
  }

  Connection* x_;
  const Environment& environment_;
  bool is_embedded_;
};

}  // namespace

std::unique_ptr<Clipboard> make_clipboard(Connection* x, const Environment& environment,
                                          bool is_embedded) {
  return std::make_unique<X11Clipboard>(x, environment, is_embedded);
}

}  // namespace deskhand::x11
