#include "os/posix/delay_load.hpp"

#include <dlfcn.h>

#include "base/error.hpp"
#include "base/format.hpp"
#include "os/posix/system.hpp"

namespace deskhand {

void* find_symbol(const char* library, const char* symbol) {
  void* handle = dlopen(library, RTLD_NOW | RTLD_LOCAL);
  return handle == nullptr ? nullptr : dlsym(handle, symbol);
}

void* load_symbol(const char* library, const char* symbol) {
  if (void* address = find_symbol(library, symbol)) return address;
  if (dlopen(library, RTLD_NOW | RTLD_LOCAL) != nullptr) {
    throw Error(Code::Unsupported,
                formatted("the library {} is too old, and lacks {}", library, symbol),
                "install a later version of the library");
  }
  throw Error(Code::Unsupported,
              formatted("this needs the library {}, which is not installed", library),
              how_to_install(library));
}

}  // namespace deskhand
