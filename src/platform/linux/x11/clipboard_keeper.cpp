#include "platform/linux/x11/clipboard_keeper.hpp"

#include <algorithm>
#include <array>
#include <list>
#include <map>

#include "base/error.hpp"

#include "platform/platform.hpp"

namespace deskhand::x11 {
namespace {

/// Longer content is sent in parts of this size.
constexpr std::size_t max_part_bytes = std::size_t{1} << 17U;

class Keeper {
 public:
  Keeper(Connection& x, const Offer& offer, Deadline deadline)
      : x_(x),
        targets_(x.intern("TARGETS", deadline)),
        timestamp_(x.intern("TIMESTAMP", deadline)),
        incremental_(x.intern("INCR", deadline)) {
    for (const auto& [name, bytes] : offer) forms_[x.intern(name, deadline)] = bytes;
    // Taking a selection needs the server's time, which only an event reports.
    const xcb_window_t transfer_window = make_transfer_window(x);
    put(transfer_window, XCB_ATOM_WM_NAME, XCB_ATOM_STRING, "deskhand");
    const Answer<xcb_generic_event_t> event = x.next_event(deadline);
    if (event) since_ = reinterpret_cast<const xcb_property_notify_event_t*>(event.get())->time;
    xcb_set_selection_owner(x.get(), transfer_window, x.intern("CLIPBOARD", deadline), since_);
  }

  void serve() {
    bool is_owner = true;
    while ((is_owner || !transfers_.empty()) && xcb_connection_has_error(x_.get()) == 0) {
      // The wait needs a timeout only while a transfer is in progress.
      const Answer<xcb_generic_event_t> event =
          transfers_.empty() ? idle() : x_.next_event(Deadline(unresponsive_after * 4));
      const unsigned type = event ? event->response_type & 0x7FU : 0;
      if (!event) transfers_.clear();
      if (type == XCB_SELECTION_CLEAR) is_owner = false;
      if (type == XCB_SELECTION_REQUEST)
        answer(*reinterpret_cast<const xcb_selection_request_event_t*>(event.get()));
      if (type == XCB_PROPERTY_NOTIFY)
        send_next_part(*reinterpret_cast<const xcb_property_notify_event_t*>(event.get()));
    }
    xcb_flush(x_.get());
  }

 private:
  struct Transfer {
    xcb_window_t window = XCB_NONE;
    xcb_atom_t property = XCB_NONE;
    xcb_atom_t type = XCB_NONE;
    std::string_view rest;
  };

  Answer<xcb_generic_event_t> idle() {
    xcb_flush(x_.get());
    return Answer<xcb_generic_event_t>(xcb_wait_for_event(x_.get()));
  }

  void put(xcb_window_t window, xcb_atom_t property, xcb_atom_t type, std::string_view bytes) {
    xcb_change_property(x_.get(), XCB_PROP_MODE_REPLACE, window, property, type, 8,
                        static_cast<std::uint32_t>(bytes.size()), bytes.data());
  }

  void put(xcb_window_t window, xcb_atom_t property, xcb_atom_t type,
           const std::vector<std::uint32_t>& numbers) {
    xcb_change_property(x_.get(), XCB_PROP_MODE_REPLACE, window, property, type, 32,
                        static_cast<std::uint32_t>(numbers.size()), numbers.data());
  }

  void answer(const xcb_selection_request_event_t& request) {
    const xcb_window_t window = request.requestor;
    xcb_atom_t property = request.property == XCB_NONE ? request.target : request.property;
    const auto form = forms_.find(request.target);
    if (request.target == targets_) {
      std::vector<std::uint32_t> offered{targets_, timestamp_};
      for (const auto& [target, bytes] : forms_) offered.push_back(target);
      put(window, property, XCB_ATOM_ATOM, offered);
    } else if (request.target == timestamp_) {
      put(window, property, XCB_ATOM_INTEGER, std::vector{since_});
    } else if (form == forms_.end()) {
      property = XCB_NONE;
    } else if (form->second.size() <= max_part_bytes) {
      put(window, property, form->first, form->second);
    } else {
      const std::uint32_t events = XCB_EVENT_MASK_PROPERTY_CHANGE;
      xcb_change_window_attributes(x_.get(), window, XCB_CW_EVENT_MASK, &events);
      put(window, property, incremental_,
          std::vector{static_cast<std::uint32_t>(form->second.size())});
      // An abandoned transfer may have used the same window.
      transfers_.remove_if(
          [&](const Transfer& old) { return old.window == window && old.property == property; });
      transfers_.push_back({window, property, form->first, form->second});
    }
    // Every event is sent as 32 bytes.
    struct {
      xcb_selection_notify_event_t event;
      std::array<char, 32> padding{};
    } const reply{{XCB_SELECTION_NOTIFY, 0, 0, request.time, window, request.selection,
                   request.target, property}};
    xcb_send_event(x_.get(), 0, window, XCB_EVENT_MASK_NO_EVENT,
                   reinterpret_cast<const char*>(&reply));
  }

  void send_next_part(const xcb_property_notify_event_t& event) {
    const auto transfer = std::ranges::find_if(transfers_, [&](const Transfer& each) {
      return each.window == event.window && each.property == event.atom;
    });
    if (event.state != XCB_PROPERTY_DELETE || transfer == transfers_.end()) return;
    const std::string_view part = transfer->rest.substr(0, max_part_bytes);
    put(transfer->window, transfer->property, transfer->type, part);
    transfer->rest.remove_prefix(part.size());
    if (part.empty()) transfers_.erase(transfer);
  }

  Connection& x_;
  xcb_atom_t targets_;
  xcb_atom_t timestamp_;
  xcb_atom_t incremental_;
  xcb_timestamp_t since_ = XCB_CURRENT_TIME;
  std::map<xcb_atom_t, std::string_view> forms_;
  std::list<Transfer> transfers_;
};

void serve_clipboard(const Context& context, const Offer& offer) {
  const Deadline deadline(unresponsive_after * 4);
  const std::unique_ptr<Connection> x = Connection::open(context.environment, deadline);
  if (!x) throw Error(Code::NoDesktop, "the X server refuses the connection");
  Keeper(*x, offer, deadline).serve();
}

}  // namespace

const KeeperKind keeper{"x11", serve_clipboard};

xcb_window_t make_transfer_window(Connection& x) {
  const xcb_window_t window = xcb_generate_id(x.get());
  const std::uint32_t events = XCB_EVENT_MASK_PROPERTY_CHANGE;
  xcb_create_window(x.get(), 0, window, x.root(), 0, 0, 1, 1, 0, XCB_WINDOW_CLASS_INPUT_ONLY,
                    XCB_COPY_FROM_PARENT, XCB_CW_EVENT_MASK, &events);
  return window;
}

}  // namespace deskhand::x11
