// Feeds any bytes to one of our parsers. scripts/fuzz gives them to libFuzzer, and a unit test runs
// the files of fuzz/corpus.
#pragma once

#include <string_view>

namespace deskhand::test {

/// `parser` is the name of a folder of the corpus. Only `Error` may come of bad input, and is
/// caught.
void feed_parser(std::string_view parser, std::string_view bytes);

}  // namespace deskhand::test
