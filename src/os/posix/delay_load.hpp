// Shared libraries that are loaded by their first call. Each one that is linked instead would add
// to the start of every command.
#pragma once

#include <algorithm>
#include <array>

namespace deskhand {

/// Throws `unsupported`, naming the library, if it is not installed.
void* load_symbol(const char* library, const char* symbol);

template <std::size_t size>
struct Literal {
  // NOLINTNEXTLINE(modernize-avoid-c-arrays): a string literal is one.
  constexpr Literal(const char (&text)[size]) { std::ranges::copy(text, characters.begin()); }
  std::array<char, size> characters{};
};

template <Literal library, Literal symbol, typename Function>
struct Delayed;

template <Literal library, Literal symbol, typename Result, typename... Parameters>
struct Delayed<library, symbol, Result(Parameters...)> {
  static Result call(Parameters... arguments) {
    static const auto function = reinterpret_cast<Result (*)(Parameters...)>(
        load_symbol(library.characters.data(), symbol.characters.data()));
    return function(arguments...);
  }
};

}  // namespace deskhand

/// Inside a namespace, hides the C function `name` behind one that loads it from `library`.
// NOLINTBEGIN(bugprone-macro-parentheses): a name that is being declared takes none.
#define DELAY_LOAD(library, name) \
  constexpr auto name = &Delayed<library, #name, decltype(::name)>::call
// NOLINTEND(bugprone-macro-parentheses)
