#include <memory>
#include <string>

#include "arguments.hpp"
#include "objects.hpp"

using namespace surefoot;
using namespace surefoot::c_api;

namespace {

class CallbackFiles final : public FileSource {
 public:
  CallbackFiles(surefoot_read_callback read, surefoot_release_callback release, void* user_data)
      : read_(read), release_(release), user_data_(user_data) {}

  [[nodiscard]] Result<std::string> read(const std::filesystem::path& file, std::uint64_t max_bytes) const override {
    const void* bytes = nullptr;
    std::size_t size = 0;
    const std::uint32_t code = read_(user_data_, utf8_of(file).c_str(), &bytes, &size);
    if (code > SUREFOOT_CODE_OVER_LIMIT) return Error{.code = ErrorCode::cannot_read};
    if (code != SUREFOOT_CODE_NONE) return Error{.code = static_cast<ErrorCode>(code)};
    // The bytes are released even if there is no memory for the copy.
    const auto release = [&](const void* const* given) {
      if (release_ != nullptr) release_(user_data_, *given);
    };
    const std::unique_ptr<const void*, decltype(release)> guard(&bytes, release);
    if (size > max_bytes) return Error{.code = ErrorCode::over_limit};
    if (bytes == nullptr && size > 0) return Error{.code = ErrorCode::cannot_read};
    return std::string(std::string_view(static_cast<const char*>(bytes), size));
  }

 private:
  surefoot_read_callback read_;
  surefoot_release_callback release_;
  void* user_data_;
};

}  // namespace

surefoot_status surefoot_files_create(surefoot_read_callback read, surefoot_release_callback release, void* user_data,
                                      surefoot_files* files) {
  return guarded(__func__, [&] {
    create_handle(files, make_hooked_shared<CallbackFiles>(&deref(read, "read"), release, user_data));
  });
}

surefoot_status surefoot_files_destroy(surefoot_files files) {
  return guarded(__func__, [&] { destroy(files); });
}
