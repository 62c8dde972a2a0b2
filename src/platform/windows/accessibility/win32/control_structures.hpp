// The structures of the common controls, as another process lays them out. `Address` is the integer
// type that has the size of that process's pointers.
#pragma once

#include "os/windows/win32.hpp"

// After windows.h.
#include <commctrl.h>

namespace deskhand::win {

template <typename Address>
struct ListViewItem {
  UINT mask = 0;
  int row = 0;
  int column = 0;
  UINT state = 0;
  UINT state_mask = 0;
  Address text = 0;
  int text_capacity = 0;
};

template <typename Address>
struct TreeViewItem {
  UINT mask = 0;
  Address item = 0;
  UINT state = 0;
  UINT state_mask = 0;
  Address text = 0;
  int text_capacity = 0;
  int image = 0;
  int selected_image = 0;
  int children = 0;
};

template <typename Address>
struct TabControlItem {
  UINT mask = 0;
  DWORD state = 0;
  DWORD state_mask = 0;
  Address text = 0;
  int text_capacity = 0;
};

template <typename Address>
struct HeaderControlItem {
  UINT mask = 0;
  int width = 0;
  Address text = 0;
  Address bitmap = 0;
  int text_capacity = 0;
};

template <typename Address>
struct ToolTipTool {
  UINT size = sizeof(ToolTipTool);
  UINT flags = 0;
  Address window = 0;
  Address id = 0;
  RECT area{};
  Address instance = 0;
  Address text = 0;
  Address parameter = 0;
};

template <typename Address>
struct DateChange {
  struct Header {
    Address control = 0;
    Address id = 0;
    UINT code = 0;
  };

  Header header;
  DWORD flags = 0;
  SYSTEMTIME time{};
};

/// These first fields of TBBUTTON have the same layout in 32-bit and 64-bit programs.
struct ToolBarButton {
  int bitmap = 0;
  int command = 0;
  BYTE state = 0;
  BYTE style = 0;
};

static_assert(offsetof(ListViewItem<UINT_PTR>, text_capacity) == offsetof(LVITEMW, cchTextMax));
static_assert(offsetof(TreeViewItem<UINT_PTR>, children) == offsetof(TVITEMW, cChildren));
static_assert(offsetof(TabControlItem<UINT_PTR>, text_capacity) == offsetof(TCITEMW, cchTextMax));
static_assert(offsetof(HeaderControlItem<UINT_PTR>, text_capacity) ==
              offsetof(HDITEMW, cchTextMax));
static_assert(sizeof(ToolTipTool<UINT_PTR>) == offsetof(TTTOOLINFOW, lpReserved));
static_assert(offsetof(DateChange<UINT_PTR>, time) == offsetof(NMDATETIMECHANGE, st));
static_assert(offsetof(ToolBarButton, style) == offsetof(TBBUTTON, fsStyle));

}  // namespace deskhand::win
