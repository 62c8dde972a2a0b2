#include "platform/windows/accessibility/msaa/object.hpp"

#include "os/windows/delay_load.hpp"

namespace deskhand::win {
namespace {

long number_in(const Variant& value) { return value.raw.vt == VT_I4 ? value.raw.lVal : 0; }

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

bool MsaaObject::gives_first_child() const {
  Com<IDispatch> child;
  if (child_id == CHILDID_SELF) accessible->get_accChild(Variant(1).raw, out(child));
  return child != nullptr;
}

std::vector<std::optional<MsaaObject>> MsaaObject::children(int first, int count) const {
  std::vector<Variant> given(static_cast<std::size_t>(count));
  LONG received = 0;
  if (count > 0)
    DELAYED("oleacc.dll", AccessibleChildren)(accessible.get(), first, count, &given[0].raw,
                                              &received);
  std::vector<std::optional<MsaaObject>> found(given.size());
  for (std::size_t index = 0; std::cmp_less(index, received) && index < given.size(); ++index) {
    const VARIANT& child = given[index].raw;
    Com<IDispatch> own = share(child.vt == VT_DISPATCH ? child.pdispVal : nullptr);
    if (child.vt == VT_I4) accessible->get_accChild(child, out(own));
    if (Com<IAccessible> whole = query<IAccessible>(own.get())) {
      found[index] = MsaaObject{std::move(whole)};
    } else if (child.vt == VT_I4) {
      found[index] = MsaaObject{accessible, child.lVal};
    }
  }
  return found;
}

HRESULT MsaaObject::set_value(const std::string& text) const {
  return accessible->put_accValue(id(), bstr_of(text).get());
}

}  // namespace deskhand::win
