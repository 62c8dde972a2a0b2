// The smart pointer that owns every C and COM handle.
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

/// Owns a `Type*`, and passes the pointer to `release` when the handle is destroyed.
template <typename Type, auto release>
using Handle = std::unique_ptr<Type, Releaser<release>>;

/// Adapts a `Handle` to the output parameter of a C function, as in `open(out(handle))`.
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

/// The handle receives the pointer at the end of the full expression, so do not use the handle
/// within that expression.
template <typename Owner>
Out<Owner> out(Owner& owner) {
  return Out<Owner>(owner);
}

}  // namespace deskhand
