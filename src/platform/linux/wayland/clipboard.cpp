#include "platform/linux/wayland/clipboard.hpp"

#include <algorithm>
#include <set>

#include "base/format.hpp"
#include "platform/linux/wayland/client/socket.hpp"

namespace deskhand::wayland {
namespace {

/// Wayland does not tell who owns the clipboard, so `clipboard set` adds a type that starts so.
constexpr std::string_view own_mark = "application/x-deskhand-";

bool is_utf8_text(const std::string& type) { return type == "text/plain;charset=utf-8"; }

std::vector<std::string> types_in(const Offer& offer) {
  std::vector<std::string> types;
  for (const auto& [type, content] : offer) types.push_back(type);
  // Chromium pastes the first type of text that is offered, even if that type is Latin-1.
  std::ranges::stable_partition(types, is_utf8_text);
  return types;
}

std::string fetch(Selection& selection, const std::string& type, Deadline deadline) {
  const Descriptor pipe = selection.open(type, deadline);
  std::string bytes =
      read_up_to(pipe, max_clipboard_bytes + 1, "the program that holds the clipboard", deadline);
  if (bytes.size() > max_clipboard_bytes) throw clipboard_too_large();
  return bytes;
}

/// Starts a keeper, and returns once the keeper has the clipboard.
void keep(const Context& context, Selection& selection, const Offer& offer, Deadline deadline) {
  KeeperStart start(keeper, context, offer);
  const auto is_kept = [&] {
    const std::vector<std::string> types = selection.types(deadline);
    return !selection.is_owner() && std::ranges::all_of(offer, [&](const auto& form) {
      return std::ranges::find(types, form.first) != types.end();
    });
  };
  while (!is_kept()) start.pause(deadline);
}

void serve_clipboard(const Context& context, const Offer& offer) {
  const Deadline deadline(unresponsive_after * 4);
  Compositor compositor(context, nullptr, nullptr);
  Routes routes(compositor, deadline);
  Selection& selection = routes.selection(deadline).get(deadline);
  selection.take(types_in(offer), deadline);
  while (selection.is_owner()) selection.serve(offer, Deadline(std::chrono::hours{1}));
}

/// Returns the best type for the format among the offered types, or an empty text.
std::string choose(const std::vector<std::string>& offered, ClipFormat format) {
  std::vector<std::string> wanted = types_of(format);
  // Wayland's own name for text comes before the name from X11.
  std::ranges::stable_partition(wanted, is_utf8_text);
  const auto found = std::ranges::find_first_of(wanted, offered);
  return found == wanted.end() ? "" : *found;
}

Offer content_of(Selection& selection, Deadline deadline) {
  // These types of X11 are questions and orders to the owner, and hold no content.
  const std::set<std::string_view> not_content{"TARGETS", "MULTIPLE", "TIMESTAMP", "SAVE_TARGETS",
                                               "DELETE"};
  Offer content;
  std::size_t size = 0;
  for (const std::string& type : selection.types(deadline)) {
    if (not_content.contains(type)) continue;
    size += (content[type] = fetch(selection, type, deadline)).size();
    if (size > max_clipboard_bytes) throw clipboard_too_large();
  }
  return content;
}

bool offer_for_pasting(Selection& selection, const std::string& text,
                       const std::function<void()>& press_paste) {
  Offer offer = offer_of({ClipFormat::Text, text});
  // Clipboard managers keep content with this hint out of their history.
  offer["x-kde-passwordManagerHint"] = "secret";
  const auto serve_until_quiet = [&] {
    constexpr Duration quiet{60};
    for (const Deadline limit = event_deadline();
         !limit.passed() && selection.serve(offer, Deadline(quiet));) {
    }
  };
  selection.take(types_in(offer), event_deadline());
  // A clipboard manager fetches new content at once, which must not count as the paste.
  serve_until_quiet();
  if (!selection.is_owner()) return false;
  press_paste();
  if (!selection.serve(offer, event_deadline())) return false;
  serve_until_quiet();
  return true;
}

class WaylandClipboard : public Clipboard {
 public:
  WaylandClipboard(Compositor& compositor, Routes& routes)
      : compositor_(compositor), routes_(routes) {}

  Flags<ClipFormat> offered(Deadline deadline) override {
    const std::vector<std::string> types = selection(deadline).types(deadline);
    Flags<ClipFormat> formats;
    for (const ClipFormat format : {ClipFormat::Text, ClipFormat::Image, ClipFormat::Files})
      formats.set(format, !choose(types, format).empty());
    return formats;
  }

  ClipOwner owner(Deadline deadline) override {
    return {.is_deskhand = std::ranges::any_of(
                selection(deadline).types(deadline),
                [](const std::string& type) { return type.starts_with(own_mark); })};
  }

  std::optional<Clip> get(ClipFormat format, Deadline deadline) override {
    const std::string type = choose(selection(deadline).types(deadline), format);
    if (type.empty()) return std::nullopt;
    return clip_from(format, type, fetch(selection(deadline), type, deadline));
  }

  void set(const Clip& clip, Deadline deadline) override {
    Offer offer = offer_of(clip);
    offer[formatted("{}{}", own_mark, Clock::now().time_since_epoch().count())] = "";
    keep(compositor_.context_for_helper(), selection(deadline), offer, deadline);
  }

  void clear(Deadline deadline) override { selection(deadline).take({}, deadline); }

 private:
  Selection& selection(Deadline deadline) { return routes_.selection(deadline).get(deadline); }

  Compositor& compositor_;
  Routes& routes_;
};

}  // namespace

const KeeperKind keeper{"wayland", serve_clipboard};

std::unique_ptr<Clipboard> make_clipboard(Compositor& compositor, Routes& routes) {
  return std::make_unique<WaylandClipboard>(compositor, routes);
}

bool paste_text(const Context& context, Selection& selection, const std::string& text,
                const std::function<void()>& press_paste) {
  const Offer saved = content_of(selection, Deadline(unresponsive_after * 4));
  const auto put_back = [&] {
    const Deadline deadline(unresponsive_after * 4);
    selection.types(deadline);
    // Whatever was copied after the paste is newer than the saved content.
    if (!selection.is_owner()) return;
    if (saved.empty()) {
      selection.take({}, deadline);
    } else {
      keep(context, selection, saved, deadline);
    }
  };
  bool was_fetched = false;
  try {
    was_fetched = offer_for_pasting(selection, text, press_paste);
  } catch (const Error&) {
    put_back();
    throw;
  }
  put_back();
  return was_fetched;
}

}  // namespace deskhand::wayland
