// The functions of sd-bus that deskhand uses. They are loaded by their first call, so that the
// program starts without the library and can name the missing package. All exist in systemd 237.
#pragma once

#include <systemd/sd-bus.h>

#include "os/posix/delay_load.hpp"

namespace deskhand {

inline constexpr const char* systemd_library = "libsystemd.so.0";

DELAY_LOAD(systemd_library, sd_bus_add_object);
DELAY_LOAD(systemd_library, sd_bus_call_async);
DELAY_LOAD(systemd_library, sd_bus_close);
DELAY_LOAD(systemd_library, sd_bus_get_events);
DELAY_LOAD(systemd_library, sd_bus_get_fd);
DELAY_LOAD(systemd_library, sd_bus_get_unique_name);
DELAY_LOAD(systemd_library, sd_bus_is_open);
DELAY_LOAD(systemd_library, sd_bus_is_ready);
DELAY_LOAD(systemd_library, sd_bus_match_signal_async);
DELAY_LOAD(systemd_library, sd_bus_message_append);
DELAY_LOAD(systemd_library, sd_bus_message_close_container);
DELAY_LOAD(systemd_library, sd_bus_message_enter_container);
DELAY_LOAD(systemd_library, sd_bus_message_exit_container);
DELAY_LOAD(systemd_library, sd_bus_message_get_cookie);
DELAY_LOAD(systemd_library, sd_bus_message_get_destination);
DELAY_LOAD(systemd_library, sd_bus_message_get_error);
DELAY_LOAD(systemd_library, sd_bus_message_get_member);
DELAY_LOAD(systemd_library, sd_bus_message_get_path);
DELAY_LOAD(systemd_library, sd_bus_message_get_reply_cookie);
DELAY_LOAD(systemd_library, sd_bus_message_get_sender);
DELAY_LOAD(systemd_library, sd_bus_message_is_method_call);
DELAY_LOAD(systemd_library, sd_bus_message_is_method_error);
DELAY_LOAD(systemd_library, sd_bus_message_is_signal);
DELAY_LOAD(systemd_library, sd_bus_message_new_method_call);
DELAY_LOAD(systemd_library, sd_bus_message_open_container);
DELAY_LOAD(systemd_library, sd_bus_message_peek_type);
DELAY_LOAD(systemd_library, sd_bus_message_read_basic);
DELAY_LOAD(systemd_library, sd_bus_message_ref);
DELAY_LOAD(systemd_library, sd_bus_message_rewind);
DELAY_LOAD(systemd_library, sd_bus_message_skip);
DELAY_LOAD(systemd_library, sd_bus_message_unref);
DELAY_LOAD(systemd_library, sd_bus_negotiate_fds);
DELAY_LOAD(systemd_library, sd_bus_new);
DELAY_LOAD(systemd_library, sd_bus_process);
DELAY_LOAD(systemd_library, sd_bus_reply_method_return);
DELAY_LOAD(systemd_library, sd_bus_set_address);
DELAY_LOAD(systemd_library, sd_bus_set_bus_client);
DELAY_LOAD(systemd_library, sd_bus_set_fd);
DELAY_LOAD(systemd_library, sd_bus_set_monitor);
DELAY_LOAD(systemd_library, sd_bus_set_server);
DELAY_LOAD(systemd_library, sd_bus_slot_unref);
DELAY_LOAD(systemd_library, sd_bus_start);
DELAY_LOAD(systemd_library, sd_bus_unref);
DELAY_LOAD(systemd_library, sd_bus_wait);

}  // namespace deskhand
