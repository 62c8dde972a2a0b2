#include "engine/capture/recording.hpp"

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/capture/capture.hpp"
#include "imaging/picture.hpp"
#include "os/codecs.hpp"
#include "os/files.hpp"

namespace deskhand {

std::vector<std::string> frame_paths(const Context& context, const RecordRequest& request) {
  std::string folder = callers_path(context, request.folder);
  const FileKind kind = kind_of_file(folder);
  if (kind == FileKind::File || kind == FileKind::Other)
    throw Error(Code::BadArgument, formatted("{} is not a folder", quote(folder)));
  // A missing folder is created later, so its path must pass the same checks as a new file.
  if (kind == FileKind::Missing)
    require_savable(folder.substr(0, folder.find_last_not_of("/\\") + 1), Existing::Keep);
  const std::size_t digits = std::to_string(request.frames - 1).size();
  std::vector<std::string> paths;
  for (std::size_t index = 0; index < request.frames; ++index) {
    paths.push_back(path_in(
        folder, formatted("frame_{:0{}}{}", index, digits, ending_of(request.framing.encoding))));
    if (kind == FileKind::Folder) require_savable(paths.back(), request.existing);
  }
  return paths;
}

Recorder::Recorder(Session& session, RecordRequest request)
    : session_(session),
      request_(std::move(request)),
      paths_(frame_paths(session.context, request_)),
      camera_(session, request_.framing) {
  const ImageRecord& size = camera_.record();
  if (static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height) >
      max_pixels / request_.frames) {
    throw Error(Code::TooLarge,
                formatted("{} frames of {}x{} would take over 1 GiB of memory", request_.frames,
                          size.width, size.height),
                "lower --frames or --max-width");
  }
  take_frame();
}

void Recorder::take_frame() {
  Image image = camera_.shoot();
  if (frames_.empty()) start_ = Clock::now();
  recording_.times.push_back(time_since(start_));
  frames_.push_back(shrunk(std::move(image), camera_.record().width, camera_.record().height));
}

Recording Recorder::finish() {
  const Duration length = request_.length();
  const auto due = [&](std::size_t frame) {
    return length * static_cast<Duration::rep>(frame) / static_cast<Duration::rep>(request_.frames);
  };
  try {
    while (frames_.size() < request_.frames) {
      session_.deadline.sleep(due(frames_.size()) - time_since(start_));
      session_.deadline.check();
      session_.report_progress(formatted("frame {} of {}", frames_.size() + 1, request_.frames));
      take_frame();
    }
  } catch (const Error& error) {
    if (session_.deadline.cancelled()) throw;
    session_.notes.push_back(formatted("the recording stopped after {} of {} frames: {}",
                                       frames_.size(), request_.frames, error.what()));
  }
  if (recording_.times.back() > due(frames_.size()) + (length / 10)) {
    session_.notes.push_back(formatted("frames came slower than asked: {} took {:.1f} s",
                                       frames_.size(), to_seconds(recording_.times.back())));
  }
  make_folder(callers_path(session_.context, request_.folder));
  for (const Image& frame : frames_) {
    session_.deadline.throw_if_cancelled();
    recording_.paths.push_back(paths_[recording_.paths.size()]);
    save_file(recording_.paths.back(), encode_image(frame, request_.framing.encoding),
              request_.existing);
  }
  recording_.record = camera_.record();
  recording_.window = camera_.window();
  recording_.number = store_image(session_, recording_.record);
  return recording_;
}

}  // namespace deskhand
