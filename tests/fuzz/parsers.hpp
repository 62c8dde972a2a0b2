// Feeds arbitrary bytes to one of deskhand's parsers. scripts/fuzz gets the bytes from libFuzzer,
// and a unit test gets them from the files in tests/fuzz/corpus.
#pragma once

#include <string_view>

namespace deskhand::test {

/// `parser` is the name of a folder of the corpus. Bad input may make the parser throw an `Error`,
/// which this function catches. Any exception that escapes is a bug.
void feed_parser(std::string_view parser, std::string_view bytes);

}  // namespace deskhand::test
