// The clipboard, through the data control protocol, which needs no focused window.

#include <deque>
#include <list>

#include "os/posix/system.hpp"
#include "platform/linux/wayland/client/interfaces.hpp"
#include "platform/linux/wayland/client/socket.hpp"
#include "platform/linux/wayland/wlroots/wlroots.hpp"

namespace deskhand::wayland::wlroots {
namespace {

class DataControl : public Selection {
 public:
  DataControl(Compositor& compositor, Deadline deadline)
      : connection_(compositor.connect(deadline)),
        seat_(connection_->bind("wl_seat")),
        manager_(connection_->bind(
            connection_->offers(standard_data_control) ? standard_data_control : data_control)),
        device_(manager_.send("get_data_device", {{}, seat_.argument()})) {
    device_.on_event([this](std::string_view event, const wl_argument* values) {
      if (event == "data_offer") add_announcement(reinterpret_cast<wl_proxy*>(values[0].o));
      if (event != "selection") return;
      std::erase_if(announced_,
                    [&](const Announcement& one) { return one.proxy.argument().o != values[0].o; });
      current_ = announced_.empty() ? nullptr : &announced_.front();
    });
  }

  std::vector<std::string> types(Deadline deadline) override {
    connection_->round_trip(deadline);
    return current_ == nullptr ? std::vector<std::string>() : current_->types;
  }

  Descriptor open(const std::string& type, Deadline deadline) override {
    Pipe pipe = make_pipe();
    if (current_ != nullptr)
      current_->proxy.send("receive", {{.s = type.c_str()}, {.h = pipe.write_end.get()}});
    connection_->round_trip(deadline);
    return std::move(pipe.read_end);
  }

  void take(const std::vector<std::string>& types, Deadline deadline) override {
    Proxy source = types.empty() ? Proxy() : manager_.send("create_data_source", {{}});
    for (const std::string& type : types) source.send("offer", {{.s = type.c_str()}});
    if (source) {
      source.on_event([this](std::string_view event, const wl_argument* values) {
        if (event == "send") requests_.push_back({values[0].s, Descriptor(values[1].h)});
        if (event == "cancelled") is_owner_ = false;
      });
    }
    device_.send("set_selection", {source.argument()});
    source_ = std::move(source);
    is_owner_ = !types.empty();
    connection_->round_trip(deadline);
  }

  bool is_owner() const override { return is_owner_; }

  bool serve(const Offer& offer, Deadline deadline) override {
    connection_->dispatch_until([&] { return !requests_.empty() || !is_owner_; }, deadline);
    if (requests_.empty()) return false;
    const auto form = offer.find(requests_.front().type);
    if (form != offer.end()) write_patiently(requests_.front().pipe, form->second);
    requests_.pop_front();
    return true;
  }

 private:
  struct Announcement {
    Proxy proxy;
    std::vector<std::string> types;
  };
  struct Request {
    std::string type;
    Descriptor pipe;
  };

  void add_announcement(wl_proxy* proxy) {
    Announcement& added = announced_.emplace_back();
    added.proxy = Proxy(proxy, interface_named("data_control_offer"));
    added.proxy.on_event([&added](std::string_view, const wl_argument* values) {
      added.types.emplace_back(values[0].s);
    });
  }

  std::unique_ptr<Connection> connection_;
  Proxy seat_;
  Proxy manager_;
  Proxy device_;
  Proxy source_;
  std::list<Announcement> announced_;
  const Announcement* current_ = nullptr;
  std::deque<Request> requests_;
  bool is_owner_ = false;
};

}  // namespace

std::unique_ptr<Selection> make_selection(Compositor& compositor, Deadline deadline) {
  return std::make_unique<DataControl>(compositor, deadline);
}

}  // namespace deskhand::wayland::wlroots
