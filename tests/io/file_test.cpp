#include "io/file.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include <gtest/gtest.h>

#include "io/memory_files.hpp"
#include "io/temporary_folder.hpp"

namespace surefoot::io {
namespace file_test {

namespace fs = std::filesystem;

Result<std::string> read_through_pipe(std::string_view bytes, std::size_t max_bytes) {
  std::array<int, 2> ends{};
  EXPECT_EQ(::pipe(ends.data()), 0);
  EXPECT_EQ(::write(ends[1], bytes.data(), bytes.size()), std::ssize(bytes));
  ::close(ends[1]);
  Result<std::string> result = read_file("/dev/fd/" + std::to_string(ends[0]), max_bytes);
  ::close(ends[0]);
  return result;
}

TEST(File, ReadsBackWhatWasWritten) {
  const TemporaryFolder folder;
  const std::string bytes = std::string(40'000, '\0') + "\r\n\xff";
  EXPECT_FALSE(write_file(folder.path() / "data", bytes));
  EXPECT_EQ(read_file(folder.path() / "data", bytes.size()).value(), bytes);
}

TEST(File, ThatCannotBeReadIsNamedWithTheCause) {
  const TemporaryFolder folder;
  const std::string name = folder.path().string();
  EXPECT_EQ(read_file(name + "/gone", 9).error().message, name + "/gone: no such file");
  EXPECT_EQ(read_file(name, 9).error().message, name + ": is a folder, not a file");
  EXPECT_EQ(read_file(folder.write("big", std::string(1025, 'x')), 1024).error().message,
            name + "/big: is larger than the limit of 1 KiB");
  EXPECT_EQ(read_file("/dev/null", 9).error().message, "/dev/null: is neither a regular file nor a pipe");
}

TEST(File, FromASourceIsHeldToTheLimit) {
  const auto files = memory_files({{"a/b", "hello"}});
  EXPECT_EQ(read_file("a/c/../b", 5, files).value(), "hello");
  const Error error = read_file("a/b", 4, files).error();
  EXPECT_EQ(error.message, "a/b: is larger than the limit of 4 bytes");
  EXPECT_EQ(error.code, ErrorCode::over_limit);
}

TEST(File, FromASourceKeepsItsOwnMessage) {
  struct DamagedArchive : FileSource {
    [[nodiscard]] Result<std::string> read(const fs::path& /*file*/, std::uint64_t /*max_bytes*/) const override {
      return Error{"its checksum is wrong"};
    }
  };
  const Error error = read_file("a", 4, std::make_shared<DamagedArchive>()).error();
  EXPECT_EQ(error.message, "a: its checksum is wrong");
  EXPECT_EQ(error.code, ErrorCode::cannot_read);
}

TEST(File, MayBeAPipeUpToTheLimit) {
  EXPECT_EQ(read_through_pipe("hello", 5).value(), "hello");
  EXPECT_TRUE(read_through_pipe("hello", 4).error().message.ends_with("is larger than the limit of 4 bytes"));
}

TEST(File, KeepsItsLinkAndPermissionsWhenReplaced) {
  const TemporaryFolder folder;
  const fs::path file = folder.write("real", "old");
  fs::permissions(file, fs::perms::owner_all);
  fs::create_symlink(file, folder.path() / "link");
  EXPECT_FALSE(write_file(folder.path() / "link", "new"));
  EXPECT_EQ(read_file(file, 9).value(), "new");
  EXPECT_TRUE(fs::is_symlink(folder.path() / "link"));
  EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_all);
}

TEST(File, IsUntouchedWhenAWriteFailsHalfWay) {
  const TemporaryFolder folder;
  const fs::path file = folder.write("level", "old");
  rlimit usual{};
  ::getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tight{100, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  ::setrlimit(RLIMIT_FSIZE, &tight);
  const std::optional<Error> error = write_file(file, std::string(200, 'x'));
  ::setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);

  ASSERT_TRUE(error);
  EXPECT_TRUE(error->message.starts_with(file.string() + ": cannot be written"));
  EXPECT_EQ(read_file(file, 999).value(), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), fs::directory_iterator()), 1);
}

TEST(File, IsNotWrittenOverAFolderOrIntoAMissingOne) {
  const TemporaryFolder folder;
  EXPECT_TRUE(write_file(folder.path(), "x"));
  EXPECT_TRUE(write_file(folder.path() / "gone" / "file", "x"));
}

}  // namespace file_test
}  // namespace surefoot::io
