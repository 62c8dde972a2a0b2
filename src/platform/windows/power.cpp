#include "platform/windows/power.hpp"

#include <array>

#include "os/windows/win32.hpp"

namespace deskhand::win {
namespace {

/// Both are needed, because a request for the display alone does not keep the machine from
/// sleeping.
constexpr std::array power_needs{PowerRequestDisplayRequired, PowerRequestSystemRequired};

class PowerRequest : public AwakeHold {
 public:
  explicit PowerRequest(KernelHandle request) : request_(std::move(request)) {}
  PowerRequest(const PowerRequest&) = delete;
  PowerRequest& operator=(const PowerRequest&) = delete;
  ~PowerRequest() override {
    for (const POWER_REQUEST_TYPE need : power_needs) PowerClearRequest(request_.get(), need);
  }

 private:
  KernelHandle request_;
};

}  // namespace

std::unique_ptr<AwakeHold> request_power() {
  std::wstring words = wide(awake_reason);
  REASON_CONTEXT reason{};
  reason.Version = POWER_REQUEST_CONTEXT_VERSION;
  reason.Flags = POWER_REQUEST_CONTEXT_SIMPLE_STRING;
  reason.Reason.SimpleReasonString = words.data();
  KernelHandle request = owned(PowerCreateRequest(&reason));
  for (const POWER_REQUEST_TYPE need : power_needs) {
    if (!request || PowerSetRequest(request.get(), need) == FALSE) return nullptr;
  }
  return std::make_unique<PowerRequest>(std::move(request));
}

}  // namespace deskhand::win
