// The functions of XCB's core library that deskhand uses. They are loaded by their first call, so
// that the program starts without the library and can name the missing package.
#pragma once

#include <xcb/xcb.h>
#include <xcb/xcbext.h>

#include "os/posix/delay_load.hpp"

namespace deskhand {

inline constexpr const char* xcb_library = "libxcb.so.1";

DELAY_LOAD(xcb_library, xcb_change_keyboard_mapping);
DELAY_LOAD(xcb_library, xcb_change_property);
DELAY_LOAD(xcb_library, xcb_change_window_attributes);
DELAY_LOAD(xcb_library, xcb_configure_window);
DELAY_LOAD(xcb_library, xcb_connect_to_display_with_auth_info);
DELAY_LOAD(xcb_library, xcb_connection_has_error);
DELAY_LOAD(xcb_library, xcb_convert_selection);
DELAY_LOAD(xcb_library, xcb_create_window);
DELAY_LOAD(xcb_library, xcb_destroy_window);
DELAY_LOAD(xcb_library, xcb_disconnect);
DELAY_LOAD(xcb_library, xcb_flush);
DELAY_LOAD(xcb_library, xcb_free_pixmap);
DELAY_LOAD(xcb_library, xcb_generate_id);
DELAY_LOAD(xcb_library, xcb_get_atom_name);
DELAY_LOAD(xcb_library, xcb_get_atom_name_name);
DELAY_LOAD(xcb_library, xcb_get_file_descriptor);
DELAY_LOAD(xcb_library, xcb_get_geometry);
DELAY_LOAD(xcb_library, xcb_get_image);
DELAY_LOAD(xcb_library, xcb_get_image_data);
DELAY_LOAD(xcb_library, xcb_get_image_data_length);
DELAY_LOAD(xcb_library, xcb_get_input_focus);
DELAY_LOAD(xcb_library, xcb_get_pointer_mapping);
DELAY_LOAD(xcb_library, xcb_get_pointer_mapping_map);
DELAY_LOAD(xcb_library, xcb_get_property);
DELAY_LOAD(xcb_library, xcb_get_property_value);
DELAY_LOAD(xcb_library, xcb_get_property_value_length);
DELAY_LOAD(xcb_library, xcb_get_selection_owner);
DELAY_LOAD(xcb_library, xcb_get_setup);
DELAY_LOAD(xcb_library, xcb_get_window_attributes);
DELAY_LOAD(xcb_library, xcb_grab_pointer);
DELAY_LOAD(xcb_library, xcb_intern_atom);
DELAY_LOAD(xcb_library, xcb_kill_client);
DELAY_LOAD(xcb_library, xcb_map_window);
DELAY_LOAD(xcb_library, xcb_no_operation);
DELAY_LOAD(xcb_library, xcb_poll_for_event);
DELAY_LOAD(xcb_library, xcb_poll_for_reply);
DELAY_LOAD(xcb_library, xcb_query_extension);
DELAY_LOAD(xcb_library, xcb_query_pointer);
DELAY_LOAD(xcb_library, xcb_query_tree);
DELAY_LOAD(xcb_library, xcb_query_tree_children);
DELAY_LOAD(xcb_library, xcb_send_event);
DELAY_LOAD(xcb_library, xcb_set_input_focus);
DELAY_LOAD(xcb_library, xcb_set_selection_owner);
DELAY_LOAD(xcb_library, xcb_setup_roots_iterator);
DELAY_LOAD(xcb_library, xcb_translate_coordinates);
DELAY_LOAD(xcb_library, xcb_ungrab_pointer);
DELAY_LOAD(xcb_library, xcb_wait_for_event);

}  // namespace deskhand
