// The entry point that libFuzzer calls. PARSER names the parser that this program fuzzes.
#include <cstdint>

#include "fuzz/parsers.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t count) {
  deskhand::test::feed_parser(PARSER, {reinterpret_cast<const char*>(bytes), count});
  return 0;
}
