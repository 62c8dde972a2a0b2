// Records a short series of frames, to show motion that one picture cannot show.
#pragma once

#include <string>
#include <vector>

#include "engine/capture/camera.hpp"
#include "engine/policy/user_files.hpp"

namespace deskhand {

struct RecordRequest {
  Framing framing;
  std::string folder;
  Existing existing = Existing::Keep;
  /// Frames per second.
  double rate = 9;
  std::size_t frames = 9;

  Duration length() const {
    return std::chrono::duration_cast<Duration>(
        std::chrono::duration<double>(static_cast<double>(frames) / rate));
  }
};

struct Recording {
  /// The N of the `img:N` that stands for the last frame.
  std::uint64_t number = 0;
  ImageRecord record;
  std::optional<Window> window;
  std::vector<std::string> paths;
  /// When each frame was taken, measured from the first frame.
  std::vector<Duration> times;
};

/// Returns the paths that the recording would write. Throws if the folder cannot be used, or if a
/// file exists and may not be overwritten.
std::vector<std::string> frame_paths(const Context& context, const RecordRequest& request);

class Recorder {
 public:
  /// Takes the first frame.
  Recorder(Session& session, RecordRequest request);
  /// Takes the remaining frames, and only then encodes and writes them all, because encoding would
  /// delay the frames.
  Recording finish();

 private:
  void take_frame();

  Session& session_;
  RecordRequest request_;
  std::vector<std::string> paths_;
  Camera camera_;
  Clock::time_point start_ = Clock::now();
  std::vector<Image> frames_;
  Recording recording_;
};

}  // namespace deskhand
