#include "platform/linux/delay_load.hpp"

#include <dlfcn.h>

#include "model/error.hpp"
#include "model/format.hpp"

namespace deskhand {

void* load_symbol(const char* library, const char* symbol) {
  void* handle = dlopen(library, RTLD_NOW | RTLD_LOCAL);
  if (void* address = handle == nullptr ? nullptr : dlsym(handle, symbol)) return address;
  throw Error(Code::Unsupported, formatted("this needs {} from the library {}", symbol, library),
              "install the package that has that library");
}

}  // namespace deskhand
