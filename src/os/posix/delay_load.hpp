// Loads a shared library when one of its functions is first called. Linking the library instead
// would slow the start of every command.
#pragma once

#include <algorithm>
#include <array>

namespace deskhand {

/// Returns the address of a symbol, or null if the library or the symbol is missing.
void* find_symbol(const char* library, const char* symbol);

/// Returns the address of a symbol. Throws `unsupported`, with the package to install, if the
/// library is missing.
void* load_symbol(const char* library, const char* symbol);

/// A string literal that can be a template argument.
template <std::size_t size>
struct Literal {
  // NOLINTNEXTLINE(modernize-avoid-c-arrays): a string literal is a C array.
  constexpr Literal(const char (&text)[size]) { std::ranges::copy(text, characters.begin()); }
  std::array<char, size> characters{};
};

template <const char* const& library, Literal symbol, typename Function>
struct Delayed;

template <const char* const& library, Literal symbol, typename Result, typename... Parameters>
struct Delayed<library, symbol, Result(Parameters...)> {
  static Result call(Parameters... arguments) {
    static const auto function =
        reinterpret_cast<Result (*)(Parameters...)>(load_symbol(library, symbol.characters.data()));
    return function(arguments...);
  }
};

template <const char* const& library, Literal symbol, typename Result, typename... Parameters>
struct Delayed<library, symbol, Result(Parameters..., ...)> {
  static constexpr auto call = [](Parameters... arguments, auto... further) {
    static const auto function = reinterpret_cast<Result (*)(Parameters..., ...)>(
        load_symbol(library, symbol.characters.data()));
    return function(arguments..., further...);
  };
};

}  // namespace deskhand

/// Declares, in the current namespace, a function that hides the C function `name` and loads it
/// from `library`. `library` is a constant that holds the file name. Its own name must end in
/// `_library`, which is how a test checks that os/linux/library_packages.cpp knows the library.
// NOLINTBEGIN(bugprone-macro-parentheses): a declared name cannot be in parentheses.
#define DELAY_LOAD(library, name) \
  constexpr auto name = Delayed<library, #name, decltype(::name)>::call
// NOLINTEND(bugprone-macro-parentheses)
