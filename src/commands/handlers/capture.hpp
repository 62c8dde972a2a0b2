// capture and record, and what the steps of `input` share with them.
#pragma once

#include "commands/table/common_parameters.hpp"
#include "commands/table/result.hpp"
#include "engine/capture/capture.hpp"
#include "engine/capture/recording.hpp"

namespace deskhand {

/// Beside the target and the place to write to.
Parameters capture_parameters();
Parameters record_parameters();

/// `path` and `folder` name the parameters that say where to write.
CaptureRequest capture_request(const Arguments& arguments, std::optional<TargetQuery> target,
                               std::string_view path);
RecordRequest record_request(const Arguments& arguments, std::optional<TargetQuery> target,
                             std::string_view folder);

std::string as_text(const Capture& shot);
void write_json(const Capture& shot, Json& json);

std::string as_text(const Recording& recording);
void write_json(const Recording& recording, Json& json);

}  // namespace deskhand
