#include "colour.hpp"
#include "damage.hpp"
#include "foreign.hpp"
#include "grid/planes.hpp"
#include "import/mapping.hpp"
#include "import/pictures/picture_file.hpp"
#include "save/codecs.hpp"

namespace scree::test {
namespace {

Picture noisy_picture(Size size, Random& random) {
    Picture picture = plain_picture(size, 0);
    for (Colour& pixel : picture.pixels) {
        for (int channel = 0; channel < 4; ++channel)
            pixel = pixel << 8U | static_cast<Colour>(random.between(0, 255));
    }
    return picture;
}

std::vector<std::string> materials_for(const std::vector<Colour>& row) {
    const Sandbox world = imported(png_of({{static_cast<int>(row.size()), 1}, row})).sandbox;
    std::vector<std::string> names;
    for (Point at; at.x < world.size().width; ++at.x) names.push_back(world.material_at(at).name);
    return names;
}

std::string claiming_size(std::string png, Size size) {
    for (std::size_t byte = 0; byte < 4; ++byte) {
        png[16 + byte] = static_cast<char>(size.width >> (24 - 8 * byte));
        png[20 + byte] = static_cast<char>(size.height >> (24 - 8 * byte));
    }
    return with_fresh_chunk_sums(png);
}

}  // namespace

TEST_CASE("every kind of PNG gives its colours") {
    const bool interlaced = GENERATE(false, true);
    using Colours = std::vector<Colour>;
    const auto colours = [&](const std::vector<int>& samples, PngForm form) {
        form.interlaced = interlaced;
        return read_picture(png_of({1, 2}, samples, form)).pixels;
    };
    CHECK(colours({0, 1}, {0, 1}) == Colours{0xff000000, 0xffffffff});
    CHECK(colours({1, 2}, {.colour_type = 0, .depth = 2, .clear_grey = 2}) ==
          Colours{0xff555555, 0x00aaaaaa});
    CHECK(colours({0x8080, 0x1234}, {0, 16}) == Colours{0xff808080, 0xff121212});
    CHECK(colours({10, 20, 30, 40}, {4, 8}) == Colours{0x140a0a0a, 0x281e1e1e});
    CHECK(colours({1, 2, 3, 4, 5, 6}, {.colour_type = 2, .gamma = 1}) == Colours{0xff010203, 0xff040506});
    for (const int depth : {1, 2, 4, 8})
        CHECK(colours({1, 0}, {3, depth, false, {0x00112233, 0xffabcdef}}) ==
              Colours{0xffabcdef, 0x00112233});

    Random random(1);
    for (const int depth : {8, 16, 8, 16}) {
        const Picture picture = noisy_picture({random.between(1, 30), random.between(1, 30)}, random);
        const Picture read = read_picture(png_of(picture, {6, depth, interlaced}));
        CHECK(read.size == picture.size);
        CHECK((read.pixels == picture.pixels));
    }
}

TEST_CASE("a picture becomes the materials that look most like it") {
    CHECK(
        materials_for({0xffe6c880, 0xff2878dc, 0xff30a030, 0xff956038, 0xff000000, 0xffffffff, 0x7fe6c880}) ==
        std::vector<std::string>{"sand", "water", "cloth", "wood", "coal", "baking soda", "empty"});

    const Sandbox water = imported(png_of({{2, 1}, {0xff1f6ac4, 0xff338ae0}})).sandbox;
    CHECK(water.counts() == Counts{{"water", 2}});
    CHECK(byte_at(water, ShadePlane, {0, 0}) + 128 < byte_at(water, ShadePlane, {1, 0}));
}

TEST_CASE("a photograph is made only of inert materials, even where it hits another's colour") {
    Random random(2);
    Picture photograph = noisy_picture({80, 80}, random);
    const Catalogue materials = builtin_materials();
    std::ranges::transform(materials, photograph.pixels.begin(), flat_colour);
    for (const auto& [name, cells] : imported(png_of(photograph)).sandbox.counts())
        CHECK(std::ranges::count(picture_materials(), name) == 1);
}

TEST_CASE("a picture of the flat view comes back as its materials") {
    const Catalogue materials = builtin_materials();
    Sandbox drawn = blank({static_cast<int>(materials.size()), 3});
    for (int x = 0; const Material& material : materials)
        drawn.apply(Paint{Disc{{x++, 2}}, {.material = material.name}});
    const Sandbox read = imported(encode_png(draw(drawn, View::Flat))).sandbox;
    for (Point at; at.y < 3; ++at.y) {
        for (at.x = 0; at.x < drawn.size().width; ++at.x)
            CHECK(read.material_at(at).name == drawn.material_at(at).name);
    }
}

TEST_CASE("a picture of one material keeps its colours, and they crumble with it") {
    const std::string png = png_of({{1, 3}, {0xff123456, 0x90000000, 0x10ffffff}});
    Sandbox world = imported(png, {.picture_material = " Sand"}).sandbox;
    CHECK(rows_of(world) == Rows{"s", "s", "."});
    run_ticks(world, 60);
    CHECK(decoration_at(world, {0, 1}) == 0xff123456);
    CHECK(decoration_at(world, {0, 2}) == 0xff000000);
    CHECK_THROWS_WITH(imported(png, {.picture_material = "snad"}), says("did you mean \"sand\""));
    CHECK_THROWS_WITH(imported(png, {.picture_material = "empty"}), says("cannot be made of"));
}

TEST_CASE("a picture shrinks without taking on the colours of what is transparent") {
    const std::string png = png_of({{4, 2},
                                    {0xffff0000, 0xffff0000, 0x0000ff00, 0x0000ff00,  //
                                     0xffff0000, 0x0000ff00, 0x0000ff00, 0xffff0000}});
    const Sandbox world = imported(png, {.picture_material = "sand", .picture_side = 2}).sandbox;
    CHECK(rows_of(world) == Rows{"s."});
    CHECK(decoration_at(world, {}) == 0xffff0000);
    CHECK(imported(png, {.picture_side = 100}).sandbox.size() == Size{4, 2});

    const std::string wide = png_of(plain_picture({9000, 2}, opaque));
    CHECK_THROWS_WITH(imported(wide), says("9000x2 is out of range") && says("--picture-size"));
    CHECK(imported(wide, {.picture_side = 90}).sandbox.size() == Size{90, 1});
}

TEST_CASE("a Sandspiel data image gives every species, upright") {
    Picture data = plain_picture({300, 300}, opaque);
    for (Colour species = 0; species < 20; ++species)
        data.pixels[600 + species] = opaque | species << 16U | 0x7803;
    const Loaded loaded = imported(png_of(data, {.gamma = 1}));
    std::string row;
    for (Point at{0, 2}; at.x < 20; ++at.x) row += loaded.sandbox.material_at(at).name + ',';
    CHECK(row ==
          "empty,wall,sand,water,methane,cloner,fire,wood,lava,ice,empty,plant,acid,stone,dust,termite,oil,"
          "firework,fungus,flower seed,");
    CHECK(of_at(loaded.sandbox, {5, 2}) == "water");
    CHECK(of_at(loaded.sandbox, {8, 2}) == "empty");
    CHECK(loaded.report->stand_ins ==
          std::vector<StandIn>{{"Gas", "methane", 1}, {"Mite", "termite", 1}, {"Rocket", "firework", 1}});
}

TEST_CASE("other dark pictures are not taken for Sandspiel's") {
    const auto is_sandspiel = [](Size size, Colour first, const LoadOptions& options = {}) {
        Picture picture = plain_picture(size, opaque);
        picture.pixels.front() = first;
        return imported(png_of(picture), options).report != nullptr;
    };
    CHECK(is_sandspiel({300, 300}, 0xff130000));
    CHECK(!is_sandspiel({300, 300}, 0xff140000));
    CHECK(!is_sandspiel({300, 300}, 0xfe130000));
    CHECK(!is_sandspiel({300, 300}, 0xff0000ff));
    CHECK(!is_sandspiel({300, 30}, 0xff130000));
    CHECK(!is_sandspiel({300, 300}, 0xff130000, {.picture_material = "sand"}));
}

TEST_CASE(
    "a picture of dark blues, greys or greens is not taken for Sandspiel's, though its reds would fit") {
    const auto [darkest, noise] = GENERATE(table<Colour, Colour>({{0xff0b1026, 0},
                                                                  {0xff03143c, 0},
                                                                  {0xff121212, 0},
                                                                  {0xff000000, 0},
                                                                  {0xff004000, 0},
                                                                  {0xff055060, 0},
                                                                  {0xff000820, 0x0f1f3f},
                                                                  {0xff004000, 0x0f3f0f}}));
    CAPTURE(darkest);
    Random random(4);
    Picture picture = noisy_picture({300, 300}, random);
    for (Colour& pixel : picture.pixels) pixel = darkest + (pixel & noise);
    const Loaded loaded = imported(png_of(picture), {.picture_side = 10});
    CHECK(loaded.report == nullptr);
    CHECK(loaded.sandbox.size() == Size{10, 10});
}

TEST_CASE("a faulty picture is refused with its cause") {
    Random random(3);
    const std::string sound = png_of(noisy_picture({100, 200}, random));
    CHECK_THROWS_WITH(imported(sound.substr(0, 20)), says("cut off"));
    CHECK_THROWS_WITH(imported(sound.substr(0, sound.size() - 13)), says("cut off"));
    CHECK_THROWS_WITH(imported(std::string(sound).replace(500, 4, "oops")), says("the picture is damaged"));
    CHECK_THROWS_WITH(imported(claiming_size(sound, {100, 201})), says("Not enough image data"));
    CHECK_THROWS_WITH(imported(claiming_size(sound, {100, 1})), says("more data than its size needs"));
    CHECK_THROWS_WITH(imported(claiming_size(sound, {8000, 4000})), says("too little data for its size"));
    CHECK_THROWS_WITH(imported(claiming_size(sound, {20'000, 20'000}), {.picture_side = 100}),
                      says("20000x20000 is too large"));
    CHECK_THROWS_WITH(load_bytes("nonsense", "a.png"), says("not a PNG picture"));
}

TEST_CASE("damage to a picture is refused, or gives a sound world", "[long]") {
    const int refused = count_refusals(300, [](Random& random) {
        const PngForm form{3, 4, random.between(0, 1) == 0, noisy_picture({16, 1}, random).pixels};
        std::vector<int> indices(35);
        for (int& index : indices) index = random.between(0, 15);
        return with_fresh_chunk_sums(damaged(png_of({7, 5}, indices, form), random));
    });
    CHECK(refused > 150);
    CHECK(refused < 295);
}

}  // namespace scree::test
