// Blocks of cells as people save them.

#include "commands/parsing/cell_block.hpp"

#include "unit/rig.hpp"

namespace deskhand::test {
namespace {

std::string block_of(std::string_view text, std::optional<char> separator = {}) {
  try {
    return Json(parse_cell_block(text, separator)).dump();
  } catch (const Error& error) {
    return error.what();
  }
}

TEST(CellBlocks, EveryUsualFormGivesTheSameCells) {
  for (const char* text :
       {"a b\t1.50\nx, \"y\"\t\n", "a b,1.50\r\n\"x, \"\"y\"\"\",\r\n\r\n",
        "\"a b\";\"1.50\"\r\"x, \"\"y\"\"\";", "sep=;\r\na b;1.50\r\n\"x, \"\"y\"\"\";\r\n",
        "#TYPE System.Object\r\n\"a b\",\"1.50\"\r\n\"x, \"\"y\"\"\",\"\"\r\n",
        R"([["a b", 1.50], ["x, \"y\"", null]])"})
    EXPECT_EQ(block_of(text), R"([["a b","1.50"],["x, \"y\"",""]])") << text;
  EXPECT_EQ(block_of("name;price\nnut;1,5"), R"([["name","price"],["nut","1,5"]])");
  EXPECT_EQ(block_of("a\n\n b "), R"([["a"],[""],[" b "]])");
  EXPECT_EQ(block_of("\"two\r\nlines\",[x]"), R"([["two\nlines","[x]"]])");
  EXPECT_EQ(block_of("[draft],5\" pipe"), R"([["[draft]","5\" pipe"]])");
}

TEST(CellBlocks, AnUnclearTextGetsAMessageThatNamesTheCause) {
  EXPECT_THAT(block_of("a;1,5\nb;2,5"), HasSubstr("commas or semicolons"));
  EXPECT_EQ(block_of("a;1,5\nb;2,5", ';'), R"([["a","1,5"],["b","2,5"]])");
  for (const char* column : {"Smith, John\nDoe, Jane", "1,5\n-2,25"})
    EXPECT_THAT(block_of(column), HasSubstr("or be a part of its texts or numbers"));
  EXPECT_THAT(block_of("a,b\nc\td,e"), HasSubstr("only some rows have a tab"));
  EXPECT_EQ(block_of("Title\na\tb"), R"([["Title",""],["a","b"]])");
  EXPECT_THAT(block_of("Hello, world\nBye"), HasSubstr("row 2 has fewer cells"));
  EXPECT_THAT(block_of("a,b\nc,\"d"), HasSubstr("row 2 of the block has a stray or an unclosed"));
  EXPECT_THAT(block_of("a\tb,c\nd\t\"e,f"),
              HasSubstr("row 2 of the block has a stray or an unclosed"));
  EXPECT_THAT(block_of(R"([{"a": 1}])"), HasSubstr("no array of rows"));
  EXPECT_THAT(block_of("\n"), HasSubstr("no cells"));
}

TEST(CellBlocks, TheLimitCountsThePaddingToo) {
  EXPECT_EQ(parse_cell_block(std::string(max_cells_per_block - 1, '\t'), {}).front().size(),
            max_cells_per_block);
  EXPECT_THAT(block_of(std::string(max_cells_per_block, '\t')), HasSubstr("more than 100000"));
  EXPECT_THAT(block_of(std::string(max_request_bytes, ',')), HasSubstr("more than 100000"));
  EXPECT_THAT(block_of(std::string(400, '\t') + std::string(400, '\n') + "x"),
              HasSubstr("more than 100000"));
}

}  // namespace
}  // namespace deskhand::test
