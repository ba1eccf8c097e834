#include <limits>
#include <string>

#include <gtest/gtest.h>

#include "io/text.hpp"
#include "level/characters.hpp"

namespace surefoot {
namespace settings_table_test {

Result<Level> level_with_hero(const std::string& fields) {
  return parse_level(R"({"format": 1, "characters": {"hero": {)" + fields + "}}}");
}

/// A value that is in the row's range.
template <class Row>
constexpr double value_for = Row::info.unit == SettingUnit::count ? 2 : 0.25;

template <class Row>
std::string field_for() {
  return '"' + std::string(Row::info.name) + "\": " + io::format_number(value_for<Row>);
}

std::string body_for(SettingScope scope) {
  if (scope == SettingScope::any_body) return "";
  return scope == SettingScope::probes ? R"("mover": "probes", )" : R"("body": "box", )";
}

TEST(SettingsTable, CarriesEverySettingFromTheDocumentToTheControllerAndBack) {
  for_each_setting([]<class Row>(Row) {
    const std::string field = field_for<Row>();
    const auto level = level_with_hero(body_for(Row::info.scope) + field);
    ASSERT_TRUE(level) << level.error().message;
    const CharacterSettings settings = settings_of(level->characters.at(0));
    EXPECT_EQ(number_in(Row::value_in(settings)), value_for<Row>) << field;
    EXPECT_NE(level_text(*level).value().find(field), std::string::npos) << field;
  });
}

TEST(SettingsTable, NamesTheSettingThatIsOutOfRange) {
  for_each_setting([]<class Row>(Row) {
    const bool is_for_box = Row::info.scope == SettingScope::box;
    CharacterSettings settings = is_for_box ? CharacterSettings::for_box(1.8) : CharacterSettings::for_probes(1.8);
    if constexpr (Row::info.unit == SettingUnit::count) {
      Row::value_in(settings) = -1;
    } else {
      Row::value_in(settings) = std::numeric_limits<double>::quiet_NaN();
    }
    EXPECT_EQ(validate(settings).value_or(Error{}).message,
              std::string(Row::info.name) + ": " + std::string(Row::info.range.rule));
  });
}

TEST(SettingsTable, KeepsTheSettingsOfBoxesFromACapsule) {
  for_each_setting([]<class Row>(Row) {
    const std::string name(Row::info.name);
    const auto level = level_with_hero(field_for<Row>());
    const std::string message = level ? "" : level.error().message;
    EXPECT_EQ(message.find(name + ": is only for a character with \"") == std::string::npos, Row::is_in_body) << name;
  });
}

}  // namespace settings_table_test
}  // namespace surefoot
