// What the contents of a Powder Toy save mean here.
#include <numbers>

#include "import/bson.hpp"
#include "import/games.hpp"
#include "import/powder_toy_file.hpp"
#include "import/world_builder.hpp"
#include "messages.hpp"

namespace scree {
namespace powder_toy {
namespace {

using Version = std::pair<int, int>;
using Notes = std::vector<std::string>;

constexpr int newest_major_version = 100;

// How many element numbers a save may use without listing them in its palette.
std::size_t numbers_known_to(Version version) {
    constexpr std::array<std::pair<int, std::size_t>, 7> from_major{
        {{98, 1}, {96, 192}, {94, 187}, {92, 186}, {91, 180}, {90, 179}, {89, 177}}};
    for (const auto& [major, count] : from_major) {
        if (version.first >= major) return count;
    }
    return 173;
}

std::string_view present_spelling(std::string_view identifier, Version version) {
    struct Renaming {
        std::string_view old;
        std::string_view now;
        Version last;
    };
    constexpr std::array<Renaming, 6> renamings{{{"TUGN", "TUNG", {87, 1}},
                                                 {"REPL", "RPEL", {90, 1}},
                                                 {"E180", "HEAC", {92, 0}},
                                                 {"E181", "SAWD", {92, 0}},
                                                 {"E182", "POLO", {92, 0}},
                                                 {"RAYT", "LDTC", {93, 3}}}};
    const auto found = std::ranges::find(renamings, identifier, &Renaming::old);
    return found != renamings.end() && version <= found->last ? found->now : identifier;
}

// The elements that one save's numbers stand for.
class Numbering {
public:
    Numbering(const BsonDocument& save, Version version, Translator& translator)
        : translator_(translator), matches_(std::size_t{1} << 16U) {
        const int bits = save.whole("pmapbits").value_or(8);
        if (bits < 1 || bits > 16)
            throw Error(fmt::format("the save is damaged: its element numbers have {} bits", bits));
        mask_ = (1U << static_cast<unsigned>(bits)) - 1;

        const auto usual = powder_toy_mapping().numbered(numbers_known_to(version));
        for (std::size_t number = 0; number < usual.size(); ++number) {
            if (!usual[number].empty()) matches_[number] = &translator.element(usual[number]);
        }
        const BsonDocument palette = save.contents("palette");
        for (const BsonDocument::Entry& entry : palette.entries()) {
            const auto number = static_cast<std::size_t>(entry.whole().value_or(0));
            if (number > 0 && number < matches_.size()) matches_[number] = &named(entry.key, version);
        }
    }

    Match& operator[](std::uint16_t number) {
        Match*& match = matches_[number];
        if (match == nullptr) match = &translator_.unknown(fmt::format("element {}", number));
        return *match;
    }

    // What it is made of or gives off; null unless that is a known element.
    [[nodiscard]] Match* second_element(const Particle& particle) const {
        Match* const match = matches_[particle.ctype & mask_];
        return match != nullptr && match->listed != nullptr && match->substance.id != empty_id ? match
                                                                                               : nullptr;
    }

private:
    Match& named(std::string_view identifier, Version version) {
        constexpr std::string_view prefix = "DEFAULT_PT_";
        if (!identifier.starts_with(prefix)) return translator_.unknown(identifier);
        return translator_.element(present_spelling(identifier.substr(prefix.size()), version));
    }

    Translator& translator_;
    std::vector<Match*> matches_;
    std::uint32_t mask_ = 0;
};

Gravity read_gravity(const BsonDocument& save, Notes& notes) {
    enum Mode : int { Down, None, Inward, Custom };
    const int mode = save.whole("gravityMode").value_or(Down);
    if (mode == Inward) notes.emplace_back("gravity toward the centre became no gravity");
    if (mode == None || mode == Inward) return {0, 0};
    if (mode != Custom) return {};
    const Gravity given{save.real("customGravityX").value_or(0), save.real("customGravityY").value_or(0)};
    const double length = std::hypot(given.x, given.y);
    if (!std::isfinite(length)) throw Error("the save is damaged: its gravity is not a number");
    if (length <= limits::gravity) return given;
    notes.push_back(fmt::format("gravity was weakened to {} times the normal", limits::gravity));
    return {given.x / length * limits::gravity, given.y / length * limits::gravity};
}

Settings read_laws(const BsonDocument& save, Notes& notes) {
    enum EdgeMode : int { Void, Solid, Loop };
    enum AirMode : int { Off = 3, Frozen = 4 };
    Settings settings;
    settings.gravity = read_gravity(save, notes);
    if (save.is_true("gravityEnable")) notes.emplace_back("gravity between masses was left out");
    const int edges = save.whole("edgeMode").value_or(Void);
    settings.edges = edges == Solid || edges == Loop ? Edges::Solid : Edges::Open;
    if (edges == Loop) notes.emplace_back("edges that wrap around became solid");
    const int air = save.whole("airMode").value_or(0);
    settings.air = air != Off && air != Frozen;
    settings.heat = !save.is_true("legacyEnable");
    const double celsius = save.real("ambientAirTemp").value_or(zero_celsius + 22) - zero_celsius;
    if (std::isnan(celsius)) throw Error("the save is damaged: its air's temperature is not a number");
    // The game holds it less exactly than it writes it.
    settings.ambient =
        std::round(std::clamp(celsius, limits::temperature.least, limits::temperature.most) * 100) / 100;
    return settings;
}

// Puts down the one particle of each cell that the game counts as being there.
class ParticlePlacer {
public:
    ParticlePlacer(Numbering& numbering, Translator& translator, WorldBuilder& builder)
        : numbering_(numbering), translator_(translator), builder_(builder) {}

    // Returns how many were left out.
    std::int64_t place(const std::vector<Particle>& particles) {
        std::int64_t hidden = 0;
        for (auto next = particles.begin(); next != particles.end();) {
            const Particle* occupant = &*next;
            for (++next; next != particles.end() && next->at == occupant->at; ++next, ++hidden) {
                const Claim claim = claim_of(*next);
                const Claim held = claim_of(*occupant);
                if (claim > held || (claim == held && claim != Claim::Yielding)) occupant = &*next;
            }
            place(*occupant);
        }
        return hidden;
    }

private:
    // To a cell, from the weakest.
    enum class Claim : std::uint8_t { Nothing, Unknown, Radiation, Yielding, Matter };

    Claim claim_of(const Particle& particle) {
        const Match& match = numbering_[particle.type];
        if (match.substance.id == empty_id) return Claim::Nothing;
        if (match.listed == nullptr) return Claim::Unknown;
        if (match.listed->kind == ElementKind::Radiation) return Claim::Radiation;
        return &match == &filter_ || &match == &gate_ ? Claim::Yielding : Claim::Matter;
    }

    void place(const Particle& particle) {
        constexpr std::uint32_t life_when_closed = 10;
        Match* match = &numbering_[particle.type];
        Match* const second = numbering_.second_element(particle);
        CellDetails details{.celsius = particle.celsius,
                            .decoration = particle.decoration,
                            .velocity = particle.velocity,
                            .pours = second != nullptr ? second->substance.id : empty_id,
                            .charged = match == &spark_};
        if (second != nullptr && match == &lava_) match = &translator_.melt(*second, lava_);
        if (second != nullptr && match == &spark_) match = second;
        details.on = match == &switch_ && (details.charged || particle.life >= life_when_closed);
        builder_.put(particle.at, *match, details);
    }

    Numbering& numbering_;
    Translator& translator_;
    WorldBuilder& builder_;
    const Match& filter_ = translator_.element("FILT");
    const Match& gate_ = translator_.element("INVIS");
    const Match& lava_ = translator_.element("LAVA");
    const Match& spark_ = translator_.element("SPRK");
    const Match& switch_ = translator_.element("SWCH");
};

// Old saves number their walls otherwise.
std::size_t present_wall_number(char byte) {
    constexpr std::array<std::pair<std::uint8_t, std::uint8_t>, 16> renumbered{{{122, 1},
                                                                                {123, 2},
                                                                                {124, 3},
                                                                                {125, 4},
                                                                                {127, 5},
                                                                                {255, 5},
                                                                                {128, 6},
                                                                                {129, 7},
                                                                                {131, 8},
                                                                                {132, 9},
                                                                                {133, 10},
                                                                                {134, 11},
                                                                                {135, 12},
                                                                                {140, 13},
                                                                                {142, 14},
                                                                                {145, 15}}};
    const auto number = static_cast<std::uint8_t>(byte);
    for (const auto& [old, now] : renumbered) {
        if (number == old) return now;
    }
    return number;
}

// Takes its two bytes off the front.
CellDetails take_fan(std::string_view& fans) {
    if (fans.size() < 2) return {.setting = 0};
    const auto part = [&](std::size_t axis) { return (static_cast<std::uint8_t>(fans[axis]) - 127) / 64.0; };
    const long eighths = std::lround(std::atan2(part(1), part(0)) * 4 / std::numbers::pi);
    const CellDetails fan{.setting = std::hypot(part(0), part(1)),
                          .facing = static_cast<Facing>(eighths & 7)};
    fans.remove_prefix(2);
    return fan;
}

// Around any particles that share their blocks.
void place_walls(const BsonDocument& save, Size size, Translator& translator, WorldBuilder& builder) {
    const std::optional<std::string_view> walls = save.binary("wallMap");
    if (!walls) return;
    const Size blocks{size.width / wall_side, size.height / wall_side};
    if (std::ssize(*walls) < blocks.area())
        throw Error("the save is damaged: its map of walls does not cover it");
    const auto names = powder_toy_mapping().numbered(256, /*walls=*/true);
    std::string_view fans = save.binary("fanMap").value_or("");
    // Column by column, as the fans are listed.
    for (Point block; block.x < blocks.width; ++block.x) {
        for (block.y = 0; block.y < blocks.height; ++block.y) {
            const std::string_view name = names[present_wall_number(
                (*walls)[static_cast<std::size_t>(block.y * blocks.width + block.x)])];
            if (name.empty()) continue;
            Match& wall = translator.element(name);
            const CellDetails details = name == "fan wall" ? take_fan(fans) : CellDetails{};
            for (int cell = 0; cell < wall_side * wall_side; ++cell) {
                const Point at = block * wall_side + Point{cell % wall_side, cell / wall_side};
                if (builder.is_empty(at)) builder.put(at, wall, details);
            }
        }
    }
}

// A link or a button, such as {c:123|Part two}, leaves its caption.
std::string_view caption_of(std::string_view sign) {
    const std::size_t bar = sign.find('|');
    const bool is_link = std::ranges::any_of(std::array{"{c:", "{t:", "{s:", "{b|"},
                                             [&](const char* start) { return sign.starts_with(start); });
    if (!is_link || bar == std::string_view::npos || !sign.ends_with('}')) return sign;
    return sign.substr(bar + 1, sign.size() - bar - 2);
}

void place_signs(const BsonDocument& save, Size size, WorldBuilder& builder, Notes& notes) {
    const BsonDocument signs = save.contents("signs");
    const std::size_t kept = std::min(signs.entries().size(), limits::signs);
    for (const BsonDocument::Entry& entry : std::span(signs.entries()).first(kept)) {
        const BsonDocument sign = entry.contents();
        const Point at{std::clamp(sign.whole("x").value_or(0), 0, size.width - 1),
                       std::clamp(sign.whole("y").value_or(0), 0, size.height - 1)};
        const std::string text = sound_text(caption_of(sign.text("text")), limits::sign_length);
        if (!text.empty()) builder.put(Sign{at, text});
    }
    if (kept < signs.entries().size())
        notes.push_back(fmt::format("only the first {} signs were kept", kept));
}

Imported read(std::string_view bytes, const LoadOptions& options) {
    const Unpacked file = unpack(bytes);
    const BsonDocument save = BsonDocument::read(file.bson);
    if (const int needed = save.contents("minimumVersion").whole("major").value_or(0);
        needed > newest_major_version) {
        throw Error(
            fmt::format("the save needs version {} of The Powder Toy, which is newer than Scree reads: {}",
                        needed, newest_major_version));
    }
    Notes notes;
    WorldBuilder builder(file.size, read_laws(save, notes), options);
    Translator translator(powder_toy_mapping(), builder.materials());
    const Version version{file.major_version, save.contents("origin").whole("minorVersion").value_or(0)};
    Numbering numbering(save, version, translator);
    if (const std::string_view records = save.binary("parts").value_or(""); !records.empty()) {
        const std::int64_t hidden =
            ParticlePlacer(numbering, translator, builder)
                .place(read_particles(save.binary("partsPos").value_or(""), records, file.size));
        if (hidden > 0)
            notes.push_back(fmt::format("a cell holds one thing, which left out {}",
                                        counted(hidden, "stacked particle")));
    }
    place_walls(save, file.size, translator, builder);
    place_signs(save, file.size, builder, notes);

    const BsonDocument authors = save.contents("authors");
    About about;
    about.title = authors.text("title");
    about.author = authors.text("username");
    about.description = authors.text("description");
    ImportReport report{powder_toy_mapping().game, std::move(notes), translator.stand_ins()};
    return {builder.finish(about), std::move(report)};
}

}  // namespace
}  // namespace powder_toy

std::optional<Imported> read_powder_toy(std::string_view bytes, const LoadOptions& options) {
    if (!powder_toy::has_signature(bytes)) return std::nullopt;
    return powder_toy::read(bytes, options);
}

}  // namespace scree
