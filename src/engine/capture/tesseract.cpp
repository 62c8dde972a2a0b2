#include "engine/capture/tesseract.hpp"

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/desktop/launch.hpp"
#include "engine/policy/user_files.hpp"
#include "os/files.hpp"
#include "platform/conventions.hpp"

namespace deskhand {
namespace {

/// Owns one Tesseract process and its temporary files. The files hold what was on the screen, so
/// the destructor deletes them.
class OcrRun {
 public:
  explicit OcrRun(const Context& context) : stem(scratch_path(context, "ocr", "")) {}
  OcrRun(const OcrRun&) = delete;
  OcrRun& operator=(const OcrRun&) = delete;
  ~OcrRun() {
    try {
      if (child) child->kill();
      for (const char* ending : {".pgm", ".tsv", ".log"}) remove_file(stem + ending);
    } catch (const Error&) {
      // Later runs delete the oldest files in the folder.
      return;
    }
  }

  std::string stem;
  std::unique_ptr<Child> child;
};

std::unique_ptr<Child> start_tesseract(Session& session, const LaunchRequest& request) {
  try {
    return session.platform().processes().launch(request, session.deadline);
  } catch (const Error& error) {
    if (error.code != Code::NotFound) throw;
    throw Error(Code::Unsupported,
                "reading text from pixels needs Tesseract, which is not installed",
                "install it (on Debian: tesseract-ocr), so that `tesseract` is on PATH");
  }
}

}  // namespace

std::vector<Word> read_with_tesseract(Session& session, const Image& image,
                                      const std::string& language) {
  constexpr std::size_t max_answer_bytes = std::size_t{16} << 20U;
  OcrRun run(session.context);
  save_file(run.stem + ".pgm", ocr_input(image), Existing::Keep);
  // Page segmentation mode 11 looks for scattered text instead of a page of text. Tesseract is
  // limited to one thread, because more threads make it slower.
  LaunchRequest request{.program = tesseract_program(session.context.environment),
                        .arguments = {run.stem + ".pgm", run.stem, "--psm", "11", "--dpi", "300",
                                      "-c", "tessedit_create_tsv=1", "-c", "tessedit_do_invert=0"},
                        .log_path = run.stem + ".log",
                        .variables = {{"OMP_THREAD_LIMIT", "1"}},
                        .is_own_helper = true};
  if (!language.empty()) request.arguments.insert(request.arguments.end(), {"-l", language});
  run.child = start_tesseract(session, request);
  while (!run.child->exit_code()) {
    session.deadline.check();
    session.report_progress("reading the text");
    session.deadline.sleep(session.timing.quiet);
  }
  const std::optional<std::string> table = read_file(run.stem + ".tsv", max_answer_bytes);
  const std::optional<int> exit_code = run.child->exit_code();
  if ((exit_code != 0 && exit_code != unknown_exit_code) || !table) {
    throw Error(Code::Failed, "Tesseract failed" + log_tail(session.context, request.log_path),
                "`tesseract --list-langs` lists the languages that it has");
  }
  return parse_ocr(*table, ocr_zoom(image));
}

}  // namespace deskhand
