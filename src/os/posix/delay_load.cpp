#include "os/posix/delay_load.hpp"

#include <dlfcn.h>

#include "base/error.hpp"
#include "base/format.hpp"

namespace deskhand {

void* find_symbol(const char* library, const char* symbol) {
  void* handle = dlopen(library, RTLD_NOW | RTLD_LOCAL);
  return handle == nullptr ? nullptr : dlsym(handle, symbol);
}

void* load_symbol(const char* library, const char* symbol) {
  if (void* address = find_symbol(library, symbol)) return address;
  throw Error(Code::Unsupported, formatted("this needs {} from the library {}", symbol, library),
              "install the package that has that library");
}

}  // namespace deskhand
