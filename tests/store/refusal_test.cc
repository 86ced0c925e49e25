#include <gmock/gmock.h>

#include <fstream>
#include <sstream>

#include "tests/store/stored_maps.h"

namespace wayfarer::server {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class BadStore : public StoredMaps {
 protected:
  void SetUp() override {
    test::Dice dice(1);
    Replica replica(file_);
    replica.maps.Put("m", test::MapOf(test::NoiseRows(300, 300, 0.01, dice))).value();
    for (int x = 0; x < 3; ++x) replica.maps.Edit("m", {Blocking({x, 0})}).value();
    content_ = replica.Content();
  }

  std::string Bytes(const std::string& suffix = "") const {
    std::ostringstream bytes;
    bytes << std::ifstream(file_ + suffix, std::ios::binary).rdbuf();
    return bytes.str();
  }
  void Overwrite(const std::string& bytes) const {
    std::ofstream(file_, std::ios::binary) << bytes;
  }

  // Tries to load the store, and checks that this changes nothing.
  std::string Refusal() const {
    const std::string before = Bytes() + Bytes("-wal");
    std::string message(Replica(file_).loaded.message());
    EXPECT_TRUE(Bytes() + Bytes("-wal") == before);
    return message;
  }

  std::map<std::string, std::pair<Version, test::Rows>> content_;
};

TEST_F(BadStore, OfANewerFormat) {
  Sql("UPDATE wayfarer_format SET format = 2");
  EXPECT_THAT(Refusal(), HasSubstr("format 2, from a newer Wayfarer"));
}

TEST_F(BadStore, WithALogThatACrashLeft) {
  const auto crashed = OpenSqlite(file_).value();
  ASSERT_TRUE(crashed->Execute("UPDATE wayfarer_format SET format = 2").ok());
  const std::string log = Bytes("-wal");
  const std::string copy = folder_ / "copy";
  std::filesystem::copy(file_, copy);
  std::filesystem::copy(file_ + "-wal", copy + "-wal");
  EXPECT_THAT(Replica(copy).loaded.ToString(), HasSubstr("format 2"));
  EXPECT_EQ(std::filesystem::file_size(copy + "-wal"), log.size());
}

TEST_F(BadStore, ThatIsAnotherKindOfFile) {
  Overwrite(std::string(5000, 'x'));
  EXPECT_THAT(Refusal(), HasSubstr("is damaged, or not Wayfarer's: file is not a database"));
}

TEST_F(BadStore, ThatIsAnotherProgramsDatabase) {
  Sql("ALTER TABLE wayfarer_format RENAME TO players");
  EXPECT_THAT(Refusal(), HasSubstr("not wayfarer_format"));
}

TEST_F(BadStore, ThatIsCutShort) {
  Overwrite(Bytes().substr(0, Bytes().size() - 6000));
  EXPECT_THAT(Refusal(), HasSubstr("is damaged"));
}

TEST_F(BadStore, WithAChangedRecord) {
  Sql("UPDATE wayfarer_records SET content = x'00' WHERE version = 2");
  EXPECT_THAT(Refusal(), HasSubstr("version 2 of map \"m\" fails its checksum"));
}

TEST_F(BadStore, WithAMissingRecord) {
  Sql("DELETE FROM wayfarer_records WHERE version = 2");
  EXPECT_THAT(Refusal(), HasSubstr("follows one that is missing"));
}

TEST_F(BadStore, WithACounterThatIsTooLow) {
  Sql("UPDATE wayfarer_kinds SET last_version = 3");
  EXPECT_THAT(Refusal(), HasSubstr("version 4 is past its counter"));
}

TEST_F(BadStore, NeverLoadsAsOtherMapsWhicheverByteIsChanged) {
  const std::string sound = Bytes();
  test::Dice dice(2);
  int refused = 0;
  for (int trial = 0; trial < 100; ++trial) {
    std::string bytes = sound;
    bytes[dice.Below(bytes.size())] ^= dice.Between(1, 255);
    Overwrite(bytes);
    const Replica replica(file_);
    refused += replica.loaded.ok() ? 0 : 1;
    EXPECT_TRUE(!replica.loaded.ok() || replica.Content() == content_) << "trial " << trial;
  }
  EXPECT_GT(refused, 10);
}

TEST(StoreLocation, IsCheckedWithoutRepeatingAPassword) {
  for (const char* location : {"", "mysql://u:secret@h/d", "host=h password=secret",
                               "postgres:u:secret@h", "postgresql://u:secret@[h/d"}) {
    const absl::Status status = Store::Open(location).status();
    EXPECT_TRUE(absl::IsInvalidArgument(status)) << status;
    EXPECT_THAT(status.ToString(), Not(HasSubstr("secret")));
  }
  EXPECT_THAT(Store::Open("/no/such/folder/store").status().ToString(), HasSubstr("No such file"));
}

}  // namespace
}  // namespace wayfarer::server
