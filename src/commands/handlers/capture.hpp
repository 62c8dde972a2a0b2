// The parts of `capture` and `record` that the steps of `input` also use.
#pragma once

#include "commands/table/common_parameters.hpp"
#include "commands/table/result.hpp"
#include "engine/capture/capture.hpp"
#include "engine/capture/recording.hpp"

namespace deskhand {

/// These return all the parameters except the target and the output path.
Parameters capture_parameters();
Parameters record_parameters();

/// `path` and `folder` are the names of the parameters that hold the output path.
CaptureRequest capture_request(const Arguments& arguments, std::optional<TargetQuery> target,
                               std::string_view path);
RecordRequest record_request(const Arguments& arguments, std::optional<TargetQuery> target,
                             std::string_view folder);

std::string as_text(const Capture& shot);
void write_json(const Capture& shot, Json& json);

std::string as_text(const Recording& recording);
void write_json(const Recording& recording, Json& json);

}  // namespace deskhand
