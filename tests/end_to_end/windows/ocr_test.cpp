// Tests reading text from pixels. Wine has no engine, so its tests register a stand-in of ours for
// Windows.Media.Ocr, and use a stand-in for Tesseract. They show that the calls and the geometry
// are right, and not that any text is recognised.
#include "end_to_end/windows/with_stand_ins.hpp"

namespace deskhand::test {
namespace {

class WineOcr : public WithStandIns {
 protected:
  void register_engine() {
    for (const char* name :
         {"Media.Ocr.OcrEngine", "Globalization.Language", "Graphics.Imaging.SoftwareBitmap",
          "Security.Cryptography.CryptographicBuffer"}) {
      set_registry(
          HKEY_LOCAL_MACHINE,
          std::string(R"(Software\Microsoft\WindowsRuntime\ActivatableClassId\Windows.)") + name,
          "DllPath", native(STAND_IN_OCR));
    }
  }

  Words capture_text() {
    const std::string window = launch({FIXTURE_PROGRAM, "win32", scratch / "log"})["ref"];
    find_magenta({window});
    return {"capture", window, "--ocr"};
  }
};

TEST_F(WineOcr, AWordsPointIsWhereTheEngineFoundIt) {
  register_engine();
  const Words capture = capture_text();
  std::size_t clicks = 0;
  for (const char* mode : {"", "slanted"}) {
    environment["STAND_IN_OCR"] = mode;
    const Json found = json(capture + Words{"--ocr-filter", "Magenta"})["text"];
    ASSERT_EQ(found.size(), 1U);
    text({"click", found[0]["point"], "-q"});
    ++clicks;
    EXPECT_TRUE(eventually([&] {
      return std::cmp_equal(
          std::ranges::count(lines_of(content_of(scratch / "log")), "clicked Nothing"), clicks);
    })) << mode;
  }
}

TEST_F(WineOcr, TesseractReadsWhatTheSystemCannot) {
  const Words capture = capture_text();
  const Json refusal = failure(capture);
  EXPECT_EQ(outcome_of(refusal), "unsupported");
  EXPECT_THAT(refusal.value("error", ""),
              testing::AllOf(HasSubstr("Windows.Media.Ocr"), HasSubstr("Tesseract")));
  install_as("tesseract.exe");
  EXPECT_THAT(text(capture), HasSubstr("Fallback"));

  register_engine();
  EXPECT_THAT(text(capture), HasSubstr("Magenta"));
  EXPECT_THAT(text(capture + Words{"--language", "deu"}), HasSubstr("Magenta"));
  for (const char* language : {"fra", "deu+eng"})
    EXPECT_THAT(text(capture + Words{"--language", language}), HasSubstr("Fallback"));
  environment["STAND_IN_OCR"] = "failing";
  EXPECT_THAT(json(capture).dump(),
              testing::AllOf(HasSubstr("Fallback"), HasSubstr("so Tesseract read")));
  environment["STAND_IN_OCR"] = "endless";
  EXPECT_EQ(error_code(capture + Words{"--deadline", "3"}), "timeout");
}

TEST_F(WineOcr, TheSelfTestNamesTheEngineAndFailsIfItMissesTheLabel) {
  const auto report = [&] { return try_deskhand({"doctor", "--self-test"}).output; };
  EXPECT_THAT(report(), HasSubstr("not_run self-test, ocr:"));
  install_as("tesseract.exe");
  EXPECT_THAT(report(), HasSubstr("failed  self-test, ocr: Tesseract read"));
  register_engine();
  EXPECT_THAT(report(), HasSubstr("ok      self-test, ocr: Windows.Media.Ocr read"));
}

}  // namespace
}  // namespace deskhand::test
