#include "platform/linux/x11/clipboard.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "platform/linux/x11/clipboard_keeper.hpp"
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
  std::string choose(const std::vector<std::string>& wanted) {
    if (!targets_) targets_ = fetch("TARGETS").value_or("");
    std::vector<xcb_atom_t> offered(targets_->size() / sizeof(xcb_atom_t));
    std::copy_n(targets_->data(), offered.size() * sizeof(xcb_atom_t),
                reinterpret_cast<char*>(offered.data()));
    for (const std::string& name : wanted) {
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

class X11Clipboard : public Clipboard {
 public:
  X11Clipboard(Connection& x, const Context& context) : x_(x), context_(context) {}

  Flags<ClipFormat> offered(Deadline deadline) override {
    Requester requester(x_, deadline);
    Flags<ClipFormat> formats;
    for (const ClipFormat format : {ClipFormat::Text, ClipFormat::Image, ClipFormat::Files})
      formats.set(format, !requester.choose(types_of(format)).empty());
    return formats;
  }

  ClipOwner owner(Deadline deadline) override {
    const xcb_window_t window = x_.owner_of(x_.intern("CLIPBOARD", deadline), deadline);
    const std::int64_t pid = window == XCB_NONE ? 0 : client_pid(x_, window, deadline);
    return {pid, is_keeper(pid)};
  }

  std::optional<Clip> get(ClipFormat format, Deadline deadline) override {
    Requester requester(x_, deadline);
    const std::string target = requester.choose(types_of(format));
    std::optional<std::string> bytes = requester.fetch(target);
    return bytes ? clip_from(format, target, *std::move(bytes)) : std::nullopt;
  }

  void set(const Clip& clip, Deadline deadline) override {
    const xcb_atom_t clipboard = x_.intern("CLIPBOARD", deadline);
    const xcb_window_t earlier = x_.owner_of(clipboard, deadline);
    KeeperStart start(keeper, context_, offer_of(clip));
    for (xcb_window_t owner = earlier; owner == earlier || owner == XCB_NONE;
         owner = x_.owner_of(clipboard, deadline))
      start.pause(deadline);
  }

  void clear(Deadline deadline) override {
    xcb_set_selection_owner(x_.get(), XCB_NONE, x_.intern("CLIPBOARD", deadline), XCB_CURRENT_TIME);
    x_.sync(deadline);
  }

 private:
  Connection& x_;
  const Context& context_;
};

}  // namespace

std::unique_ptr<Clipboard> make_clipboard(Connection& x, const Context& context) {
  return std::make_unique<X11Clipboard>(x, context);
}

}  // namespace deskhand::x11
