#include "os/posix/delay_load.hpp"

#include <dlfcn.h>

#include "base/error.hpp"
#include "base/format.hpp"

namespace deskhand {

void* load_symbol(const char* library, const char* symbol) {
  void* handle = dlopen(library, RTLD_NOW | RTLD_LOCAL);
  if (void* address = handle == nullptr ? nullptr : dlsym(handle, symbol)) return address;
  throw Error(Code::Unsupported, formatted("this needs {} from the library {}", symbol, library),
              "install the package that has that library");
}

}  // namespace deskhand
