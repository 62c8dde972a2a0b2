// The one owner of C and COM handles.
#pragma once

#include <memory>

namespace deskhand {

template <auto release>
struct Releaser {
  template <typename Pointer>
  void operator()(Pointer pointer) const {
    release(pointer);
  }
};

/// Owns a `Type*`, and passes it to `release` at the end.
template <typename Type, auto release>
using Handle = std::unique_ptr<Type, Releaser<release>>;

/// Hands a `Handle` to a C function that fills in a pointer: `open(out(handle))`.
template <typename Owner>
class Out {
 public:
  using Pointer = typename Owner::pointer;

  explicit Out(Owner& owner) : owner_(owner) {}
  Out(const Out&) = delete;
  Out& operator=(const Out&) = delete;
  ~Out() { owner_.reset(pointer_); }

  operator Pointer*() { return &pointer_; }

 private:
  Owner& owner_;
  Pointer pointer_ = nullptr;
};

/// The handle is filled at the end of the full expression, not before.
template <typename Owner>
Out<Owner> out(Owner& owner) {
  return Out<Owner>(owner);
}

}  // namespace deskhand
