// Tests lists of 100,000 rows in each toolkit.

#include "end_to_end/linux/long_list.hpp"

namespace deskhand::test {
namespace {

TEST_P(LongList, ASnapshotReadsOnlyWhatIsOnScreen) {
  const Json view = json({"snapshot", "--window", window});
  const Json& elements = view["elements"];
  const Json& grid = elements.at(GetParam() == "gtk4" ? 1 : 0);
  EXPECT_EQ(grid.at("rows").at("first"), 1);
  EXPECT_EQ(grid.at("rows").at("total"), 100'000);
  EXPECT_LT(elements.size(), 60U);
  if (!is_qt()) return;
  // The Qt fixture's model logs each row that is read from it.
  write_file(scratch / "log.read", "");
  text({"snapshot", "--window", window});
  EXPECT_THAT(lines_of(content_of(scratch / "log.read")),
              testing::AllOf(Not(IsEmpty()), testing::Each(testing::SizeIs(testing::Le(2)))));
}

TEST_P(LongList, AFarRowIsReachedAndANearRowsRefDeletesNoOther) {
  const std::string third = json({"get", "cell:C3", "role", "--in", list})["ref"];
  EXPECT_EQ(outcome({"select", list, "--row", "90000"}), "changed");
  EXPECT_THAT(logged(), Contains("selected Record 90000"));
  text(Words{"scroll-to", list, "--row", "90000", "-q"} + pointer_options());
  EXPECT_THAT(text({"snapshot", "--window", window}),
              testing::ContainsRegex(R"("Record 90000" = .*\[selected\])"));
  const std::string result = outcome_of(try_json(Words{"click", third, "-q"} + pointer_options()));
  Words deleted = logged();
  std::erase_if(deleted, [](const std::string& line) { return !line.starts_with("deleted"); });
  EXPECT_EQ(deleted, result == "changed" ? Words{"deleted Record 3"} : Words{}) << result;
  EXPECT_NE(result, "unchanged");
  EXPECT_EQ(error_code({"select", list, "--row", "100001"}), "not_found");
}

TEST_P(LongList, ASearchSaysHowFarItGotAndHowToGoOn) {
  const Json first = json({"find", "Record 99999", "--in", list, "--deadline", "8"});
  EXPECT_THAT(first["matches"], IsEmpty());
  EXPECT_THAT(
      first["notes"].dump(),
      testing::ContainsRegex("searched rows 1-[0-9]+ of 100000; go on with .*--from [0-9]+"));
  if (GetParam() == "gtk4") text({"scroll-to", list, "--row", "99999", "-q"});
  const Json found = json({"find", "Record 99999", "--in", list, "--from", "99990"})["matches"];
  EXPECT_THAT(each(found, "name"), ElementsAre("Record 99999"));
}

INSTANTIATE_TEST_SUITE_P(Linux, LongList, testing::Values("gtk3", "gtk4", "qt5", "qt6"),
                         [](const auto& instance) { return instance.param; });

}  // namespace
}  // namespace deskhand::test
