#include "platform/linux/wayland/client/interfaces.hpp"

#include <wayland-util.h>

#include <array>
#include <list>
#include <map>
#include <string>
#include <vector>

namespace deskhand::wayland {
namespace {

/// A request or an event. Its place in its list is its opcode, so a list may only end early.
struct Signature {
  const char* name;
  /// The types of the arguments, in the letters of libwayland.
  const char* arguments = "";
  /// The interface of the object that the message makes.
  const char* makes = nullptr;
};

struct Description {
  std::string name;
  int version;
  std::vector<Signature> requests;
  std::vector<Signature> events;
};

std::vector<Description> descriptions() {
  // The standard protocol for data control took its messages from the protocol of wlroots.
  const std::vector<Signature> data_control{{"create_data_source", "n", "data_control_source"},
                                            {"get_data_device", "no", "data_control_device"}};
  return {
      {"wl_registry", 1, {{"bind", "usun"}}, {{"global", "usu"}, {"global_remove", "u"}}},
      {"wl_callback", 1, {}, {{"done", "u"}}},
      {"wl_seat",
       1,
       {{"get_pointer", "n"}, {"get_keyboard", "n", "wl_keyboard"}},
       {{"capabilities", "u"}}},
      {"wl_keyboard",
       1,
       {},
       {{"keymap", "uhu"},
        {"enter", "uoa"},
        {"leave", "uo"},
        {"key", "uuuu"},
        {"modifiers", "uuuuu"}}},
      {"wl_output", 2, {}, {{"geometry", "iiiiissi"}, {"mode", "uiii"}, {"done"}, {"scale", "i"}}},
      {"wl_shm", 1, {{"create_pool", "nhi", "wl_shm_pool"}}, {{"format", "u"}}},
      {"wl_shm_pool", 1, {{"create_buffer", "niiiiu", "wl_buffer"}, {"destroy"}}, {}},
      {"wl_buffer", 1, {{"destroy"}}, {{"release"}}},
      {"zxdg_output_manager_v1", 2, {{"destroy"}, {"get_xdg_output", "no", "zxdg_output_v1"}}, {}},
      {"zxdg_output_v1",
       2,
       {{"destroy"}},
       {{"logical_position", "ii"},
        {"logical_size", "ii"},
        {"done"},
        {"name", "s"},
        {"description", "s"}}},
      {"zwlr_screencopy_manager_v1", 1, {{"capture_output", "nio", "screencopy_frame"}}, {}},
      {"screencopy_frame",
       1,
       {{"copy", "o"}, {"destroy"}},
       {{"buffer", "uuuu"}, {"flags", "u"}, {"ready", "uuu"}, {"failed"}}},
      {"zwp_virtual_keyboard_manager_v1",
       1,
       {{"create_virtual_keyboard", "on", "virtual_keyboard"}},
       {}},
      {"virtual_keyboard",
       1,
       {{"keymap", "uhu"}, {"key", "uuu"}, {"modifiers", "uuuu"}, {"destroy"}},
       {}},
      {"zwlr_virtual_pointer_manager_v1",
       1,
       {{"create_virtual_pointer", "?on", "virtual_pointer"}},
       {}},
      {"virtual_pointer",
       1,
       {{"motion", "uff"},
        {"motion_absolute", "uuuuu"},
        {"button", "uuu"},
        {"axis", "uuf"},
        {"frame"},
        {"axis_source", "u"},
        {"axis_stop", "uu"},
        {"axis_discrete", "uufi"},
        {"destroy"}},
       {}},
      {"ext_data_control_manager_v1", 1, data_control, {}},
      {"zwlr_data_control_manager_v1", 1, data_control, {}},
      {"data_control_device",
       1,
       {{"set_selection", "?o"}, {"destroy"}},
       {{"data_offer", "n", "data_control_offer"},
        {"selection", "?o"},
        {"finished"},
        {"primary_selection", "?o"}}},
      {"data_control_source", 1, {{"offer", "s"}, {"destroy"}}, {{"send", "sh"}, {"cancelled"}}},
      {"data_control_offer", 1, {{"receive", "sh"}, {"destroy"}}, {{"offer", "s"}}}};
}

/// Owns everything to which the `wl_interface` values point.
class Tables {
 public:
  Tables() {
    for (const Description& description : descriptions_) {
      interfaces_[description.name] = {description.name.c_str(),
                                       description.version,
                                       static_cast<int>(description.requests.size()),
                                       messages_of(description.requests),
                                       static_cast<int>(description.events.size()),
                                       messages_of(description.events)};
    }
  }

  const wl_interface& at(std::string_view name) const { return interfaces_.at(name); }

 private:
  const wl_message* messages_of(const std::vector<Signature>& signatures) {
    std::vector<wl_message>& messages = messages_.emplace_back();
    for (const Signature& signature : signatures) {
      Types& types = types_.emplace_back();
      if (signature.makes != nullptr) {
        std::string letters = signature.arguments;
        std::erase(letters, '?');
        types.at(letters.find('n')) = &interfaces_[signature.makes];
      }
      messages.push_back({signature.name, signature.arguments, types.data()});
    }
    return messages.data();
  }

  using Types = std::array<const wl_interface*, 8>;

  std::vector<Description> descriptions_ = descriptions();
  std::map<std::string_view, wl_interface> interfaces_;
  std::list<std::vector<wl_message>> messages_;
  std::list<Types> types_;
};

}  // namespace

const wl_interface& interface_named(std::string_view name) {
  static const Tables tables;
  return tables.at(name);
}

}  // namespace deskhand::wayland
