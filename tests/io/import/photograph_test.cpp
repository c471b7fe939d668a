#include "damage.hpp"
#include "foreign.hpp"
#include "import/pictures/picture_file.hpp"
#include "photographs.hpp"

namespace scree::test {
namespace {

using Pixels = std::vector<Colour>;

constexpr Colour tile_a = 0xffe02020;
constexpr Colour tile_b = 0xff20c040;
constexpr Colour tile_c = 0xff2040e0;
constexpr Colour tile_d = 0xfff0e030;
constexpr Colour tile_e = 0xff101010;
constexpr Colour tile_f = 0xfff8f8f8;
constexpr int tile_side = 16;  // pixels; a lossy format keeps the middle of so large a square

Picture tiled(Size tiles, const Pixels& colours) {
    Picture picture{{tiles.width * tile_side, tiles.height * tile_side}, {}};
    for (Point at; at.y < picture.size.height; ++at.y) {
        for (at.x = 0; at.x < picture.size.width; ++at.x)
            picture.pixels.push_back(
                colours.at(static_cast<std::size_t>(at.y / tile_side * tiles.width + at.x / tile_side)));
    }
    return picture;
}

Picture six_tiles() {
    return tiled({3, 2}, {tile_a, tile_b, tile_c, tile_d, tile_e, tile_f});
}

// The most that a channel differs by, in the middle of any tile.
int gap_between(const Picture& found, const Picture& wanted) {
    REQUIRE(found.size == wanted.size);
    int gap = 0;
    for (Point at{0, tile_side / 2}; at.y < found.size.height; at.y += tile_side) {
        for (at.x = tile_side / 2; at.x < found.size.width; at.x += tile_side) {
            const auto index = static_cast<std::size_t>(at.y * found.size.width + at.x);
            for (const unsigned shift : {0U, 8U, 16U, 24U}) {
                gap = std::max(gap, std::abs(static_cast<int>(found.pixels[index] >> shift & 255U) -
                                             static_cast<int>(wanted.pixels[index] >> shift & 255U)));
            }
        }
    }
    return gap;
}

constexpr int lossy_gap = 4;

std::vector<std::string> six_tiles_in_each_format() {
    const Picture picture = six_tiles();
    return {jpeg_of(picture), jpeg_of(picture, {.progressive = true}),
            webp_of(picture), webp_of(picture, {.lossless = false}),
            gif_of(picture),  bmp_of(picture)};
}

}  // namespace

TEST_CASE("a photograph opens by its content, whatever its name") {
    for (const std::string& file : six_tiles_in_each_format()) {
        CAPTURE(file.substr(0, 2));
        const Sandbox world = load_bytes(file, "holiday.png", {.picture_material = "sand"}).sandbox;
        REQUIRE(world.counts() == Counts{{"sand", 48 * 32}});
        Picture colours{world.size(), {}};
        for (Point at; at.y < 32; ++at.y) {
            for (at.x = 0; at.x < 48; ++at.x) colours.pixels.push_back(decoration_at(world, at));
        }
        CHECK(gap_between(colours, six_tiles()) <= lossy_gap);
        CHECK(load_bytes(file, "a.json", {.picture_side = 12}).sandbox.size() == Size{12, 8});
    }
}

TEST_CASE("every kind of JPEG gives its colours") {
    using Colours = JpegForm::Colours;
    const bool progressive = GENERATE(false, true);
    const auto read = [&](const Picture& picture, Colours colours) {
        return read_picture(jpeg_of(picture, {colours, progressive}));
    };
    for (const Colours colours : {Colours::YCbCr, Colours::Rgb, Colours::Cmyk, Colours::Ycck})
        CHECK(gap_between(read(six_tiles(), colours), six_tiles()) <= lossy_gap);
    CHECK(gap_between(read(tiled({1, 1}, {0xff000050}), Colours::Grey), tiled({1, 1}, {0xff505050})) == 0);
    // Half of black ink halves the rest.
    CHECK(gap_between(read(tiled({1, 1}, {0x80ff8000}), Colours::Cmyk), tiled({1, 1}, {0xff804000})) == 0);
}

TEST_CASE("a photograph is turned upright as its Exif data says") {
    const auto [orientation, tiles, colours] = GENERATE(table<int, Size, Pixels>({
        {1, {3, 2}, {tile_a, tile_b, tile_c, tile_d, tile_e, tile_f}},
        {2, {3, 2}, {tile_c, tile_b, tile_a, tile_f, tile_e, tile_d}},
        {3, {3, 2}, {tile_f, tile_e, tile_d, tile_c, tile_b, tile_a}},
        {4, {3, 2}, {tile_d, tile_e, tile_f, tile_a, tile_b, tile_c}},
        {5, {2, 3}, {tile_a, tile_d, tile_b, tile_e, tile_c, tile_f}},
        {6, {2, 3}, {tile_d, tile_a, tile_e, tile_b, tile_f, tile_c}},
        {7, {2, 3}, {tile_f, tile_c, tile_e, tile_b, tile_d, tile_a}},
        {8, {2, 3}, {tile_c, tile_f, tile_b, tile_e, tile_a, tile_d}},
        {9, {3, 2}, {tile_a, tile_b, tile_c, tile_d, tile_e, tile_f}},
    }));
    const std::string exif = exif_of(orientation, GENERATE(false, true));
    CAPTURE(orientation);
    const Picture upright = tiled(tiles, colours);
    for (const std::string& file :
         {jpeg_of(six_tiles(), {.exif = exif}), webp_of(six_tiles(), {.exif = exif})}) {
        CHECK(picture_file_size(file) == upright.size);
        CHECK(gap_between(read_picture(file), upright) <= lossy_gap);
    }
    CHECK(picture_file_size(jpeg_of(six_tiles(), {.exif = exif.substr(0, 25)})) == six_tiles().size);
}

TEST_CASE("a WebP or a GIF keeps what is clear, and an animation gives its first frame") {
    const Picture frame{{2, 1}, {tile_a, 0}};
    CHECK(read_picture(webp_of(frame)).pixels == frame.pixels);
    CHECK(read_picture(gif_of(frame)).pixels == frame.pixels);
    Pixels placed(12);
    placed[10] = tile_a;
    CHECK(read_picture(webp_of(frame, {.margin = 2})).pixels == placed);
    CHECK(read_picture(gif_of(frame, {.margin = 2})).pixels == placed);

    Picture stripes{{1, 19}, {}};
    for (Colour row = 0; row < 19; ++row) stripes.pixels.push_back(0xff000000 + row);
    CHECK(read_picture(gif_of(stripes, {.interlaced = true})).pixels == stripes.pixels);
}

TEST_CASE("every kind of BMP gives its colours") {
    using namespace std::string_view_literals;
    const auto read = [](Size size, std::string_view rows, const BmpForm& form) {
        return read_picture(bmp_of(size, rows, form)).pixels;
    };
    const Pixels palette{tile_a, tile_b, tile_c};
    for (const int header : {12, 40, 64, 108, 124}) {
        CAPTURE(header);
        CHECK(read({1, 2}, "\1\2\3\0\4\5\6\0"sv, {header}) == Pixels{0xff060504, 0xff030201});
        CHECK(read({2, 1}, "\x80\0\0\0"sv, {header, 1, 0, {}, {tile_a, tile_b}}) == Pixels{tile_b, tile_a});
        CHECK(read({3, 1}, "\x21\0\0\0"sv, {header, 4, 0, {}, palette}) == Pixels{tile_c, tile_b, tile_a});
        CHECK(read({2, 1}, "\2\x90\0\0"sv, {header, 8, 0, {}, palette}) == Pixels{tile_c, 0xff000000});
    }
    CHECK(read({1, -2}, "\1\2\3\0\4\5\6\0"sv, {}) == Pixels{0xff030201, 0xff060504});
    CHECK(read({1, 1}, "\1\2\3\0"sv, {.depth = 32}) == Pixels{0xff030201});
    CHECK(read({1, 1}, "\0\x7c\0\0"sv, {.depth = 16}) == Pixels{0xffff0000});
    CHECK(read({1, 1}, "\xe0\x07\0\0"sv, {40, 16, 3, {0xf800, 0x07e0, 0x001f}}) == Pixels{0xff00ff00});
    for (const int header : {56, 124})
        CHECK(read({1, 1}, "\1\2\3\4"sv, {header, 32, 3, {0xff000000, 0xff0000, 0xff00, 0xff}}) ==
              Pixels{0x01040302});

    // A run, the end of a row, three pixels as they are, a move, a run and the end.
    const Pixels from_runs{tile_c, tile_b, tile_c, tile_a, tile_b, tile_b, tile_b, tile_a, tile_a, tile_a};
    CHECK(read({5, 2}, "\2\1\0\0\0\3\2\1\2\0\0\2\1\0\1\1\0\1"sv, {40, 8, 1, {}, palette}) == from_runs);
    CHECK(read({5, 2}, "\2\x11\0\0\0\3\x21\x20\0\2\1\0\1\x10\0\1"sv, {40, 4, 2, {}, palette}) == from_runs);
}

TEST_CASE("a photograph that is cut off or damaged is refused with its cause") {
    for (const std::string& file : six_tiles_in_each_format()) {
        CAPTURE(file.substr(0, 2));
        for (const std::size_t length : {std::size_t{19}, file.size() / 2, file.size() * 4 / 5})
            CHECK_THROWS_WITH(imported(file.substr(0, length)), says("the picture is cut off"));
    }
    std::string jpeg = jpeg_of(six_tiles());
    CHECK_THROWS_WITH(imported(jpeg.replace(jpeg.find("\xff\xda") + 20, 2, "\xff\xd9")),
                      says("the picture is damaged"));
    CHECK_THROWS_WITH(imported(webp_of(six_tiles()).replace(20, 4, "oops")), says("the picture is damaged"));
    CHECK_THROWS_WITH(imported(bmp_of({1, 1}, "oops", {.packing = 4})), says("rare kind of BMP"));
    CHECK_THROWS_WITH(imported(bmp_of({0, 1}, "oops")), says("it has no pixels"));
    CHECK_THROWS_WITH(load_bytes("nonsense", "a.JPG"), says("not a JPEG picture"));

    std::string endless = jpeg_of(six_tiles(), {.progressive = true});
    const std::size_t first = endless.find("\xff\xda");
    const std::string first_scan = endless.substr(first, endless.find("\xff\xc4", first) - first);
    for (int copy = 0; copy < 100; ++copy) endless.insert(first, first_scan);
    CHECK_THROWS_WITH(imported(endless), says("too many scans"));
}

TEST_CASE("a photograph's size is checked from its header, before its pixels") {
    const auto claiming = [](int side) {
        const std::string low_first{static_cast<char>(side), static_cast<char>(side >> 8)};
        const std::string top_first{low_first[1], low_first[0]};
        std::string jpeg = jpeg_of(six_tiles());
        jpeg.replace(jpeg.find("\xff\xc0") + 5, 4, top_first + top_first);
        return std::vector{jpeg, gif_of(six_tiles()).replace(6, 4, low_first + low_first),
                           webp_of(plain_picture({2, 2}, 0), {.margin = side - 2}), bmp_of({side, side}, "")};
    };
    for (const std::string& file : claiming(20'000))
        CHECK_THROWS_WITH(imported(file, {.picture_side = 100}), says("20000x20000 is too large"));
    for (const std::string& file : claiming(9000))
        CHECK_THROWS_WITH(imported(file), says("9000x9000") && says("--picture-size"));
}

TEST_CASE("damage to a photograph is refused, or gives a sound world", "[long]") {
    for (const std::string& file : six_tiles_in_each_format()) {
        CAPTURE(file.substr(0, 2));
        // Damage to a size could make a world that takes minutes to check.
        const int refused = count_refusals(60, [&](Random& random) {
            std::string spoilt = damaged(file, random);
            if (is_picture_file(spoilt) && picture_file_size(spoilt).area() > 100'000)
                throw Error("too large");
            return spoilt;
        });
        CHECK(refused > 0);
    }
}

}  // namespace scree::test
