#include "platform/windows/accessibility/msaa/object.hpp"

#include "os/windows/delay_load.hpp"

namespace deskhand::win {
namespace {

long number_in(const Variant& value) { return value.raw.vt == VT_I4 ? value.raw.lVal : 0; }

std::optional<MsaaObject> object_behind(IDispatch* dispatch) {
  Com<IAccessible> accessible = query<IAccessible>(dispatch);
  return accessible ? std::optional(MsaaObject{std::move(accessible)}) : std::nullopt;
}

}  // namespace

std::optional<MsaaObject> MsaaObject::of_window(HWND window) {
  void* found = nullptr;
  DELAYED("oleacc.dll", AccessibleObjectFromWindow)(window, static_cast<DWORD>(OBJID_CLIENT),
                                                    __uuidof(IAccessible), &found);
  if (found == nullptr) return std::nullopt;
  return MsaaObject{Com<IAccessible>(static_cast<IAccessible*>(found))};
}

VARIANT MsaaObject::id() const {
  VARIANT number{};
  number.vt = VT_I4;
  number.lVal = child_id;
  return number;
}

std::string MsaaObject::text(decltype(&IAccessible::get_accName) get) const {
  Bstr given;
  ((*accessible).*get)(id(), out(given));
  return text_of(given.get());
}

long MsaaObject::role() const {
  Variant given;
  accessible->get_accRole(id(), &given.raw);
  return number_in(given);
}

long MsaaObject::state() const {
  Variant given;
  accessible->get_accState(id(), &given.raw);
  return number_in(given);
}

std::optional<std::string> MsaaObject::value() const {
  Bstr given;
  const HRESULT result = accessible->get_accValue(id(), out(given));
  return result == S_OK ? std::optional(text_of(given.get())) : std::nullopt;
}

std::optional<Rect> MsaaObject::bounds() const {
  long x = 0;
  long y = 0;
  long width = 0;
  long height = 0;
  accessible->accLocation(&x, &y, &width, &height, id());
  const Rect rect{static_cast<int>(x), static_cast<int>(y), static_cast<int>(width),
                  static_cast<int>(height)};
  return rect.empty() ? std::nullopt : std::optional(rect);
}

int MsaaObject::child_count() const {
  long count = 0;
  if (child_id == CHILDID_SELF) accessible->get_accChildCount(&count);
  return static_cast<int>(std::max(0L, count));
}

bool MsaaObject::claims_every_point() const {
  constexpr long far_away = -1'000'000;
  Variant hit;
  if (child_id == CHILDID_SELF) accessible->accHitTest(far_away, far_away, &hit.raw);
  return hit.raw.vt != VT_EMPTY;
}

std::optional<MsaaObject> MsaaObject::child(int index) const {
  Com<IDispatch> own;
  Variant given(index + 1);
  // Most objects number their children from 1. The enumerator is the last resort, because WinForms
  // shares its position among all clients.
  if (accessible->get_accChild(given.raw, out(own)) == E_INVALIDARG) {
    LONG received = 0;
    DELAYED("oleacc.dll", AccessibleChildren)(accessible.get(), index, 1, &given.raw, &received);
    if (received != 1) return std::nullopt;
    if (given.raw.vt == VT_DISPATCH) own = share(given.raw.pdispVal);
  }
  if (std::optional<MsaaObject> whole = object_behind(own.get())) return whole;
  return given.raw.vt == VT_I4 ? std::optional(MsaaObject{accessible, given.raw.lVal})
                               : std::nullopt;
}

std::optional<MsaaObject> MsaaObject::parent() const {
  if (child_id != CHILDID_SELF) return MsaaObject{accessible};
  Com<IDispatch> outer;
  accessible->get_accParent(out(outer));
  return object_behind(outer.get());
}

std::optional<MsaaObject> MsaaObject::selection() const {
  Variant selected;
  if (child_id == CHILDID_SELF) accessible->get_accSelection(&selected.raw);
  return object_behind(selected.raw.vt == VT_DISPATCH ? selected.raw.pdispVal : nullptr);
}

bool MsaaObject::is_same(const MsaaObject& other) const {
  return child_id == other.child_id &&
         query<IUnknown>(accessible.get()) == query<IUnknown>(other.accessible.get());
}

HWND MsaaObject::open_menu(HWND host) const {
  const std::optional<MsaaObject> item = child_count() > 0 ? child(0) : std::nullopt;
  const std::optional<Rect> place = item ? item->bounds() : std::nullopt;
  if (!place) return nullptr;
  for (HWND window : children_of(nullptr)) {
    RECT rect{};
    GetWindowRect(window, &rect);
    if (IsWindowVisible(window) == FALSE || has_style(window, WS_CAPTION) ||
        window == GetAncestor(host, GA_ROOT) || process_of(window) != process_of(host) ||
        !rect_of(rect).contains(place->centre()))
      continue;
    // A submenu can cover the first item of its parent menu.
    const std::optional<MsaaObject> menu = of_window(window);
    const std::optional<MsaaObject> first = menu ? menu->child(0) : std::nullopt;
    if (first && first->bounds() == place) return window;
  }
  return nullptr;
}

HRESULT MsaaObject::set_value(const std::string& text) const {
  return accessible->put_accValue(id(), bstr_of(text).get());
}

}  // namespace deskhand::win
