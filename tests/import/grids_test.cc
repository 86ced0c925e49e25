#include <png.h>

#include <filesystem>

#include "absl/strings/str_replace.h"
#include "clients/import/text_file.h"
#include "tests/import/importing.h"

namespace wayfarer::client {
namespace {

std::string PngOf(const std::vector<uint32_t>& abgr) {
  png_image image = {.version = PNG_IMAGE_VERSION,
                     .width = static_cast<png_uint_32>(abgr.size()),
                     .height = 1,
                     .format = PNG_FORMAT_RGBA};
  std::string bytes(1000, 0);
  png_alloc_size_t size = bytes.size();
  png_image_write_to_memory(&image, bytes.data(), &size, 0, abgr.data(), 0, nullptr);
  return bytes.substr(0, size);
}

TEST_F(Importing, FollowsTheConventionsOfText) {
  EXPECT_EQ(Import("m", "#.3\n..#\n"), "#.3/..#");
  EXPECT_EQ(last_.report,
            "blocked: value:# by convention, 2 cells\ncost 3: value:3 by convention, 1 cell\n");
  EXPECT_EQ(Import("m", " ###\n## #\n#\n"), ".###/##.#/#...");
  EXPECT_EQ(Import("m", "010\n001\n"), ".#./..#");
  EXPECT_EQ(Import("m", "type octile\nheight 2\nwidth 3\nmap\n.T@\nGSW\n"), ".##/..#");
  EXPECT_EQ(Import("m", "█·█\n", {.blocked = {"value:█"}}), "#.#");
}

TEST_F(Importing, TellsBlankCellsFromBlankLinesAndMargins) {
  EXPECT_EQ(Import("m", "# #\r\n   \r\n\r\n# #\r\n"), "#.#/.../#.#");
  EXPECT_EQ(Import("m", "  #.# \n   \n  ..#\n"), "#.#/..#");
  EXPECT_EQ(Import("m.csv", ",1,1\n1,1,\n"), ".##/##.");
  EXPECT_EQ(Import("m.csv", "\"#.#\";\n\"..#\";\n"), "#.#/..#");
}

TEST_F(Importing, ReadsTablesHoweverTheyWereSaved) {
  for (const char* text :
       {"1,0,1\n0,0,1", "\uFEFF1,0,1\r\n0,0,1\r\n", "1;0;1;\n0;0;1;\n;;;\n", "1\t0\t1\r0\t0\t1\r",
        "\n1, 0, 1,\n\n0, 0, 1,\n\n", "\"1\",\"0\",\"1\"\n0.0,0.0,1.0\n", "1 0 1\n0 0 1\n",
        "sep=;\n1,0;0,0;1,0\n0,0;0,0;1,0\n", "#,.,#\n.,.,#\n", "1,,1\n,,1\n"}) {
    EXPECT_EQ(Import("m.csv", text), "#.#/..#") << text;
  }
  EXPECT_EQ(Import("m.txt", "1,0,1\n0,0,1\n"), "#.#/..#");
}

TEST_F(Importing, ListsWhatItFoundInsteadOfGuessing) {
  EXPECT_THAT(Import("m.csv", "-1,7\n-1,-1\n"),
              AllOf(HasSubstr("--blocked"), ::testing::ContainsRegex("value:-1 +3 cells")));
  EXPECT_THAT(Import("m", "#@.\n"), HasSubstr("value:@"));
  EXPECT_THAT(Import("m.csv", "1,,0\n"), HasSubstr("value:empty"));
  EXPECT_THAT(Import("m", "#.\n", {.blocked = {"value:x"}}), HasSubstr("picks nothing"));
  EXPECT_THAT(Import("m", "#.\n", {.blocked = {"walls"}}), HasSubstr("is no selector"));
}

TEST_F(Importing, TakesWallsCostsAndDoorsWhereTheUserPoints) {
  EXPECT_EQ(Import("m.csv", "-1,7,9\n-1,20,-1\n", {.open = {"value:-1"}}), ".##/.#.");
  EXPECT_EQ(Import("m.csv", "-1,7,9\n-1,20,-1\n", {.blocked = {"value:5..9"}}), ".##/...");
  EXPECT_EQ(Import("m", "#DD~\n#DD.\nD..~\n",
                   {.blocked = {"value:#"}, .terrain = {"value:~=4"}, .doors = {"value:D"}}),
            "#..4/#.../...4");
  EXPECT_EQ(Doors(), "door_1_0=1,0,2,2 door_0_2=0,2,1,1");
}

TEST_F(Importing, NamesWhatIsWrongWithText) {
  EXPECT_THAT(Import("m.csv", "1,0\n\n1\n"),
              HasSubstr("line 3: row 1 has 1 cells, but row 0 has 2"));
  EXPECT_THAT(Import("m.csv", "a,b\n1,0\n0,1\n"),
              HasSubstr(R"(line 1: has "a", but all below is numbers)"));
  EXPECT_THAT(Import("m", std::string("\xFF\xFE#\0.\0", 6)), HasSubstr("UTF-16"));
  EXPECT_THAT(Import("m", "\n\n"), HasSubstr("no rows"));
  EXPECT_THAT(Import("m", std::string(9000, '.')), HasSubstr("8192"));
}

TEST_F(Importing, ReadsPictures) {
  EXPECT_EQ(Import("m.png", PngOf({0xFF000000, 0xFFFFFFFF})), "#.");
  EXPECT_EQ(Import("m.png", PngOf({0xFF000000, 0x00000000})), "#.");
  const std::string coloured = PngOf({0xFF000000, 0xFFFFFFFF, 0xFF0000FF, 0xFF202020});
  EXPECT_THAT(Import("m.png", coloured), HasSubstr("value:ff0000"));
  EXPECT_EQ(
      Import("m.png", coloured, {.open = {"value:white,#FF0000"}, .terrain = {"value:ff0000=2"}}),
      "#.2#");
  EXPECT_EQ(Import("m.png", coloured, {.blocked = {"value:dark"}}), "#.##");
  EXPECT_THAT(Import("m.png", coloured.substr(0, 50)), HasSubstr("no readable PNG"));
}

struct EditorFile {
  std::string path;
  ImportOptions options;
  int width, height, blocked;
};

std::vector<EditorFile> EditorFiles() {
  const auto by = [](const char* selector) { return ImportOptions{.blocked = {selector}}; };
  std::vector<EditorFile> files = {
      {"tmx/tiled_xml.tmx", by("layer:Tile Layer 1"), 100, 100, 70},
      {"tmx/tiled_flipped.tmx", by("value:3"), 2, 2, 4},
      {"tmx/tiled_base64_zlib_infinite.tmx", by("layer:Ground"), 64, 64, 273},
      {"tmx/tiled_group_layers.tmx", by("layer:tile-3"), 8, 8, 9},
      {"tmx/perspective_walls.tmx", {}, 32, 32, 77},
      {"tmj/cloud_city_large.json", by("property:ge_collide"), 50, 50, 765},
      {"tmj/infinite.json", by("any"), 32, 32, 148},
      {"ldtk/Typical_TopDown_example.ldtk", {"World_Level_0"}, 32, 16, 200},
      {"ldtk/Typical_TopDown_example.ldtk", {"World_Level_1"}, 16, 16, 90},
      {"ldtk/Typical_TopDown_example.ldtk", {"World_Level_2"}, 16, 16, 73},
      {"ldtk/SeparateLevelFiles.ldtk", {"World_Level_0"}, 15, 15, 18},
      {"ldtk/SeparateLevelFiles.ldtk", {"World_Level_1"}, 15, 15, 20},
      {"ldtk/SeparateLevelFiles/World_Level_2.ldtkl", by("value:1"), 15, 15, 13},
      {"png/Level_1__Collisions-int.png", {}, 16, 17, 57},
      {"png/map1.png", {}, 25, 25, 204},
      {"png/maze1.png", {}, 322, 322, 14056},
      {"csv/play_tilemap.csv", {}, 40, 30, 1094},
      {"csv/map_FloorBlocks.csv", {.open = {"value:-1"}}, 57, 50, 325},
      {"ascii/boxoban_hard_003_level0.txt", by("value:#"), 10, 10, 72},
      {"ascii/chase_eat.txt", by("value:*,#"), 9, 9, 43}};
  for (const std::string form :
       {"csv", "base64", "base64_zlib", "base64_gzip", "base64_zstandard"}) {
    files.push_back({"tmx/tiled_" + form + ".tmx", by("layer:Tile Layer 1"), 100, 100, 161});
  }
  return files;
}

TEST_F(Importing, ReadsFilesFromEditorsAndTheirWindowsCopies) {
  const char* shared = std::getenv("WAYFARER_SHARED");
  if (shared == nullptr) GTEST_SKIP() << "WAYFARER_SHARED is not set";
  std::filesystem::copy(shared + std::string("/formats"), folder_.PathOf(""),
                        std::filesystem::copy_options::recursive);
  for (const EditorFile& file : EditorFiles()) {
    SCOPED_TRACE(file.path);
    const std::string clean = *ReadFile(shared + ("/formats/" + file.path));
    std::filesystem::remove(folder_.PathOf(file.path));
    const std::string rows = Import(file.path, clean, file.options);
    ASSERT_EQ(std::ranges::count(rows, '#'), file.blocked) << rows;
    EXPECT_EQ(last_.map.packed().width(), file.width);
    EXPECT_EQ(last_.map.packed().height(), file.height);
    if (file.path.ends_with(".png")) continue;
    const std::string windows =
        "\xEF\xBB\xBF" + absl::StrReplaceAll(clean, {{"\r", ""}, {"\n", "\r\n"}}) + "\r\n";
    EXPECT_EQ(Import(file.path, windows, file.options), rows);
    if (!file.path.ends_with(".csv")) continue;
    EXPECT_EQ(
        Import(file.path, absl::StrReplaceAll(windows, {{",", ";"}, {"\r", ";\r"}}), file.options),
        rows);
  }
}

}  // namespace
}  // namespace wayfarer::client
